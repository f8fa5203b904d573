"""Pages into articles. A page that gives none is counted under its reason."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from open_wikipedia.editions.article import Article
from open_wikipedia.editions.renderer import Renderer
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.pipeline import habits
from open_wikipedia.pipeline.columns import Readers
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.store import Store
from open_wikipedia.pipeline.tally import Tally
from open_wikipedia.sources.source import Page
from open_wikipedia.tuples import maker
from open_wikipedia.wikis.site import Title

LARGEST_PAGE = 8 * 1024 * 1024  # bytes; MediaWiki takes 2 MiB
PAGES_TOGETHER = 64
NOT_THE_PAGES_FAULT = (OpenWikipediaError, OSError, sqlite3.Error)

_new_article, _new_facts = maker(Article), maker(PageFacts)
_local = threading.local()  # Dask runs tasks in threads, and a store's connection belongs to one


class Tools(NamedTuple):
    job: Job
    store: Store
    renderer: Renderer
    readers: Readers
    missed: set[Title]  # what was asked of the store in vain, if the job notes that


def tools_for(job: Job) -> Tools:
    """One set serves all of a job's batches in a thread, so that each template is parsed once."""
    tools: Tools | None = getattr(_local, "tools", None)
    if tools is None or (tools.job is not job and tools.job != job):
        missed: set[Title] = set()
        store = Store(job, missed if job.notes_missed else None)
        wiki = Wiki(job.site, store, job.snapshot) if job.options.templates == "render" else Wiki(job.site, None, None)
        renderer = Renderer(wiki, job.options, whole=bool(job.recipe.stage), habits=habits.stored(job))
        _local.tools = tools = Tools(job, store, renderer, Readers(job.site, job.options, renderer, store), missed)
    return tools


def render_pages(job: Job, pages: Iterable[Page], tally: Tally, together: int = PAGES_TOGETHER) -> Iterator[Article]:
    readable = _readable(pages, tally)
    while group := list(islice(readable, together)):
        try:
            articles = _articles(tools_for(job), group)
        except Exception as error:
            if len(group) > 1:
                yield from render_pages(job, group, tally, together=1)
            else:
                blame(group[0], error, tally)
        else:
            tally.count_calls([article.rendered for article in articles])
            yield from articles


def _readable(pages: Iterable[Page], tally: Tally) -> Iterator[Page]:
    for page in pages:
        if page.redirect is not None:
            tally.left_out["redirect"] += 1
        elif page.model != "wikitext":
            tally.left_out["not_wikitext"] += 1
        elif page.text is None:
            tally.left_out["text_missing"] += 1
        elif len(page.text) > LARGEST_PAGE:
            tally.fail(page, "too_large", f"longer than {LARGEST_PAGE:,} bytes")
        else:
            yield page


def _articles(tools: Tools, pages: list[Page]) -> list[Article]:
    ids, namespaces, titles, texts, revisions, timestamps, *_ = zip(*pages, strict=True)
    wikitexts = list(map(bytes.decode, texts))
    facts = list(map(_new_facts, zip(titles, ids, timestamps, namespaces, strict=True)))
    rendered = tools.renderer.render_all(wikitexts, facts)
    properties = map(tools.store.properties, ids) if tools.job.has_properties else [None] * len(ids)
    fields = ids, namespaces, titles, timestamps, revisions, wikitexts, rendered, properties
    return list(map(_new_article, zip(*fields, strict=True)))


def blame(page: Page | Article, error: Exception, tally: Tally) -> None:
    if isinstance(error, NOT_THE_PAGES_FAULT):
        raise error
    tally.fail(page, "failed", f"{type(error).__name__}: {error}"[:200])
