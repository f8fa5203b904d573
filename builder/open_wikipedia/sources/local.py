"""Dump files on this machine."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import as_text, checksum
from open_wikipedia.options import Options
from open_wikipedia.progress import Progress
from open_wikipedia.sources.dump_file import open_dump
from open_wikipedia.sources.source import Origin, Part, SourceFile
from open_wikipedia.wikis.site import Header

SAMPLE = Path(__file__).with_name("la-sample.xml")
DATE_IN_NAME = re.compile(r"wiki-(20\d\d)-?([01]\d)-?([0-3]\d)")


def open_parts(code: str, paths: Sequence[Path]) -> tuple[Header, list[Part]]:
    headers: list[Header] = []
    parts: list[Part] = []
    for path in paths:
        header, spans = open_dump(path)
        header.check_is(code, str(path))
        if headers and header.database != headers[0].database:
            raise OpenWikipediaError(f"{path} is from {header.database}, but {paths[0]} is from {headers[0].database}.")
        headers.append(header)
        parts += spans
    return headers[0], parts


class LocalDump:
    def __init__(self, code: str, options: Options) -> None:
        kind, paths = ("sample", [SAMPLE]) if options.sample else ("file", sorted(set(options.dump)))
        self._opened = open_parts(code, [path.absolute() for path in paths])
        with ThreadPoolExecutor() as threads:
            digests = list(threads.map(checksum, paths))
        files = tuple(
            SourceFile(as_text(path.name), f"sha256:{digest}") for path, digest in zip(paths, digests, strict=True)
        )
        dates = ["-".join(date.groups()) for path in paths if (date := DATE_IN_NAME.search(path.name))]
        self.origin = Origin(kind, max(dates, default=None), None, files)

    def load(self, progress: Progress) -> tuple[Header, list[Part]]:
        return self._opened
