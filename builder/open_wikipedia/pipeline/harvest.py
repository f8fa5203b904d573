"""What a worker does with one batch: pages, articles, the stage, rows."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from open_wikipedia.dataset.schema import Row
from open_wikipedia.editions.article import Article
from open_wikipedia.pipeline.articles import blame, render_pages
from open_wikipedia.pipeline.batches import Batch, read_batch
from open_wikipedia.pipeline.fatal import harmless
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.rows import to_rows
from open_wikipedia.pipeline.tally import Tally

LEARNT = "learnt"


class Harvest(NamedTuple):
    rows: list[Row]
    notes: list[Any]  # the stage's
    tally: Tally


def harvest(job: Job, batch: Batch) -> Harvest:
    if job.recipe.stage is None:
        tally = Tally()
        return Harvest(rows_of(job, _articles(job, batch, tally), tally), [], tally)
    articles, tally = _stored_articles(job, batch)
    articles, notes = job.recipe.stage.apply(_learnt(job), articles)
    return Harvest(rows_of(job, articles, tally), notes, tally)


def survey(job: Job, batch: Batch) -> Any:
    assert job.recipe.stage
    return job.recipe.stage.survey(_stored_articles(job, batch)[0])


def rows_of(job: Job, articles: Iterable[Article], tally: Tally) -> list[Row]:
    rows: list[Row] = []
    site = job.site
    for article in articles:
        try:
            own = to_rows(job, site, article, tally)
        except Exception as error:
            blame(article, error, tally)
        else:
            tally.kept += bool(own)
            rows += own
    return rows


def _articles(job: Job, batch: Batch, tally: Tally) -> Iterable[Article]:
    pages = read_batch(job.workspace, batch, tally)
    if batch.watched:
        return render_pages(job, harmless(job, batch, pages, tally), tally, together=1)
    return render_pages(job, pages, tally)


def _stored_articles(job: Job, batch: Batch) -> tuple[list[Article], Tally]:
    """A stage sees each article twice, and it is rendered once."""
    tally = Tally()
    return job.workspace.once(f"articles-{batch.name}", lambda: (list(_articles(job, batch, tally)), tally))


@lru_cache(maxsize=2)
def _learnt(job: Job) -> Any:
    return job.workspace.read(LEARNT)
