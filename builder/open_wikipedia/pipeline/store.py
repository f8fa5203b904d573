"""The template store: a source's templates and modules and its articles' titles, in one file for all workers."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache

from open_wikipedia.files import replacing
from open_wikipedia.languages.site import ARTICLE, Title
from open_wikipedia.pipeline.scan import read_batch
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.wikitext.templates.library import Entry

FILE = "templates.sqlite"
KEEP_NEWEST = """INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (namespace, name) DO UPDATE
    SET timestamp = excluded.timestamp, redirect = excluded.redirect, text = excluded.text, batch = excluded.batch
    WHERE excluded.timestamp >= timestamp"""


def fill_store(workspace: Workspace, shelves: list[str]) -> None:
    if workspace.has(FILE):
        return
    with replacing(workspace.path / FILE) as temporary, closing(sqlite3.connect(temporary)) as database:
        database.executescript(
            """PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -131072;
               CREATE TABLE pages (namespace, name, timestamp, redirect, text, batch, UNIQUE (namespace, name))"""
        )
        for shelf in shelves:
            database.executemany(KEEP_NEWEST, workspace.read(shelf))
        database.commit()


class Store:
    def __init__(self, workspace: Workspace) -> None:
        self._database = sqlite3.connect(f"{(workspace.path / FILE).as_uri()}?immutable=1", uri=True)
        self._texts = lru_cache(4)(lambda batch: {page.title: page.text for page in read_batch(workspace, batch)})

    def exists(self, title: Title) -> bool:
        query = "SELECT 1 FROM pages WHERE namespace = ? AND name = ?"
        return self._database.execute(query, title).fetchone() is not None

    def get(self, title: Title) -> Entry | None:
        query = "SELECT text, redirect, batch FROM pages WHERE namespace = ? AND name = ?"
        text, redirect, batch = self._database.execute(query, title).fetchone() or (None, None, None)
        text = self._texts(batch)[title.name] if batch else text
        return None if text is None else Entry(text, redirect)

    def batch_of(self, article: str) -> str | None:
        query = "SELECT batch FROM pages WHERE namespace = ? AND name = ?"
        row = self._database.execute(query, (ARTICLE, article)).fetchone()
        return row[0] if row else None

    def definitions(self) -> Iterator[tuple[Title, Entry]]:
        query = "SELECT namespace, name, text, redirect FROM pages WHERE text IS NOT NULL ORDER BY namespace, name"
        for namespace, name, text, redirect in self._database.execute(query):
            yield Title(namespace, name), Entry(text, redirect)
