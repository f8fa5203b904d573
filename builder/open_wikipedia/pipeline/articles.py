"""Pages into articles of the chosen edition. A page that gives none is counted under its reason."""

import sqlite3
import threading
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from open_wikipedia.editions.renderer import Renderer
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.store import Store
from open_wikipedia.sources.source import Page

LARGEST_PAGE = 8 * 1024 * 1024  # bytes; MediaWiki takes 2 MiB
FEW_FAILURES, PAGES_A_FAILURE = 5, 10_000

_local = threading.local()  # Dask runs tasks in threads, and a store's connection belongs to one


class Article(NamedTuple):
    id: int
    title: str
    text: str
    timestamp: str
    extras: dict[str, Any]  # `sections` holds headings until the text is final


@dataclass
class Tally:
    left_out: Counter[str] = field(default_factory=Counter)
    failed_templates: Counter[str] = field(default_factory=Counter)
    failed_pages: list[dict[str, Any]] = field(default_factory=list)
    used_decisions: set[str] = field(default_factory=set)

    def plain(self) -> tuple[Any, ...]:
        return dict(self.left_out), dict(self.failed_templates), self.failed_pages, self.used_decisions

    def add(
        self, left_out: dict[str, int], templates: dict[str, int], pages: list[dict[str, Any]], decisions: set[str]
    ) -> None:
        self.left_out.update(left_out)
        self.failed_templates.update(templates)
        self.failed_pages += pages
        self.used_decisions |= decisions

    def fail(self, page: Page, reason: str, cause: str) -> None:
        self.left_out[reason] += 1
        self.failed_pages.append({"id": page.id, "title": page.title, "cause": cause})

    def check_few_failed(self, pages: int) -> None:
        if len(self.failed_pages) > max(FEW_FAILURES, pages // PAGES_A_FAILURE):
            examples = "; ".join(f"{page['title']!r} ({page['cause']})" for page in self.failed_pages[:FEW_FAILURES])
            raise OpenWikipediaError(f"{len(self.failed_pages)} pages failed, too many to leave out: {examples}.")


def renderer_for(job: Job) -> Renderer:
    """One renderer serves all of a job's batches in a thread, so that each template is parsed once."""
    if getattr(_local, "job", None) != job:
        renders = job.options.templates == "render"
        wiki = Wiki(job.site, Store(job.workspace), job.snapshot) if renders else Wiki(job.site, None, None)
        _local.job, _local.renderer = job, Renderer(wiki, job.options)
    renderer: Renderer = _local.renderer
    return renderer


def render_pages(job: Job, pages: Iterable[Page], tally: Tally) -> list[Article]:
    renderer, articles = renderer_for(job), []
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
            try:
                articles.append(_render(renderer, page, page.text.decode(), tally, extra=job.options.extra_columns))
            except (OpenWikipediaError, OSError, sqlite3.Error):
                raise  # not the page's fault
            except Exception as error:
                tally.fail(page, "failed", f"{type(error).__name__}: {error}"[:200])
    return articles


def _render(renderer: Renderer, page: Page, wikitext: str, tally: Tally, *, extra: bool) -> Article:
    facts = PageFacts(page.title, page.id, page.timestamp)
    text, headings, failures, _ = renderer.render(wikitext, facts)
    extras: dict[str, Any] = {}
    if extra:
        categories, is_disambiguation = renderer.classify(wikitext, facts)
        extras = {
            "revision_id": page.revision,
            "categories": categories,
            "sections": headings or renderer.source_headings(wikitext),
            "is_disambiguation": is_disambiguation,
        }
    if failures:
        tally.failed_templates.update(failures)
    return Article(page.id, page.title, text, page.timestamp, extras)
