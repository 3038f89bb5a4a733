"""Processes that do a server's work, so that it stays responsive and any job can be stopped."""

import asyncio
import multiprocessing
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from groundo.tasks import tune_process

T = TypeVar("T")


class Busy(Exception):
    """The queue is full."""


class Failed(Exception):
    """The work crashed, through no fault of the caller's."""


class Workers(Generic[T]):
    """Calls `function` in `jobs` processes, with at most `queue` more calls waiting.

    Budgets of steps bound the work. `timeout` is the backstop for what steps do not measure,
    such as arithmetic on huge numbers: the process is replaced, and the call has no result.
    """

    def __init__(self, function: Callable[..., T], *, jobs: int, queue: int, timeout: float):
        self._all = [_Worker(function) for _ in range(jobs)]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._all:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(jobs)
        self._room, self._timeout = jobs + queue, timeout

    async def call(self, *arguments: Any) -> T:
        """The result; or `Busy`, `TimeoutError`, `Failed`, or the function's own `ValueError`."""
        if not self._room:
            raise Busy("too many requests are waiting; try again soon")
        self._room -= 1
        try:
            return await asyncio.wrap_future(self._threads.submit(self._call, arguments))
        finally:
            self._room += 1

    def close(self) -> None:
        """Stop every process."""
        self._threads.shutdown(cancel_futures=True)
        for worker in self._all:
            worker.stop()

    def _call(self, arguments: tuple[Any, ...]) -> T:
        worker = self._idle.get()
        try:
            result: T = worker.call(arguments, self._timeout)
            return result
        finally:
            self._idle.put(worker)


class _Worker:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._ready = False
        self._start()

    def call(self, arguments: tuple[Any, ...], timeout: float) -> Any:
        if not self._process.is_alive():
            self._restart()
        try:
            # The clock starts once the process has loaded.
            self._ready = self._ready or self._pipe.recv()
            self._pipe.send(arguments)
            reply = self._pipe.recv() if self._pipe.poll(timeout) else None
        except (EOFError, OSError):
            self._restart()
            raise Failed("the worker died") from None
        except RecursionError:
            raise ValueError("the request is nested too deeply") from None
        if reply is None:
            self._restart()
            raise TimeoutError(f"the work was stopped after {timeout:g} seconds")
        error, result = reply
        if error:
            raise error
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()

    def _restart(self) -> None:
        self.stop()
        self._ready = False
        self._start()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(self._function, theirs), daemon=True)
        self._process.start()
        theirs.close()


def _work(function: Callable[..., Any], pipe: Connection) -> None:
    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        pipe.send(True)
        while True:
            arguments = pipe.recv()
            try:
                pipe.send((None, function(*arguments)))
            except ValueError as error:
                pipe.send((ValueError(str(error)), None))
            except Exception as error:
                pipe.send((Failed(f"internal error: {error!r:.200}"), None))
