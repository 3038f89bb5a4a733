"""An ordered, streaming map over processes or a Dask cluster."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import islice
from typing import Any, TypeVar

from groundo.tasks import tune_process

A = TypeVar("A")
B = TypeVar("B")

_LARGEST_CHUNK = 32
_CHUNKS_AHEAD = 4
"""How many chunks wait for each worker. This bounds memory, however long the input is."""


def parallel_map(
    function: Callable[[A], B],
    items: Iterable[A],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    lost: Callable[[A], B] | None = None,
) -> Iterator[B]:
    """Like `map`, in `jobs` processes or on the Dask cluster whose `scheduler` is given.

    When a worker dies, its items are done again. An item that also kills the process in which it
    runs alone gets the result `lost(item)`, or raises `ChildProcessError`.

    >>> list(parallel_map(abs, [-2, 1, -3], jobs=2))
    [2, 1, 3]
    """
    if jobs < 1:
        raise ValueError(f"jobs must be at least 1, not {jobs}")
    if scheduler is not None:
        return _on_cluster(function, _chunks(items), scheduler, lost or _give_up)
    if jobs > 1:
        return _in_processes(function, _chunks(items), jobs, lost or _give_up)
    return map(function, items)


def _in_processes(
    function: Callable[[A], B], chunks: Iterator[list[A]], jobs: int, lost: Callable[[A], B]
) -> Iterator[B]:
    waiting: deque[list[A]] = deque()
    while True:
        pool = _pool(jobs)
        try:
            futures: deque[Future[list[B]]] = deque()
            while True:
                waiting.extend(islice(chunks, jobs * _CHUNKS_AHEAD - len(waiting)))
                if not waiting:
                    return
                for chunk in list(waiting)[len(futures) :]:
                    futures.append(pool.submit(_apply, function, chunk))
                yield from futures.popleft().result()
                waiting.popleft()
        except BrokenExecutor:
            pass
        finally:
            pool.shutdown(cancel_futures=True)
        yield from _one_by_one(function, waiting.popleft(), lost)


def _one_by_one(function: Callable[[A], B], chunk: list[A], lost: Callable[[A], B]) -> Iterator[B]:
    """Do a chunk in one process, so that a death can be laid at one item's door."""
    rest = deque(chunk)
    while rest:
        with _pool(1) as pool:
            try:
                while rest:
                    yield pool.submit(function, rest[0]).result()
                    rest.popleft()
            except BrokenExecutor:
                yield lost(rest.popleft())


def _on_cluster(
    function: Callable[[A], B], chunks: Iterator[list[A]], address: str, lost: Callable[[A], B]
) -> Iterator[B]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise ValueError("--scheduler needs Dask: install groundo's 'dask' extra") from None

    with Client(address, set_as_default=False, timeout=10) as client:

        def submit(chunk: list[A]) -> tuple[list[A], Any]:
            return chunk, client.submit(_Task(function, chunk), pure=False)

        ahead = max(sum(client.nthreads().values()), 1) * _CHUNKS_AHEAD
        waiting = deque(map(submit, islice(chunks, ahead)))
        while waiting:
            chunk, future = waiting.popleft()
            try:
                yield from future.result()
            except KilledWorker:
                if len(chunk) == 1:
                    yield lost(chunk[0])
                else:
                    waiting.extendleft(submit([item]) for item in reversed(chunk))
            waiting.extend(map(submit, islice(chunks, max(ahead - len(waiting), 0))))


class _Task:
    """A chunk's work, wrapped so that Dask does not take the items for a task graph."""

    def __init__(self, function: Callable[[Any], Any], chunk: list[Any]) -> None:
        self.function, self.chunk = function, chunk

    def __call__(self) -> list[Any]:
        return _apply(self.function, self.chunk)


def _chunks(items: Iterable[A]) -> Iterator[list[A]]:
    """Chunks that grow, so that a short batch is shared out and a long one has little overhead."""
    rest, taken = iter(items), 0
    while chunk := list(islice(rest, min(1 + taken // 32, _LARGEST_CHUNK))):
        taken += len(chunk)
        yield chunk


def _apply(function: Callable[[A], B], chunk: list[A]) -> list[B]:
    return [function(item) for item in chunk]


def _pool(jobs: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor

    return ProcessPoolExecutor(jobs, initializer=_start_worker)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    from multiprocessing import parent_process

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def _give_up(item: object) -> Any:
    raise ChildProcessError(f"a worker died twice on {item!r:.200}")
