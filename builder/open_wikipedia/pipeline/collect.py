"""A small wiki, whole and in memory: its pages, its rows and the stage's notes."""

from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

from open_wikipedia.dataset.schema import Row
from open_wikipedia.pipeline.batches import Batch, read_batch
from open_wikipedia.pipeline.driver import prepare
from open_wikipedia.pipeline.harvest import Harvest, harvest
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.recipe import Recipe
from open_wikipedia.pipeline.store import Store
from open_wikipedia.pipeline.tally import Tally
from open_wikipedia.pipeline.workers import Workers
from open_wikipedia.pipeline.workspace import temporary_workspace
from open_wikipedia.progress import Progress
from open_wikipedia.sources.source import Origin, Page, Source
from open_wikipedia.wikis.site import Header


class Collected(NamedTuple):
    origin: Origin  # with a date in any case
    header: Header
    pages: list[Page]  # the articles and their redirects
    library: list[Page]  # the other pages, which they can draw on
    rows: list[Row]
    notes: list[Any]
    tally: Tally


def collect(recipe: Recipe, source: Source, workers: Workers, progress: Progress) -> Collected:
    with temporary_workspace() as workspace:
        prepared = prepare(recipe, source, workspace, workers, progress)
        job = prepared.job
        harvests, tally = prepared.run(_whole_harvest, workers, progress)
        pages = [page for batch in prepared.batches for page in read_batch(job.workspace, batch, Tally())]
        library = [page for page in Store(job).pages() if page.namespace not in recipe.namespaces and page.text]
    return Collected(
        replace(source.origin, date=source.origin.date or job.newest[:10]),
        job.header,
        pages,
        sorted(library, key=attrgetter("namespace", "title")),
        [row for result in harvests for row in result.rows],
        [note for result in harvests for note in result.notes],
        tally,
    )


def _whole_harvest(job: Job, batch: Batch) -> tuple[Harvest, Tally]:
    result = harvest(job, batch)
    return result, result.tally
