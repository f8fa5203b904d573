"""The template store: a source's templates and modules and its articles' titles, on disk for all workers."""

import heapq
import marshal
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import cache, lru_cache
from typing import Any
from zlib import crc32

from open_wikipedia.expansion.library import Entry
from open_wikipedia.files import replacing
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.sources.source import Page
from open_wikipedia.wikis.site import ARTICLE, Title

FILES = 8  # filled side by side; a name's hash says which holds it
KEEP_NEWEST = """INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (namespace, name) DO UPDATE
    SET timestamp = excluded.timestamp, redirect = excluded.redirect, text = excluded.text, batch = excluded.batch
    WHERE excluded.timestamp >= timestamp"""


def _file_of(name: str) -> int:
    return crc32(name.encode("utf-8", "replace")) % FILES


def shelf(pages: Iterable[Page], batch: str) -> list[bytes]:
    """The pages' entries for each file. An article's text stays in its batch: few are ever transcluded."""
    entries: list[list[tuple[object, ...]]] = [[] for _ in range(FILES)]
    for _, namespace, name, text, _, timestamp, redirect, _ in pages:
        if namespace == ARTICLE:
            entries[_file_of(name)].append((ARTICLE, name, timestamp, redirect, None, batch))
        else:
            name = name.partition(":")[2]
            entries[_file_of(name)].append((namespace, name, timestamp, redirect, text, None))
    return [marshal.dumps(rows) for rows in entries]


def fill_store(workspace: Workspace, shelves: list[str], file: int) -> None:
    if workspace.has(name := f"store-{file}"):
        return
    with replacing(workspace.path / name) as temporary, closing(sqlite3.connect(temporary)) as database:
        database.executescript(
            """PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -131072;
               CREATE TABLE pages (namespace, name, timestamp, redirect, text, batch, UNIQUE (namespace, name))"""
        )
        for entries in map(workspace.read, shelves):
            database.executemany(KEEP_NEWEST, marshal.loads(entries[file]))
        database.commit()


class Store:
    def __init__(self, workspace: Workspace) -> None:
        address = workspace.path.as_uri()
        self._database = cache(lambda file: sqlite3.connect(f"{address}/store-{file}?immutable=1", uri=True))
        self._texts = lru_cache(4)(lambda batch: {page.title: page.text for page in workspace.read_pages(batch)})

    def _select(self, columns: str, title: Title) -> Any:
        query = f"SELECT {columns} FROM pages WHERE namespace = ? AND name = ?"
        return self._database(_file_of(title.name)).execute(query, title).fetchone()

    def exists(self, title: Title) -> bool:
        return self._select("1", title) is not None

    def redirect(self, title: Title) -> str | None:
        target: str | None = (self._select("redirect", title) or [None])[0]
        return target

    def get(self, title: Title) -> Entry | None:
        text, redirect, batch = self._select("text, redirect, batch", title) or (None, None, None)
        text = self._texts(batch)[title.name] if batch else text
        return None if text is None else Entry(text.decode(), redirect)

    def batch_of(self, article: Title) -> str:
        batch: str = self._select("batch", article)[0]
        return batch

    def definitions(self) -> Iterator[tuple[Title, Entry]]:
        query = "SELECT namespace, name, text, redirect FROM pages WHERE text IS NOT NULL ORDER BY namespace, name"
        files = (self._database(file).execute(query) for file in range(FILES))
        for namespace, name, text, redirect in heapq.merge(*files):
            yield Title(namespace, name), Entry(text.decode(), redirect)
