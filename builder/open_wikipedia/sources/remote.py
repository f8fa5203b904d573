"""A dump on Wikimedia's servers or a mirror, kept in the cache once it is downloaded."""

import json
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import replacing
from open_wikipedia.options import Options, cache_folder, parse_date
from open_wikipedia.progress import Progress, log
from open_wikipedia.retry import PassingFault
from open_wikipedia.sources import bzip2, page_props
from open_wikipedia.sources.download import Download, fetch_all
from open_wikipedia.sources.dump_file import naming_errors
from open_wikipedia.sources.export_xml import read_header, read_pages
from open_wikipedia.sources.local import described, open_parts
from open_wikipedia.sources.mirror import Mirror, Snapshot, mirror_url
from open_wikipedia.sources.source import Origin, Page, Part, Source, SourceFile
from open_wikipedia.sources.web import new_session, without_password
from open_wikipedia.wikis.site import Header
from open_wikipedia.wikis.wikipedias import Wikipedia

LISTING, TRANSIENT = "snapshot.json", "transient"


@dataclass(frozen=True)
class ArrivingPart:
    """A file that is read while it is downloaded."""

    download: Download
    size: int = 0

    def _xml(self) -> Iterator[bytes]:
        return (block for _, block in bzip2.decode(self.download.chunks()))

    def header(self) -> Header:
        with naming_errors(without_password(self.download.url)), closing(self._xml()) as xml:  # type: ignore[type-var]
            return read_header(xml)

    def pages(self) -> Iterator[Page]:
        with naming_errors(without_password(self.download.url)):
            yield from read_pages(self._xml())


class RemoteDump(Source):
    """With `transient`, what it downloads is kept only until `free` is called."""

    def __init__(self, wiki: Wikipedia, options: Options, *, transient: bool = False) -> None:
        self._code, self._transient = wiki.code, transient
        self._cache = cache_folder().absolute() / "dumps" / wiki.database
        mirror = Mirror(new_session(options.operator), mirror_url(options), wiki.database)
        self._snapshot = snapshot = _find(mirror, options, self._cache)
        self._folder = self._cache / snapshot.date
        self._dumps = self._downloads_of(snapshot, options)
        self._tables: list[Download] = []
        if "wikidata_id" in options.columns and not options.page_props:
            self._tables = self._downloads_of(_find_page_props(mirror, snapshot), options)
        files = [SourceFile(download.path.name, download.checksum) for download in (*self._dumps, *self._tables)]
        if options.page_props:
            files.append(described(options.page_props, options.page_props))
        table = self._tables[0].path if self._tables else options.page_props
        self.properties = partial(page_props.read, table) if table else None
        self.origin = Origin(snapshot.kind, snapshot.date, without_password(snapshot.url), tuple(files))

    def load(self, progress: Progress) -> tuple[Header, list[Part]]:
        self._claim_folder()
        fetch_all([*self._dumps, *self._tables], progress)
        return open_parts(self._code, [(str(download.path), download.path) for download in self._dumps])

    def arriving(self) -> tuple[Header, list[Part]]:
        self._claim_folder()
        parts = [ArrivingPart(download) for download in self._dumps]
        header = parts[0].header()
        header.check_is(self._code, without_password(parts[0].download.url))
        return header, [*parts]

    def free(self) -> None:
        """Also what failed builds of the wiki have left. The mark goes last."""
        for mark in list(self._cache.glob(f"*/{TRANSIENT}")):
            for file in sorted(mark.parent.iterdir(), key=mark.__eq__):
                file.unlink()
            mark.parent.rmdir()

    def _downloads_of(self, snapshot: Snapshot | None, options: Options) -> list[Download]:
        if snapshot is None:
            return []
        files = snapshot.checksums.items()
        return [Download(snapshot.url + name, self._folder / name, digest, options.operator) for name, digest in files]

    def _claim_folder(self) -> None:
        """A dump that anyone has downloaded to keep stays."""
        is_new = not any(self._folder.glob("*.bz2*"))
        self._folder.mkdir(parents=True, exist_ok=True)
        if not self._transient:
            (self._folder / TRANSIENT).unlink(missing_ok=True)
        elif is_new:
            (self._folder / TRANSIENT).touch()
        with replacing(self._folder / LISTING) as temporary:
            temporary.write_text(json.dumps(asdict(self._snapshot) | {"url": self.origin.url}), "utf-8")


def _find(mirror: Mirror, options: Options, cache: Path) -> Snapshot:
    wanted = parse_date(options.date) if options.date else None
    # A dump that is asked for by date needs no server once it is here, and outlives its copy there.
    if wanted and (listing := cache / str(wanted) / LISTING).exists():
        snapshot = Snapshot(**json.loads(listing.read_text("utf-8")))
        if all(listing.with_name(name).exists() for name in snapshot.checksums):
            return snapshot
    try:
        return mirror.find(wanted)
    except PassingFault as fault:
        cached = sorted(listing.parent.name for listing in cache.glob(f"*/{LISTING}"))
        hint = f" To build from the cache instead, add --date {cached[-1]}." if cached and not wanted else ""
        raise OpenWikipediaError(f"{fault}{hint}") from fault


def _find_page_props(mirror: Mirror, dump: Snapshot) -> Snapshot | None:
    table = mirror.find_page_props(parse_date(dump.date))
    if table is None:
        log.warning("The server has no page_props table, so wikidata_id is null. Give one with --page-props.")
    return table
