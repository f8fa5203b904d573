"""A wiki's articles and the pages that they can draw on, fetched through the API into the cache.

Pages are first listed with their revision ids, and then those that the copy lacks are fetched. So a first fetch,
a resumed one and a refresh are the same steps.
"""

import hashlib
import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import locked
from open_wikipedia.options import Options, cache_folder
from open_wikipedia.progress import Progress, log
from open_wikipedia.sources import page_props
from open_wikipedia.sources.api import PAGES_A_REQUEST, Api
from open_wikipedia.sources.source import Origin, Page, Part, Source, SourceFile, is_drawn_on
from open_wikipedia.sources.web import without_password
from open_wikipedia.wikis.site import ARTICLE, MODULE, TEMPLATE, Header, site
from open_wikipedia.wikis.wikipedias import Wikipedia

FORMAT_VERSION = 1
SCHEMA = f"""
    CREATE TABLE IF NOT EXISTS state (name TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE IF NOT EXISTS listed (id INTEGER PRIMARY KEY, title TEXT, revision INTEGER);
    CREATE TABLE IF NOT EXISTS pages (id INTEGER PRIMARY KEY, namespace INTEGER, title TEXT, text TEXT,
                                      revision INTEGER, timestamp TEXT, redirect TEXT, model TEXT);
    CREATE TABLE IF NOT EXISTS properties (id INTEGER PRIMARY KEY, json TEXT);
    PRAGMA user_version = {FORMAT_VERSION};
"""
OUTDATED = """SELECT id FROM listed LEFT JOIN pages USING (id)
              WHERE pages.revision IS NOT listed.revision OR pages.title IS NOT listed.title ORDER BY id"""
PAGES_A_PART = 5000
NAMESPACES_OF_OLD_COPIES = (ARTICLE, TEMPLATE, MODULE)  # which do not say what they hold
LISTING = {"generator": "allpages", "gaplimit": "max", "prop": "info|pageprops", "ppprop": "|".join(page_props.NAMES)}


@dataclass(frozen=True)
class StoredPages:
    path: Path
    first_id: int
    last_id: int
    size: int

    def pages(self) -> Iterator[Page]:
        with closing(sqlite3.connect(self.path)) as database:
            query = """SELECT id, namespace, title, CAST(text AS BLOB), revision, timestamp, redirect, model
                       FROM pages WHERE id BETWEEN ? AND ? ORDER BY id"""
            yield from map(Page._make, database.execute(query, (self.first_id, self.last_id)))


def _read_properties(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    with closing(sqlite3.connect(path)) as database:
        for number, values in database.execute("SELECT id, json FROM properties WHERE json != '{}' ORDER BY id"):
            yield number, json.loads(values)


class ApiCopy(Source):
    def __init__(self, wiki: Wikipedia, options: Options, progress: Progress) -> None:
        self._code, self._api = wiki.code, Api(wiki, options)
        url = without_password(self._api.url)
        path = cache_folder().absolute() / "api" / f"{wiki.code}-{hashlib.sha256(url.encode()).hexdigest()[:12]}.sqlite"
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with (
                locked(path.with_suffix(".lock"), f"another fetch of {wiki.code}"),
                closing(sqlite3.connect(path)) as self._database,
            ):
                if self._database.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
                    raise OpenWikipediaError(f"{path} was written by a newer release of open-wikipedia. Upgrade.")
                self._database.executescript(SCHEMA)
                if options.refresh or not self._get("fetched") or self._lacks(options.namespace):
                    self._fetch(options.namespace, progress)
                else:
                    log.info("Using the pages fetched on %s. Add --refresh for newer ones.", self._get("fetched"))
                self._header, fetched = self._stored_header(), self._get("fetched")
                versions = self._database.execute(
                    "SELECT id, revision, title, ifnull(length(text), 0) FROM pages ORDER BY id"
                ).fetchall()
                properties = self._database.execute("SELECT id, json FROM properties ORDER BY id").fetchall()
        except sqlite3.Error as error:
            raise OpenWikipediaError(f"The fetched pages in {path} cannot be used: {error}.") from error
        del self._database  # `datasets` pickles the builder, and with it the source
        groups = [versions[start : start + PAGES_A_PART] for start in range(0, len(versions), PAGES_A_PART)]
        self._parts: list[Part] = [
            StoredPages(path, group[0][0], group[-1][0], sum(row[3] for row in group)) for group in groups
        ]
        digest = hashlib.sha256(json.dumps([asdict(self._header), versions, properties]).encode()).hexdigest()
        self.properties = partial(_read_properties, path) if properties else None
        self.origin = Origin("api", fetched, url, (SourceFile("revision ids", f"sha256:{digest}"),))

    def load(self, progress: Progress) -> tuple[Header, list[Part]]:
        return self._header, self._parts

    def _get(self, name: str) -> Any:
        row = self._database.execute("SELECT value FROM state WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else None

    def _set(self, **values: object) -> None:
        rows = [(name, json.dumps(value)) for name, value in values.items()]
        self._database.executemany("REPLACE INTO state VALUES (?, ?)", rows)

    def _stored_header(self) -> Header:
        fields = self._get("header")
        return Header(**fields | {"namespaces": tuple(map(tuple, fields["namespaces"]))})

    def _lacks(self, namespaces: Iterable[int]) -> bool:
        return not set(self._get("namespaces") or NAMESPACES_OF_OLD_COPIES).issuperset(namespaces)

    def _fetch(self, extra: Collection[int], progress: Progress) -> None:
        if self._get("unlisted") is None or self._lacks(extra):
            header = self._api.header()
            namespaces = sorted(n for n in dict(header.namespaces) if n >= 0 and (is_drawn_on(n) or n in extra))
            with self._database:
                self._database.execute("DELETE FROM listed")
                today = str(datetime.now(UTC).date())
                self._set(header=asdict(header), namespaces=namespaces, unlisted=namespaces, resume=None)
                self._set(fetched=None, started=today)
        log.info("Listing the pages of %s.", self._code)
        while namespaces := self._get("unlisted"):
            self._list(namespaces)
        outdated = [number for (number,) in self._database.execute(OUTDATED)]
        with progress("fetching", len(outdated), "page") as advance:
            for start in range(0, len(outdated), PAGES_A_REQUEST):
                self._update(numbers := outdated[start : start + PAGES_A_REQUEST])
                advance(len(numbers))
        with self._database:
            self._database.execute("DELETE FROM pages WHERE id NOT IN (SELECT id FROM listed)")
            self._set(unlisted=None, fetched=self._get("started"))

    def _list(self, namespaces: list[int]) -> None:
        for result, resume in self._api.query(LISTING | {"gapnamespace": str(namespaces[0])}, self._get("resume")):
            pages = [page for page in result.get("pages", ()) if "lastrevid" in page]
            rows = [(page["pageid"], page["title"], page["lastrevid"]) for page in pages]
            properties = [(page["pageid"], json.dumps(page.get("pageprops", {}))) for page in pages]
            with self._database:
                self._database.executemany("REPLACE INTO listed VALUES (?, ?, ?)", rows)
                self._database.executemany("REPLACE INTO properties VALUES (?, ?)", properties)
                self._set(resume=resume, unlisted=namespaces if resume else namespaces[1:])

    def _update(self, numbers: list[int]) -> None:
        wiki = site(self._code, self._stored_header())
        pages = list(self._api.pages(wiki, {"pageids": "|".join(map(str, numbers))}))
        with self._database:
            # A page that does not come has been deleted since it was listed.
            self._database.executemany("DELETE FROM listed WHERE id = ?", [(number,) for number in numbers])
            self._database.executemany("REPLACE INTO pages VALUES (?, ?, ?, CAST(? AS TEXT), ?, ?, ?, ?)", pages)
            rows = [(page.id, page.title, page.revision) for page in pages]
            self._database.executemany("REPLACE INTO listed VALUES (?, ?, ?)", rows)
