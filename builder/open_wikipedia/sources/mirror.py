"""The layout of Wikimedia's dump servers. Every assumption about it is in this file."""

import json
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from http import HTTPStatus
from operator import itemgetter

import requests

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.options import MIRROR_VARIABLE, Options, parse_date
from open_wikipedia.progress import log
from open_wikipedia.retry import retrying
from open_wikipedia.sources.parts import PART_NAME
from open_wikipedia.sources.web import head, request, without_password

WIKIMEDIA = "https://dumps.wikimedia.org"
EXPORTS = "{root}/other/mediawiki_content_current/{database}/"
EXPORT_FILES, EXPORT_CHECKSUMS = "{date}/xml/bzip2/", "SHA256SUMS"  # the checksums are written last
LEGACY = ("{root}/{database}/", "{root}/dumps/{database}/")  # mirrors use the second
LEGACY_STATUS, LEGACY_JOBS = "dumpstatus.json", ("articlesmultistreamdump", "articlesdump")
PAGE_PROPS_JOBS = ("pagepropstable",)
MONTHS_KEPT, EXPORT_DAYS, LEGACY_DAYS = 8, (1,), (1, 20)  # tried one by one where a server lists no folders

LISTED_DATE = re.compile(r"""href=["'](?:[^"']*/)?(\d{4})-?(\d\d)-?(\d\d)/?["']""")
CHECKSUM_LINE = re.compile(r"([0-9a-f]{64}) [ *](?:\./)?(.+)")
SAFE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,200}")


@dataclass(frozen=True)
class Snapshot:
    kind: str
    date: str
    url: str  # of the folder
    checksums: dict[str, str]  # by file name, in page order, such as "sha1:..."


def mirror_url(options: Options) -> str:
    return (options.mirror or os.environ.get(MIRROR_VARIABLE) or WIKIMEDIA).rstrip("/")


class Mirror:
    def __init__(self, session: requests.Session, root: str, database: str) -> None:
        self._session = session
        self._exports = EXPORTS.format(root=root, database=database)
        self._legacy = [layout.format(root=root, database=database) for layout in LEGACY]

    def find(self, wanted: date | None) -> Snapshot:
        """The newest complete dump, or that of the `wanted` date. An export goes before a legacy dump of its day."""
        if snapshot := next(self._complete(wanted), None):
            return snapshot
        places = without_password(self._exports) + " or " + without_password(self._legacy[0])
        if wanted is None:
            raise OpenWikipediaError(f"There is no complete dump at {places}.")
        complete = sorted({snapshot.date for snapshot in self._complete(None)})
        others = f"Complete dumps exist for {', '.join(complete)}." if complete else "Nor is there one of another date."
        raise OpenWikipediaError(f"There is no complete dump of {wanted} at {places}. {others}")

    def find_page_props(self, near: date) -> Snapshot | None:
        """The table of the legacy dump that is nearest in time. Exports come without one."""
        dated = [(day, url) for url in self._legacy for day in self._dates(url, LEGACY_DAYS)]
        dated.sort(key=lambda item: abs(item[0] - near))
        tables = (self._legacy_dump(url, day, PAGE_PROPS_JOBS, ".sql") for day, url in dated)
        return next(filter(self._has_arrived, filter(None, tables)), None)

    def _complete(self, wanted: date | None) -> Iterator[Snapshot]:
        layouts: list[tuple[str, Callable[[str, date], Snapshot | None], tuple[int, ...]]]
        layouts = [(self._exports, self._export, EXPORT_DAYS)]
        layouts += [(url, self._legacy_dump, LEGACY_DAYS) for url in self._legacy]
        dated = [
            (day, url, read) for url, read, days in layouts for day in ([wanted] if wanted else self._dates(url, days))
        ]
        dated.sort(key=itemgetter(0), reverse=True)
        return filter(self._has_arrived, filter(None, (read(url, day) for day, url, read in dated)))

    def _has_arrived(self, snapshot: Snapshot) -> bool:
        """A mirror may have the list of a dump's files before it has the files."""
        for name in reversed(snapshot.checksums):
            if head(self._session, snapshot.url + name).status_code == HTTPStatus.NOT_FOUND:
                shown = without_password(snapshot.url + name)
                log.warning("%s answered 404, so the dump of %s is not complete there.", shown, snapshot.date)
                return False
        return True

    def _text(self, url: str, absent: tuple[int, ...] = (404,)) -> str | None:
        def fetch() -> str | None:
            with request(self._session, url, allow=absent) as reply:
                return reply.content.decode("utf-8-sig", "replace") if reply.ok else None

        return retrying()(fetch)

    def _dates(self, url: str, usual_days: tuple[int, ...]) -> list[date]:
        if listed := LISTED_DATE.findall(self._text(url, absent=(403, 404)) or ""):
            return sorted({parse_date("".join(parts)) for parts in listed}, reverse=True)
        now = date.today().year * 12 + date.today().month - 1
        months = range(now, now - MONTHS_KEPT, -1)
        guesses = (date(month // 12, month % 12 + 1, day) for month in months for day in usual_days)
        return [guess for guess in guesses if guess <= date.today()]

    def _export(self, url: str, day: date) -> Snapshot | None:
        folder = url + EXPORT_FILES.format(date=day)
        listing = self._text(folder + EXPORT_CHECKSUMS)
        if not listing:  # a mirror can make a file before it fills it
            return None
        lines = [CHECKSUM_LINE.fullmatch(line.strip()) for line in listing.splitlines() if line.strip()]
        files = {line[2]: f"sha256:{line[1]}" for line in lines if line and line[2].endswith(".bz2")}
        return Snapshot("export", str(day), folder, _checked(files if all(lines) else {}, folder + EXPORT_CHECKSUMS))

    def _legacy_dump(
        self, url: str, day: date, names: tuple[str, ...] = LEGACY_JOBS, ending: str = ".xml"
    ) -> Snapshot | None:
        folder = f"{url}{day:%Y%m%d}/"
        status = self._text(folder + LEGACY_STATUS)
        if not status:
            return None
        try:
            jobs = json.loads(status)["jobs"]
            job = next((jobs[name] for name in names if name in jobs and jobs[name]["status"] == "done"), None)
            if job is None:
                return None
            files = {name: f"sha1:{facts['sha1']}" for name, facts in job["files"].items() if ending in name}
        except (ValueError, LookupError, TypeError, AttributeError):
            files = {}
        return Snapshot("legacy dump", str(day), folder, _checked(files, folder + LEGACY_STATUS))


def _checked(files: dict[str, str], listing_url: str) -> dict[str, str]:
    listing_url = without_password(listing_url)
    if not files:
        raise OpenWikipediaError(f"{listing_url} is not the list of dump files that was expected there.")
    for name in files:
        if not SAFE_NAME.fullmatch(name):
            raise OpenWikipediaError(f"{listing_url} lists {name!r}, which is not a plain file name.")
    return dict(sorted(files.items(), key=lambda item: _page_order(item[0])))


def _page_order(name: str) -> tuple[int, str]:
    return int(part["first"]) if (part := PART_NAME.search(name)) else 0, name
