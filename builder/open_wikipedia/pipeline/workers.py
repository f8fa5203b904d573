"""Where tasks run: in this process, in a pool of processes, or on a Dask cluster."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from open_wikipedia.errors import OpenWikipediaError

Item = TypeVar("Item")
Result = TypeVar("Result")


class WorkerDied(OpenWikipediaError):
    pass


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 61)


def _run(task: Callable[[Item], Result], item: Item) -> Result:
    try:
        return task(item)
    except OpenWikipediaError as error:
        message = str(error)
    raise OpenWikipediaError(message)  # without its causes, some of which cannot be sent to another process


class Workers:
    """Without an executor, tasks run here, one by one."""

    def __init__(self, executor: Executor | None = None, death: type[BaseException] = BrokenExecutor) -> None:
        self._executor = executor
        self._death = death

    def map(self, task: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        """Start all the tasks now, and give their results in order."""
        if self._executor is None:
            return map(task, items)
        with self._reporting_death():
            return self._results(self._executor.map(partial(_run, task), items))

    def run(self, task: Callable[[Item], Result], item: Item) -> Result:
        (result,) = self.map(task, [item])
        return result

    def _results(self, results: Iterable[Result]) -> Iterator[Result]:
        with self._reporting_death():
            yield from results

    @contextmanager
    def _reporting_death(self) -> Iterator[None]:
        try:
            yield
        except self._death as error:
            raise WorkerDied(
                "A worker process died, perhaps for lack of memory. Finished work is kept: run this again to go on."
            ) from error


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C does
    # pyarrow works without NumPy, whose import takes as long as writing 10 MB of Parquet.
    sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]
    bytes(30 << 20)  # once glibc has freed a block this large, it reuses memory instead of mapping it anew
    gc.freeze()
    gc.set_threshold(100_000)  # pages and rows are many small tuples, and make no cycles

    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    if count <= 1:
        yield Workers()
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, initializer=_start_worker)
    try:
        yield Workers(pool)
    except BaseException:
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise OpenWikipediaError("--scheduler needs Dask. Install this package with its `cluster` extra.") from error
    try:
        client = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise OpenWikipediaError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        yield Workers(client.get_executor(pure=False), KilledWorker)  # type: ignore[no-untyped-call]
