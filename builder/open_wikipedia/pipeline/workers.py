"""Where tasks run: in this process, in a pool of processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import closing, contextmanager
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
        plain = type(error)(str(error))
    raise plain  # without its causes, some of which cannot be sent to another process


class Workers:
    """Tasks run here, one by one. `expendable` are the workers for tasks that may kill theirs."""

    def __init__(self, expendable: "Workers | None" = None) -> None:
        self.expendable = expendable or self

    def map(self, task: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        """Start all the tasks, and give their results in order."""
        return map(task, items)

    def run(self, task: Callable[[Item], Result], item: Item) -> Result:
        (result,) = self.map(task, [item])
        return result


class _Remote(Workers):
    """Tasks run on an executor. When a worker has died, `start` is asked for another."""

    def __init__(self, start: Callable[[], Executor], death: type[BaseException]) -> None:
        super().__init__()
        self._start, self._death = start, death
        self.executor: Executor | None = None

    def map(self, task: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
        self.executor = executor = self.executor or self._start()
        with self._reporting_death():
            return self._results(executor.map(partial(_run, task), items))

    def close(self) -> None:
        if executor := self.executor:
            self.executor = None
            executor.shutdown(cancel_futures=True)

    def _results(self, results: Iterable[Result]) -> Iterator[Result]:
        with self._reporting_death():
            yield from results

    @contextmanager
    def _reporting_death(self) -> Iterator[None]:
        try:
            yield
        except self._death as error:
            if isinstance(error, BrokenExecutor):
                self.close()
            raise WorkerDied(
                "A worker process died, perhaps for lack of memory. Finished work is kept: run this again to go on."
            ) from error


def _start_worker(setup: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C does
    if setup:
        setup()

    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def local_workers(count: int, setup: Callable[[], None] | None = None, *, spawn: bool = False) -> Iterator[Workers]:
    """With one, only rendering is left to it. With none, all runs here. Each process first calls `setup`.

    A process that has other threads must `spawn` its workers, for a fork can inherit a lock that is held.
    """
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn") if spawn else None
    start = partial(ProcessPoolExecutor, count, context, initializer=_start_worker, initargs=(setup,))
    with closing(_Remote(start, BrokenExecutor)) as pool:
        try:
            yield pool if count > 1 else Workers(pool if count else None)
        except BaseException:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()
            raise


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
        yield _Remote(partial(client.get_executor, pure=False), KilledWorker)
