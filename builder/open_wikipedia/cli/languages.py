"""Run a job for several languages. One's failure does not stop the others."""

import gc
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import partial

import click

from open_wikipedia.cli.terminal import FAILURES, describe, harmless, progress_for
from open_wikipedia.pipeline.workers import Workers, cluster_workers, local_workers, usable_cores
from open_wikipedia.progress import Progress

LANGUAGES_ON_A_CLUSTER = 16  # at once: a small wiki has too few tasks to fill it
SECONDS_A_COLLECTION = 600  # one takes over a second when the caches are full

Task = Callable[[str, Workers, Progress], str]


def _tune_worker() -> None:
    """The command's workers run nothing but its tasks, and are set up for those."""
    # pyarrow works without NumPy, whose import takes as long as writing 10 MB of Parquet.
    sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]
    bytes(30 << 20)  # once glibc has freed a block this large, it reuses memory instead of mapping it anew
    gc.freeze()
    # Rows and compiled templates are millions of small objects, and hardly any of them is in a cycle.
    gc.disable()
    threading.Thread(target=_collect_now_and_then, daemon=True).start()


def _collect_now_and_then() -> None:
    while True:
        time.sleep(SECONDS_A_COLLECTION)
        gc.collect()


def own_workers(count: int | None, *, spawn: bool = False) -> AbstractContextManager[Workers]:
    return local_workers(usable_cores() if count is None else count, _tune_worker, spawn=spawn)


def run_languages(
    codes: list[str], task: Task, workers: int | None, scheduler: str | None = None, *, spawn: bool = False
) -> None:
    """`task` returns the language's summary."""
    failed = []
    for code, succeeded, summary in _outcomes(codes, task, partial(own_workers, workers, spawn=spawn), scheduler):
        if not succeeded and len(codes) == 1:
            raise click.ClickException(summary)
        click.echo(f"{code}: {harmless(summary)}" if succeeded else f"{code}: FAILED. {summary}")
        if not succeeded:
            failed.append(code)
    if failed:
        raise click.ClickException(f"{len(failed)} of {len(codes)} languages failed: {' '.join(failed)}")


def _outcomes(
    codes: list[str], task: Task, local: Callable[[], AbstractContextManager[Workers]], scheduler: str | None
) -> Iterator[tuple[str, bool, str]]:
    def attempt(code: str, workers: AbstractContextManager[Workers]) -> tuple[str, bool, str]:
        try:
            with workers as pool:
                return code, True, task(code, pool, progress_for(code, bars=not scheduler or len(codes) == 1))
        except FAILURES as error:
            return code, False, describe(error)

    if not scheduler:
        yield from (attempt(code, local()) for code in codes)
        return
    threads = ThreadPoolExecutor(LANGUAGES_ON_A_CLUSTER)
    with cluster_workers(scheduler) as cluster:
        try:
            yield from threads.map(lambda code: attempt(code, nullcontext(cluster)), codes)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
