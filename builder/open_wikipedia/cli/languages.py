"""Run a job for several languages. One's failure does not stop the others."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext

import click

from open_wikipedia.cli.terminal import FAILURES, describe, progress_for
from open_wikipedia.pipeline.workers import Workers, cluster_workers, local_workers, usable_cores
from open_wikipedia.progress import Progress

LANGUAGES_ON_A_CLUSTER = 16  # at once: a small wiki has too few tasks to fill it

Task = Callable[[str, Workers, Progress], str]


def run_languages(codes: list[str], task: Task, workers: int | None, scheduler: str | None = None) -> None:
    """`task` returns the language's summary."""
    failed = []
    for code, succeeded, summary in _outcomes(codes, task, workers or usable_cores(), scheduler):
        if not succeeded and len(codes) == 1:
            raise click.ClickException(summary)
        click.echo(f"{code}: {summary}" if succeeded else f"{code}: FAILED. {summary}")
        if not succeeded:
            failed.append(code)
    if failed:
        raise click.ClickException(f"{len(failed)} of {len(codes)} languages failed: {' '.join(failed)}")


def _outcomes(codes: list[str], task: Task, count: int, scheduler: str | None) -> Iterator[tuple[str, bool, str]]:
    def attempt(code: str, workers: AbstractContextManager[Workers]) -> tuple[str, bool, str]:
        try:
            with workers as pool:
                return code, True, task(code, pool, progress_for(code, bars=not scheduler or len(codes) == 1))
        except FAILURES as error:
            return code, False, describe(error)

    if not scheduler:
        yield from (attempt(code, local_workers(count)) for code in codes)
        return
    threads = ThreadPoolExecutor(LANGUAGES_ON_A_CLUSTER)
    with cluster_workers(scheduler) as cluster:
        try:
            yield from threads.map(lambda code: attempt(code, nullcontext(cluster)), codes)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
