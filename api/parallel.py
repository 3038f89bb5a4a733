"""An ordered, streaming map over processes or a Dask cluster."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import closing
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
    if scheduler is None and jobs == 1:
        return map(function, items)
    workers = _Processes(jobs) if scheduler is None else _Cluster(scheduler)
    return _in_order(workers, function, items, lost or _give_up)


def _in_order(
    workers: "_Processes | _Cluster",
    function: Callable[[A], B],
    items: Iterable[A],
    lost: Callable[[A], B],
) -> Iterator[B]:
    faults: list[Exception] = []

    def readable() -> Iterator[A]:
        """As with `map`, an error in reading comes after the results of what was read."""
        try:
            yield from items
        except Exception as error:
            faults.append(error)

    chunks = _chunks(readable())
    waiting: deque[list[A]] = deque()
    futures: deque[Future[list[B]]] = deque()
    with closing(workers):
        while True:
            waiting.extend(islice(chunks, workers.count * _CHUNKS_AHEAD - len(waiting)))
            if not waiting:
                break
            try:
                futures.extend(
                    workers.submit(_Task(function, chunk))
                    for chunk in list(waiting)[len(futures) :]
                )
                results = futures.popleft().result()
            except workers.Death:
                futures.clear()
                workers.recover()
                results = [_alone(workers, function, item, lost) for item in waiting[0]]
            waiting.popleft()
            yield from results
    if faults:
        raise faults[0]


def _alone(
    workers: "_Processes | _Cluster", function: Callable[[A], B], item: A, lost: Callable[[A], B]
) -> B:
    """Do an item while nothing else runs, so that a death can be laid at its door."""
    try:
        result: B = workers.submit(_Task(function, [item])).result()[0]
    except workers.Death:
        workers.recover()
        return lost(item)
    return result


class _Processes:
    """A pool, which one death breaks."""

    Death: type[Exception] = BrokenExecutor

    def __init__(self, count: int) -> None:
        self.count = count
        self._pool = _pool(count)

    def submit(self, task: "_Task") -> Any:
        return self._pool.submit(task)

    def recover(self) -> None:
        self.close()
        self._pool = _pool(self.count)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class _Cluster:
    """A Dask cluster, which replaces its own workers and cancels the futures that are let go."""

    def __init__(self, address: str) -> None:
        from distributed import Client, KilledWorker

        self.Death: type[Exception] = KilledWorker
        self._client = Client(address, set_as_default=False, timeout=10)
        self.count = max(sum(self._client.nthreads().values()), 1)

    def submit(self, task: "_Task") -> Any:
        return self._client.submit(task, pure=False)

    def recover(self) -> None:
        pass

    def close(self) -> None:
        self._client.close()


class _Task:
    """A chunk's work, wrapped so that Dask does not take the items for a task graph."""

    def __init__(self, function: Callable[[Any], Any], chunk: list[Any]) -> None:
        self.function, self.chunk = function, chunk

    def __call__(self) -> list[Any]:
        return [self.function(item) for item in self.chunk]


def _chunks(items: Iterable[A]) -> Iterator[list[A]]:
    """Chunks that grow, so that a short batch is shared out and a long one has little overhead."""
    rest, taken = iter(items), 0
    while chunk := list(islice(rest, min(1 + taken // 32, _LARGEST_CHUNK))):
        taken += len(chunk)
        yield chunk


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
