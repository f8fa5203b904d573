"""A page that kills its worker is found, and left out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from open_wikipedia.pipeline.batches import Batch
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.tally import FEW_FAILURES, Tally
from open_wikipedia.pipeline.workers import WorkerDied, Workers
from open_wikipedia.progress import log
from open_wikipedia.sources.source import Page

Result = TypeVar("Result")
MOST_DEATHS = 2 * FEW_FAILURES  # in one batch


def each_batch(
    workers: Workers, task: Callable[[Job, Batch], Result], job: Job, batches: Sequence[Batch]
) -> Iterator[Result]:
    """The task's results, in order. After a death, the first batch that lacks its result is tried alone."""
    workers, done = workers.expendable, 0
    while done < len(batches):
        with suppress(WorkerDied):
            for result in workers.map(partial(task, job), batches[done:]):
                done += 1
                yield result
            return
        log.warning("%s: a worker died. Looking for the page that it was rendering.", job.code)
        yield _alone(workers, task, job, batches[done]._replace(watched=True))
        done += 1


def _alone(workers: Workers, task: Callable[[Job, Batch], Result], job: Job, batch: Batch) -> Result:
    """A page is to blame if two workers in a row die on it."""
    suspect = None
    for _ in range(MOST_DEATHS):
        job.workspace.write(_note(batch), None)
        try:
            return workers.run(partial(task, job), batch)
        except WorkerDied:
            earlier, suspect = suspect, job.workspace.read(_note(batch))
            if suspect is None:
                raise
            if suspect == earlier:
                batch = batch._replace(fatal=(*batch.fatal, suspect))
    return workers.run(partial(task, job), batch)


def harmless(job: Job, batch: Batch, pages: Iterable[Page], tally: Tally) -> Iterator[Page]:
    """The pages of a watched batch but for the fatal ones, each noted while it is worked on."""
    for page in pages:
        if page.id in batch.fatal:
            tally.fail(page, "failed", "it kills the process that renders it")
        else:
            job.workspace.write(_note(batch), page.id)
            yield page
    job.workspace.write(_note(batch), None)


def _note(batch: Batch) -> str:
    return f"watched-{batch.name}"
