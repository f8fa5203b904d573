"""One article's text."""

from dataclasses import replace

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.pipeline.articles import tools_for
from open_wikipedia.pipeline.driver import prepare
from open_wikipedia.pipeline.harvest import Harvest, harvest
from open_wikipedia.pipeline.recipe import Recipe
from open_wikipedia.pipeline.selection import with_titles
from open_wikipedia.pipeline.workers import Workers
from open_wikipedia.pipeline.workspace import temporary_workspace
from open_wikipedia.progress import Progress
from open_wikipedia.sources.source import Source
from open_wikipedia.wikis.site import Title


def show(recipe: Recipe, source: Source, name: str, workers: Workers, progress: Progress) -> tuple[str, list[str]]:
    """The text that a build gives the article, whatever its length, and the templates that failed in it.

    The source is asked for what the article missed, until nothing more comes.
    """
    recipe = replace(recipe, options=replace(recipe.options, min_bytes=0))
    (rows, _, tally), missed = _harvest(recipe, source, name, workers, progress)
    while source.extend(missed):
        (rows, _, tally), missed = _harvest(recipe, source, name, workers, progress)
    if not rows:
        cause = tally.failed_pages[0]["cause"] if tally.failed_pages else next(iter(tally.left_out))
        raise OpenWikipediaError(f"{name!r} gives no text: {cause.replace('_', ' ')}.")
    return "\n\n".join(row.content.decode() for row in rows), list(tally.templates("failed"))


def _harvest(
    recipe: Recipe, source: Source, name: str, workers: Workers, progress: Progress
) -> tuple[Harvest, set[Title]]:
    with temporary_workspace() as workspace:
        prepared = prepare(recipe, source, workspace, workers, progress, showing=True)
        (batch,) = with_titles(prepared.job, prepared.batches, [name])
        return harvest(prepared.job, batch), tools_for(prepared.job).missed
