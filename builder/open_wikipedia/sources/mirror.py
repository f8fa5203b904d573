"""The layout of Wikimedia's dump servers. Every assumption about it is in this file."""

import json
import re
from dataclasses import dataclass
from datetime import date

import requests

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.options import parse_date
from open_wikipedia.retry import retrying
from open_wikipedia.sources.web import request

WIKIMEDIA = "https://dumps.wikimedia.org"
EXPORTS = "{root}/other/mediawiki_content_current/{database}/"
EXPORT_FILES, EXPORT_CHECKSUMS = "{date}/xml/bzip2/", "SHA256SUMS"  # the checksums are written last
LEGACY = ("{root}/{database}/", "{root}/dumps/{database}/")  # mirrors use the second
LEGACY_STATUS, LEGACY_JOBS = "dumpstatus.json", ("articlesmultistreamdump", "articlesdump")
MONTHS_KEPT = 8  # tried one by one where a server lists no folders

LISTED_DATE = re.compile(r"""href=["'](?:[^"']*/)?(\d{4})-?(\d\d)-?(\d\d)/?["']""")
CHECKSUM_LINE = re.compile(r"([0-9a-f]{64}) [ *](?:\./)?(.+)")
SAFE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,200}")
FIRST_PAGE = re.compile(r"-p(\d+)(?:p\d+|r(\d+)r\d+)")


@dataclass(frozen=True)
class Snapshot:
    kind: str
    date: str
    url: str  # of the folder
    checksums: dict[str, str]  # by file name, in page order, such as "sha1:..."


class Mirror:
    def __init__(self, session: requests.Session, root: str, database: str) -> None:
        self._session = session
        self._exports = EXPORTS.format(root=root, database=database)
        self._legacy = [layout.format(root=root, database=database) for layout in LEGACY]

    def find(self, wanted: date | None) -> Snapshot:
        """The newest complete export or, where there is none, legacy dump; or that of the `wanted` date."""
        layouts = [(self._exports, self._export), *((url, self._legacy_dump) for url in self._legacy)]
        for url, read in layouts:
            for day in [wanted] if wanted else self._dates(url):
                if snapshot := read(url, day):
                    return snapshot
        places = f"{self._exports} or {self._legacy[0]}"
        if wanted is None:
            raise OpenWikipediaError(f"There is no complete dump at {places}.")
        complete = sorted({str(day) for url, read in layouts for day in self._dates(url) if read(url, day)})
        others = f"Complete dumps exist for {', '.join(complete)}." if complete else "Nor is there one of another date."
        raise OpenWikipediaError(f"There is no complete dump of {wanted} at {places}. {others}")

    def _text(self, url: str, absent: tuple[int, ...] = (404,)) -> str | None:
        def fetch() -> str | None:
            with request(self._session, url, allow=absent) as reply:
                return reply.content.decode("utf-8-sig", "replace") if reply.ok else None

        return retrying()(fetch)

    def _dates(self, url: str) -> list[date]:
        if listed := LISTED_DATE.findall(self._text(url, absent=(403, 404)) or ""):
            return sorted({parse_date("".join(parts)) for parts in listed}, reverse=True)
        now = date.today().year * 12 + date.today().month - 1
        return [date(month // 12, month % 12 + 1, 1) for month in range(now, now - MONTHS_KEPT, -1)]

    def _export(self, url: str, day: date) -> Snapshot | None:
        folder = url + EXPORT_FILES.format(date=day)
        listing = self._text(folder + EXPORT_CHECKSUMS)
        if listing is None:
            return None
        lines = [CHECKSUM_LINE.fullmatch(line.strip()) for line in listing.splitlines() if line.strip()]
        files = {line[2]: f"sha256:{line[1]}" for line in lines if line and line[2].endswith(".bz2")}
        return Snapshot("export", str(day), folder, _checked(files if all(lines) else {}, folder + EXPORT_CHECKSUMS))

    def _legacy_dump(self, url: str, day: date) -> Snapshot | None:
        folder = f"{url}{day:%Y%m%d}/"
        status = self._text(folder + LEGACY_STATUS)
        if status is None:
            return None
        try:
            jobs = json.loads(status)["jobs"]
            job = next((jobs[name] for name in LEGACY_JOBS if name in jobs and jobs[name]["status"] == "done"), None)
            if job is None:
                return None
            files = {name: f"sha1:{facts['sha1']}" for name, facts in job["files"].items() if ".xml" in name}
        except (ValueError, LookupError, TypeError, AttributeError):
            files = {}
        return Snapshot("legacy dump", str(day), folder, _checked(files, folder + LEGACY_STATUS))


def _checked(files: dict[str, str], listing_url: str) -> dict[str, str]:
    if not files:
        raise OpenWikipediaError(f"{listing_url} is not the list of dump files that was expected there.")
    for name in files:
        if not SAFE_NAME.fullmatch(name):
            raise OpenWikipediaError(f"{listing_url} lists {name!r}, which is not a plain file name.")
    return dict(sorted(files.items(), key=lambda item: _page_order(item[0])))


def _page_order(name: str) -> list[int]:
    return [int(number) for number in match.groups("0")] if (match := FIRST_PAGE.search(name)) else []
