"""The store: a source's pages by title, on disk for all workers. It knows where a text lies, and reads little else."""

import marshal
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from open_wikipedia.expansion.library import Entry
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.workspace import Place, Workspace
from open_wikipedia.sources.source import Page, Properties
from open_wikipedia.wikis.site import Title

FILES = 8  # filled side by side; a name's hash says which holds it
PROPERTIES = FILES  # the number of one more file
MOST_REDIRECTS = 3
SCHEMA = """
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -131072;
    CREATE TABLE pages (namespace, name, id, redirect, file, offset, size, position, timestamp,
                        PRIMARY KEY (namespace, name)) WITHOUT ROWID;
    CREATE TABLE aliases (namespace, name, alias, PRIMARY KEY (namespace, name, alias)) WITHOUT ROWID;
    CREATE TABLE properties (id, name, value, PRIMARY KEY (id, name)) WITHOUT ROWID;
"""
KEEP_NEWEST = """INSERT INTO pages VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE
    SET (id, redirect, file, offset, size, position, timestamp) = (?3, ?4, ?5, ?6, ?7, ?8, ?9) WHERE ?9 >= timestamp"""
ADD_ALIAS = "INSERT OR IGNORE INTO aliases VALUES (?, ?, ?)"
FIND = "SELECT id, redirect, file, offset, size, position FROM pages WHERE namespace = ? AND name = ?"


class Leaf(NamedTuple):
    """A few pages that are written, and read, as one."""

    place: Place
    pages: list[Page]


class Target(NamedTuple):
    """Where a title leads."""

    title: Title
    fragment: str  # that a redirect names
    id: int | None  # None if there is no such page


def _file_of(name: str) -> int:
    return crc32(name.encode("utf-8", "replace")) % FILES


def shelf(job: Job, leaves: Iterable[Leaf]) -> list[bytes]:
    """What each file is to hold of these pages."""
    entries: list[list[tuple[object, ...]]] = [[] for _ in range(FILES)]
    aliases: list[list[tuple[object, ...]]] = [[] for _ in range(FILES)]
    site, aliased = job.site, job.recipe.namespaces if "aliases" in job.options.columns else ()
    for place, pages in leaves:
        for position, page in enumerate(pages):
            namespace = page.namespace
            name = page.title.partition(":")[2] if namespace else page.title
            entries[_file_of(name)].append((namespace, name, page.id, page.redirect, *place, position, page.timestamp))
            if page.redirect and namespace in aliased and (target := site.title(page.redirect)):
                aliases[_file_of(target.name)].append((*target, page.title))
    return [marshal.dumps(rows, 2) for rows in zip(entries, aliases, strict=True)]


def fill_store(workspace: Workspace, shelves: list[Place], file: int) -> None:
    with_rows = (marshal.loads(workspace.read_at(place)[file]) for place in shelves)
    statements = (pair for rows in with_rows for pair in zip((KEEP_NEWEST, ADD_ALIAS), rows, strict=True))
    workspace.file_once(f"store-{file}", partial(_write, statements))


def fill_properties(workspace: Workspace, properties: Properties) -> None:
    rows = ((number, *pair) for number, values in properties() for pair in values.items())
    workspace.file_once(f"store-{PROPERTIES}", partial(_write, [("REPLACE INTO properties VALUES (?, ?, ?)", rows)]))


def _write(statements: Iterable[tuple[str, Iterable[Any]]], path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        database.executescript(SCHEMA)
        for statement, rows in statements:
            database.executemany(statement, rows)
        database.commit()


class Store:
    """It belongs to one thread. `missed`, if it is given, collects the titles that were asked for in vain."""

    def __init__(self, job: Job, missed: set[Title] | None = None) -> None:
        self._site, self._workspace, self._missed = job.site, job.workspace, missed
        self._database = cache(self._connect)
        self._find = lru_cache(20_000)(self._select)
        self._leaf = lru_cache(16)(job.workspace.read_at)

    def _connect(self, file: int) -> sqlite3.Connection:
        return sqlite3.connect(f"{self._workspace.file(f'store-{file}').as_uri()}?immutable=1", uri=True)

    def _select(self, title: Title) -> Any:
        found = self._database(_file_of(title.name)).execute(FIND, title).fetchone()
        if found is None and self._missed is not None:
            self._missed.add(title)
        return found

    def _page(self, file: str, offset: int, size: int, position: int) -> Page:
        return Page._make(self._leaf(Place(file, offset, size))[position])

    def exists(self, title: Title) -> bool:
        return self._find(title) is not None

    def redirect(self, title: Title) -> str | None:
        return found[1] if (found := self._find(title)) else None

    def get(self, title: Title) -> Entry | None:
        page = self._page(*found[2:]) if (found := self._find(title)) else None
        return Entry(page.text.decode(), page.redirect) if page and page.text is not None else None

    def resolve(self, title: Title) -> Target:
        fragment = ""
        for _ in range(MOST_REDIRECTS + 1):
            number, redirect, *_ = self._find(title) or (None, None)
            if redirect is None:
                return Target(title, fragment, number)
            title, fragment = self._site.title(redirect) or title, fragment or redirect.partition("#")[2]
        return Target(title, fragment, None)

    def aliases(self, title: Title, hops: int = MOST_REDIRECTS) -> list[str]:
        """The titles of the redirects that lead to a page. They are indexed only for the column `aliases`."""
        query = "SELECT alias FROM aliases WHERE namespace = ? AND name = ?"
        direct = [alias for (alias,) in self._database(_file_of(title.name)).execute(query, title)]
        nearer = filter(None, map(self._site.title, direct if hops > 1 else ()))
        return sorted({*direct, *(alias for redirect in nearer for alias in self.aliases(redirect, hops - 1))})

    def properties(self, number: int) -> dict[str, str]:
        return dict(self._database(PROPERTIES).execute("SELECT name, value FROM properties WHERE id = ?", (number,)))

    def pages(self) -> Iterator[Page]:
        query = "SELECT file, offset, size, position FROM pages ORDER BY file, offset"
        return (self._page(*place) for file in range(FILES) for place in self._database(file).execute(query))
