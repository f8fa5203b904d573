"""One article's text, from a dump or straight from the API."""

import tempfile
from dataclasses import replace
from pathlib import Path

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.expansion.library import Library
from open_wikipedia.options import Options
from open_wikipedia.pipeline.articles import Tally, render_pages
from open_wikipedia.pipeline.job import cleans
from open_wikipedia.pipeline.rows import batch_rows, prepare
from open_wikipedia.pipeline.store import Store
from open_wikipedia.pipeline.workers import Workers
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.progress import Progress
from open_wikipedia.sources import open_source
from open_wikipedia.wikis.site import ARTICLE, Site, Title

MOST_REDIRECTS = 3


def article_title(site: Site, library: Library, name: str) -> Title:
    """The article that `name` leads to."""
    wanted = name
    for _ in range(MOST_REDIRECTS + 1):
        typed = Title(ARTICLE, name)
        title = typed if library.exists(typed) else site.title(name)
        entry = library.get(title) if title and title.namespace == ARTICLE else None
        if title is None or entry is None:
            break
        if entry.redirect is None:
            return title
        name = entry.redirect
    raise OpenWikipediaError(f"There is no article {wanted!r} in {site.code!r}. Titles are case-sensitive.")


def show(code: str, name: str, options: Options, workers: Workers, progress: Progress) -> tuple[str, list[str]]:
    """The text that a build gives the article, whatever its length, and the templates that failed in it."""
    options, tally = replace(options, min_bytes=0), Tally()
    with tempfile.TemporaryDirectory(prefix="open-wikipedia-", ignore_cleanup_errors=True) as scratch:
        workspace = Workspace(Path(scratch))
        job, batches, _ = prepare(code, options, open_source(code, options, progress), workspace, workers, progress)
        store = Store(workspace)
        title = article_title(job.site, store, name)
        pages = [page for page in workspace.read_pages(store.batch_of(title)) if page.title == title.name]
        texts = [article.text for article in render_pages(job, pages[-1:], tally)]
        if texts and cleans(code, options):
            batch = next(batch for batch in batches if batch.first_id <= pages[-1].id <= batch.last_id)
            texts = [row.content.decode() for row in batch_rows(job, batch.name, Tally(), []) if row.id == pages[-1].id]
    if not texts:
        cause = tally.failed_pages[0]["cause"] if tally.failed_pages else next(iter(tally.left_out))
        raise OpenWikipediaError(f"{title.name!r} gives no text: {cause}.")
    return texts[0], list(tally.failed_templates)
