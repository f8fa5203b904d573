"""A dump on Wikimedia's servers or a mirror, kept in the cache once it is downloaded."""

import json
import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import asdict, dataclass
from pathlib import Path

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import replacing
from open_wikipedia.options import MIRROR_VARIABLE, Options, cache_folder, parse_date
from open_wikipedia.progress import Progress
from open_wikipedia.retry import PassingFault
from open_wikipedia.sources import bzip2
from open_wikipedia.sources.download import CONNECTIONS, Download
from open_wikipedia.sources.dump_file import naming_errors
from open_wikipedia.sources.export_xml import read_header, read_pages
from open_wikipedia.sources.local import open_parts
from open_wikipedia.sources.mirror import WIKIMEDIA, Mirror, Snapshot
from open_wikipedia.sources.source import Origin, Page, Part, SourceFile
from open_wikipedia.sources.web import new_session, without_password
from open_wikipedia.wikis.site import Header
from open_wikipedia.wikis.wikipedias import Wikipedia

LISTING = "snapshot.json"


@dataclass(frozen=True)
class ArrivingPart:
    """A file that is read while it is downloaded."""

    download: Download
    size: int = 0

    def _xml(self) -> Iterator[bytes]:
        return (block for _, block in bzip2.decode(self.download.chunks()))

    def header(self) -> Header:
        with naming_errors(self.download.url), closing(self._xml()) as xml:  # type: ignore[type-var]
            return read_header(xml)

    def pages(self) -> Iterator[Page]:
        with naming_errors(self.download.url):
            yield from read_pages(self._xml())


class RemoteDump:
    def __init__(self, wiki: Wikipedia, options: Options) -> None:
        self._code = wiki.code
        cache = cache_folder().absolute() / "dumps" / wiki.database
        snapshot = _find(wiki, options, cache)
        self._downloads = [
            Download(snapshot.url + name, cache / snapshot.date / name, checksum, options.operator)
            for name, checksum in snapshot.checksums.items()
        ]
        files = tuple(SourceFile(*item) for item in snapshot.checksums.items())
        self.origin = Origin(snapshot.kind, snapshot.date, without_password(snapshot.url), files)

    def load(self, progress: Progress) -> tuple[Header, list[Part]]:
        abandoned = threading.Event()
        with ThreadPoolExecutor(CONNECTIONS) as threads:
            done = threads.map(Download.is_done, self._downloads)
            wanted = [download for download, is_done in zip(self._downloads, done, strict=True) if not is_done]
            if wanted:
                with progress("downloading", sum(threads.map(Download.size, wanted))) as advance:

                    def fetch(download: Download) -> None:
                        for size in () if abandoned.is_set() else download.fetch():
                            if abandoned.is_set():
                                break
                            advance(size)

                    try:
                        for future in as_completed([threads.submit(fetch, download) for download in wanted]):
                            future.result()
                    finally:
                        abandoned.set()
        return open_parts(self._code, [download.path for download in self._downloads])

    def arriving(self) -> tuple[Header, list[Part]]:
        """Like `load`, but nothing is downloaded until it is read."""
        parts = [ArrivingPart(download) for download in self._downloads]
        header = parts[0].header()
        header.check_is(self._code, parts[0].download.url)
        return header, [*parts]


def _find(wiki: Wikipedia, options: Options, cache: Path) -> Snapshot:
    root = (options.mirror or os.environ.get(MIRROR_VARIABLE) or WIKIMEDIA).rstrip("/")
    wanted = parse_date(options.date) if options.date else None
    # A dump that is asked for by date needs no server once it is here, and outlives its copy there.
    if wanted and (listing := cache / str(wanted) / LISTING).exists():
        snapshot = Snapshot(**json.loads(listing.read_text("utf-8")))
        if all(listing.with_name(name).exists() for name in snapshot.checksums):
            return snapshot
    try:
        snapshot = Mirror(new_session(options.operator), root, wiki.database).find(wanted)
    except PassingFault as fault:
        cached = sorted(listing.parent.name for listing in cache.glob(f"*/{LISTING}"))
        hint = f" To build from the cache instead, add --date {cached[-1]}." if cached and not wanted else ""
        raise OpenWikipediaError(f"{fault}{hint}") from fault
    (cache / snapshot.date).mkdir(parents=True, exist_ok=True)
    with replacing(cache / snapshot.date / LISTING) as temporary:
        temporary.write_text(json.dumps(asdict(snapshot) | {"url": without_password(snapshot.url)}), "utf-8")
    return snapshot
