"""A dump file, cut into spans that are read independently. A page belongs to the span in which it starts."""

import gzip
import lzma
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import tee
from pathlib import Path

import zstandard

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.sources import bzip2
from open_wikipedia.sources.export_xml import ExportError, read_header, read_pages
from open_wikipedia.sources.source import BadSource, Page
from open_wikipedia.wikis.site import Header

SIGNATURES = {
    b"BZh": "bzip2",
    b"\x1f\x8b": "gzip",
    b"\xfd7zXZ": "xz",
    b"\x28\xb5\x2f\xfd": "zstd",
    b"\x50\x2a\x4d\x18": "zstd",  # as pzstd writes it
    b"PK\x03\x04": "zip",
    b"7z\xbc\xaf": "7z",
}
LONGEST_WINDOW = 1 << 31  # of `zstd --long=31`
CHUNK = 1 << 18
PAGE, END = b"<page>", b"</mediawiki>"
# A span costs one more block to decode, so spans are no smaller than it takes to keep the workers even.
SPANS, SMALLEST_SPAN, LARGEST_SPAN = 8, 1 << 20, 1 << 24
LONGEST_HEADER = 1 << 20


def _open_zstd(path: Path, mode: str) -> zstandard.ZstdDecompressionReader:
    decompressor = zstandard.ZstdDecompressor(max_window_size=LONGEST_WINDOW)
    return decompressor.stream_reader(path.open(mode), read_across_frames=True)


STREAM_OPENERS = {"gzip": gzip.open, "xz": lzma.open, "zstd": _open_zstd}


@contextmanager
def naming_errors(name: object) -> Iterator[None]:
    try:
        yield
    except EOFError as error:
        raise BadSource(f"{name} cannot be read: it is cut short.") from error
    except (gzip.BadGzipFile, zlib.error, lzma.LZMAError, zstandard.ZstdError) as error:
        raise BadSource(f"{name} cannot be read: it is corrupt ({error}).") from error
    except (ExportError, bzip2.Bzip2Error) as error:
        raise BadSource(f"{name} cannot be read: {error}.") from error
    except OSError as error:
        raise OpenWikipediaError(f"{name} cannot be read: {error.strerror or error}.") from error


@dataclass(frozen=True)
class Span:
    path: Path
    name: str  # by which the user knows the file
    compression: str | None
    start: int
    end: int
    opening: bytes | None = None  # the XML before the first page; None if the span is the whole file

    @property
    def size(self) -> int:
        return self.end - self.start

    def pages(self) -> Iterator[Page]:
        with naming_errors(self.name):
            yield from read_pages(self.xml())

    def xml(self) -> Iterator[bytes]:
        if self.opening is None:
            yield from (chunk for _, chunk in self._chunks())
        else:
            yield self.opening
            yield from _own_pages((chunk, offset < self.end) for offset, chunk in self._chunks())

    def _chunks(self) -> Iterator[tuple[int, bytes]]:
        """The XML from the span's start to the file's end, each piece with its offset in the file."""
        with STREAM_OPENERS.get(self.compression or "", open)(self.path, "rb") as file:  # type: ignore[operator]
            offset = file.seek(self.start)
            if self.compression == "bzip2":
                yield from bzip2.decode(iter(partial(file.read, CHUNK), b""), offset)
            else:
                while chunk := file.read(min(self.end - offset, CHUNK) if offset < self.end else CHUNK):
                    yield offset, chunk
                    offset += len(chunk)


def _own_pages(chunks: Iterable[tuple[bytes, bool]]) -> Iterator[bytes]:
    """From the first page that starts in the span to the first that does not. `<` is always escaped in text."""
    started = False
    data, own = b"", 0  # `own` bytes of `data` are the span's
    for chunk, is_own in chunks:
        data += chunk
        own += len(chunk) if is_own else 0
        if not started and 0 <= (first := data.find(PAGE)) < own:
            started, data, own = True, data[first:], own - first
        if started and (foreign := data.find(PAGE, own)) >= 0:
            yield data[:foreign] + END
            return
        settled = max(len(data) - len(PAGE), 0)
        if started:
            yield data[:settled]
        elif settled >= own and not is_own:
            break
        data, own = data[settled:], max(own - settled, 0)
    yield data if started else END


def open_dump(path: Path, name: str) -> tuple[Header, list[Span]]:
    with naming_errors(name):
        with path.open("rb") as file:
            signature, size = file.read(8), file.seek(0, 2)
        if not size:
            raise ExportError("it is empty")
        compression = next((kind for start, kind in SIGNATURES.items() if signature.startswith(start)), None)
        if compression in ("zip", "7z"):
            raise ExportError(f"it is a {compression} archive; unpack it first")
        whole = Span(path, name, compression, 0, size)
        for_header, for_opening = tee(whole.xml())
        header = read_header(for_header)
        step = min(max(size // SPANS + 1, SMALLEST_SPAN), LARGEST_SPAN)
        opening = _opening(for_opening) if size > step and compression not in STREAM_OPENERS else None
    if opening is None:
        return header, [whole]
    return header, [Span(path, name, compression, at, min(at + step, size), opening) for at in range(0, size, step)]


def _opening(xml: Iterable[bytes]) -> bytes | None:
    """None if pages cannot be found by their bytes, as in UTF-16."""
    data = b""
    for chunk in xml:
        data += chunk
        if PAGE in data or len(data) > LONGEST_HEADER:
            break
    return data[: data.index(PAGE)] if PAGE in data else None
