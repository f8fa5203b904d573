"""Dump files on this machine."""

import shutil
import sys
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from uuid import uuid4

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import as_text, checksum
from open_wikipedia.options import Options, cache_folder
from open_wikipedia.progress import Progress
from open_wikipedia.sources import page_props
from open_wikipedia.sources.dump_file import naming_errors, open_dump
from open_wikipedia.sources.parts import dump_date, partial_pages
from open_wikipedia.sources.source import Origin, Part, Source, SourceFile
from open_wikipedia.wikis.site import Header, url_escape

SAMPLE = Path(__file__).with_name("la-sample.xml")
STANDARD_INPUT = Path("-")
SMALL_WIKI = 1 << 24  # bytes of dump


def open_parts(code: str, files: Sequence[tuple[str, Path]]) -> tuple[Header, list[Part]]:
    """Each file comes with the name by which the user knows it."""
    headers: list[Header] = []
    parts: list[Part] = []
    for name, path in files:
        header, spans = open_dump(path, name)
        header.check_is(code, name)
        if headers and header.database != headers[0].database:
            raise OpenWikipediaError(f"{name} is from {header.database}, but {files[0][0]} from {headers[0].database}.")
        headers.append(header)
        parts += spans
    return headers[0], parts


class LocalDump(Source):
    def __init__(self, code: str, options: Options) -> None:
        kind, paths = ("sample", [SAMPLE]) if options.sample else ("file", sorted(set(options.dump)))
        date = dump_date(paths)
        files = {path: self._on_disk(path) for path in paths}
        self._header, self._parts = open_parts(code, [(str(path), file) for path, file in files.items()])
        held = partial_pages(paths, accepted=options.partial, holds_main_page=self._is_small_and_holds_main_page)
        if options.page_props:
            page_props.check_is_of(self._header.database, options.page_props)
            files[options.page_props] = table = self._on_disk(options.page_props)
            self.properties = partial(page_props.read, table)
        with ThreadPoolExecutor() as threads:
            self.origin = Origin(kind, date, None, tuple(threads.map(described, files, files.values())), held)

    def load(self, progress: Progress) -> tuple[Header, list[Part]]:
        return self._header, self._parts

    def _on_disk(self, path: Path) -> Path:
        """A pipe can be read only once and by one process, so it is copied, for as long as this source lives."""
        if path != STANDARD_INPUT and not path.is_fifo():
            return path.absolute()
        copy = cache_folder().absolute() / "piped" / uuid4().hex
        copy.parent.mkdir(parents=True, exist_ok=True)
        weakref.finalize(self, copy.unlink, missing_ok=True)
        pipe = nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb")
        with pipe as source, copy.open("wb") as target:
            shutil.copyfileobj(source, target)
        return copy

    def _is_small_and_holds_main_page(self) -> bool:
        urls = (self._header.article_url + url_escape(page.title) for part in self._parts for page in part.pages())
        return sum(part.size for part in self._parts) < SMALL_WIKI and self._header.main_page_url in urls


def described(path: Path, file: Path) -> SourceFile:
    with naming_errors(path):
        return SourceFile(as_text(path.name), f"sha256:{checksum(file)}")
