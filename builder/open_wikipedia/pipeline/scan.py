"""The one pass over a source: its articles into batches in page-id order, and its templates onto shelves.

A template can stand anywhere in a dump, so no article can be rendered before all of it has been read.
"""

import marshal
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from open_wikipedia.files import temporary_beside
from open_wikipedia.pipeline.store import shelf
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.sources.source import Page, Part
from open_wikipedia.wikis.site import ARTICLE, MODULE, TEMPLATE

BATCH_BYTES = 1_000_000
PAGE_COST = 400  # what a page weighs apart from its text


class Batch(NamedTuple):
    """Pages of the main namespace, redirects included."""

    name: str
    first_id: int
    last_id: int
    pages: int
    size: int
    is_sorted: bool


class Scan(NamedTuple):
    batches: list[Batch]
    shelves: list[str]  # entries for the template store
    other_pages: int
    newest: str  # the latest timestamp of a page that was kept


def batched(pages: Iterator[Page]) -> Iterator[list[Page]]:
    group: list[Page] = []
    weight = 0
    for page in pages:
        group.append(page)
        weight += PAGE_COST + len(page.text or b"")
        if weight >= BATCH_BYTES:
            yield group
            group, weight = [], 0
    if group:
        yield group


def scan(workspace: Workspace, named_part: tuple[str, Part]) -> Scan:
    name, part = named_part
    batches, *rest = workspace.once(f"scan-{name}", lambda: _scan(workspace, name, part))
    return Scan([Batch(*batch) for batch in batches], *rest)


def _scan(workspace: Workspace, name: str, part: Part) -> tuple[Any, ...]:
    batches, shelves, other_pages, newest = [], [], 0, ""

    def wanted() -> Iterator[Page]:
        nonlocal other_pages
        for page in part.pages():
            other_pages += page.namespace != ARTICLE
            if page.namespace in (ARTICLE, TEMPLATE, MODULE):
                yield page

    for number, group in enumerate(batched(wanted())):
        batch = f"pages-{name}-{number}"
        newest = max(newest, *(page.timestamp for page in group))
        shelves.append(f"shelf-{name}-{number}")
        workspace.write(shelves[-1], shelf(group, batch))
        if articles := [page for page in group if page.namespace == ARTICLE]:
            workspace.write(batch, list(map(tuple, articles)))
            ids = [page.id for page in articles]
            size = sum(PAGE_COST + len(page.text or b"") for page in articles)
            batches.append((batch, min(ids), max(ids), len(ids), size, all(a < b for a, b in pairwise(ids))))
    return batches, shelves, other_pages, newest


def is_in_order(batches: list[Batch]) -> bool:
    return all(batch.is_sorted for batch in batches) and all(a.last_id < b.first_id for a, b in pairwise(batches))


@dataclass(frozen=True)
class SortedPages:
    """The batches' pages by id, each once, at its newest. Special:Export and overlapping parts need this."""

    workspace: Workspace
    batches: tuple[Batch, ...]
    size: int = 0

    def pages(self) -> Iterator[Page]:
        path = temporary_beside(self.workspace.path / "sorting")
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("CREATE TABLE pages (id INTEGER PRIMARY KEY, timestamp, revision, page)")
            for batch in self.batches:
                database.executemany(
                    """INSERT INTO pages VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
                       SET timestamp = excluded.timestamp, revision = excluded.revision, page = excluded.page
                       WHERE (excluded.timestamp, excluded.revision) > (timestamp, revision)""",
                    [
                        (p.id, p.timestamp, p.revision, marshal.dumps(tuple(p)))
                        for p in self.workspace.read_pages(batch.name)
                    ],
                )
            for (page,) in database.execute("SELECT page FROM pages ORDER BY id"):
                yield Page(*marshal.loads(page))
        path.unlink()
