"""The one path from a source to rows. `build`, `show`, the builder and an export differ only in their ends."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from open_wikipedia.pipeline import habits, selection
from open_wikipedia.pipeline.batches import Batch, plan
from open_wikipedia.pipeline.fatal import each_batch
from open_wikipedia.pipeline.harvest import LEARNT, survey
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.reading import read_source
from open_wikipedia.pipeline.recipe import Recipe
from open_wikipedia.pipeline.tally import Tally
from open_wikipedia.pipeline.workers import Workers
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.progress import Progress
from open_wikipedia.sources.source import BadSource, Source

Result = TypeVar("Result")


@dataclass(frozen=True)
class Prepared:
    """All that needs the whole wiki is done, so that each batch gives its rows on its own."""

    job: Job
    batches: list[Batch]
    pages: int  # of the namespaces that give rows
    other_pages: int

    def run(
        self, task: Callable[[Job, Batch], tuple[Result, Tally]], workers: Workers, progress: Progress
    ) -> tuple[list[Result], Tally]:
        """The task's result for each batch, and the tally of the whole source."""
        results, tally = [], Tally()
        for result, own in _in_turn("rendering", task, self.job, self.batches, workers, progress):
            results.append(result)
            tally.add(own)
            tally.check_few_failed(self.pages)
        tally.check_has_text(self.job.code)
        tally.left_out += Counter(not_chosen=self.pages - tally.pages, other_namespace=self.other_pages)
        return results, tally


def prepare(
    recipe: Recipe, source: Source, workspace: Workspace, workers: Workers, progress: Progress, *, showing: bool = False
) -> Prepared:
    job, scans = read_source(recipe, source, workspace, workers, progress, showing=showing)
    bundles = [bundle for found in scans for bundle in found.bundles]
    if not bundles:
        raise BadSource(f"The source of {recipe.code!r} holds no page of the main namespace.")
    batches = plan(bundles)
    habits.learn(job, batches, workers)
    if recipe.stage and not job.workspace.has(LEARNT):
        job.workspace.write(LEARNT, recipe.stage.learn(_in_turn("surveying", survey, job, batches, workers, progress)))
    if recipe.titles:
        batches = selection.with_titles(job, batches, recipe.titles)
    if recipe.options.limit:
        batches = selection.up_to(recipe.options.limit, job, batches, workers)
    pages = sum(bundle.pages for bundle in bundles)
    return Prepared(job, batches, pages, sum(found.pages for found in scans) - pages)


def _in_turn(
    label: str,
    task: Callable[[Job, Batch], Result],
    job: Job,
    batches: Sequence[Batch],
    workers: Workers,
    progress: Progress,
) -> Iterator[Result]:
    with progress(label, sum(batch.size for batch in batches)) as advance:
        for batch, result in zip(batches, each_batch(workers, task, job, batches), strict=True):
            advance(batch.size)
            yield result
