"""One file into the cache: resumed where it stopped, and checked before it takes its name."""

import hashlib
import re
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import checksum, locked
from open_wikipedia.progress import Advance, Progress, log
from open_wikipedia.retry import PassingFault, retrying
from open_wikipedia.sources.web import head, new_session, request, without_password

CONNECTIONS = 3  # what Wikimedia allows one address
CHUNK = 1 << 16
RANGE_START = re.compile(r"bytes (\d+)-")
connections = threading.BoundedSemaphore(CONNECTIONS)


class WrongChecksum(OpenWikipediaError):
    pass


def _read(file: BinaryIO) -> Iterator[bytes]:
    return iter(lambda: file.read(4 * CHUNK), b"")


@dataclass(frozen=True)
class Download:
    url: str
    path: Path
    checksum: str
    contact: str | None

    @property
    def _partial(self) -> Path:
        return self.path.with_name(self.path.name + ".partial")

    def is_done(self) -> bool:
        """Whether the cache holds the file, undamaged."""
        algorithm, _, digest = self.checksum.partition(":")
        return self.path.exists() and checksum(self.path, algorithm) == digest

    def size(self) -> int:
        """The file's size on the server, or 0 if it does not say."""
        with connections:
            reply = head(new_session(self.contact), self.url)
        return int(reply.headers.get("Content-Length", 0)) if reply.ok else 0

    def fetch(self) -> Iterator[int]:
        """Complete the file, yielding the size of each piece. What an earlier run left may be at fault, once."""
        resumed = self._partial.exists()
        try:
            yield from map(len, self.chunks())
        except WrongChecksum:
            if not resumed:
                raise
            log.warning("The part of %s that was in the cache is damaged. Starting it again.", self.path.name)
            yield from map(len, self.chunks())

    def chunks(self) -> Iterator[bytes]:
        """The file's bytes from the start, as they arrive. The checksum is judged after the last."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.is_done():
            with locked(self.path.with_name(self.path.name + ".lock"), f"another download of {self.path.name}"):
                if not self.is_done():
                    yield from self._arriving()
                    return
        with self.path.open("rb") as cached:
            yield from _read(cached)

    def _arriving(self) -> Iterator[bytes]:
        algorithm, _, expected = self.checksum.partition(":")
        digest = hashlib.new(algorithm)
        with self._partial.open("a+b") as file:
            file.seek(0)
            for chunk in chain(_read(file), self._rest(file)):
                digest.update(chunk)
                yield chunk
        if digest.hexdigest() != expected:
            self._partial.unlink()
            raise WrongChecksum(f"{without_password(self.url)} does not have the {algorithm} checksum listed for it.")
        self._partial.replace(self.path)

    def _rest(self, file: BinaryIO) -> Iterator[bytes]:
        """Append what the file lacks. A try that got further than the last counts as the first."""
        finished = False
        while not finished:
            for attempt in retrying():
                with attempt:
                    start = file.tell()
                    try:
                        for chunk in self._from(start):
                            file.write(chunk)
                            file.flush()
                            yield chunk
                        finished = True
                    except PassingFault:
                        if file.tell() == start:
                            raise

    def _from(self, start: int) -> Iterator[bytes]:
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={start}-"} if start else {})
        session = new_session(self.contact)
        with connections, request(session, self.url, headers=headers, stream=True, allow=(416,)) as reply:
            if not reply.ok:
                return  # there is nothing after `start`
            sent_from = RANGE_START.match(reply.headers.get("Content-Range", ""))
            known = start - (int(sent_from[1]) if sent_from else 0)  # a server may ignore the range
            if known < 0:
                raise OpenWikipediaError(
                    f"{without_password(self.url)} answered with another range than was asked for."
                )
            for chunk in reply.iter_content(CHUNK):
                if len(chunk) > known:
                    yield chunk[known:]
                known = max(known - len(chunk), 0)


def fetch_all(downloads: list[Download], progress: Progress) -> None:
    """Side by side. When one fails, the others stop."""
    abandoned = threading.Event()

    def fetch(download: Download, advance: Advance) -> None:
        for size in () if abandoned.is_set() else download.fetch():
            if abandoned.is_set():
                break
            advance(size)

    with ThreadPoolExecutor(CONNECTIONS) as threads:
        done = threads.map(Download.is_done, downloads)
        wanted = [download for download, is_done in zip(downloads, done, strict=True) if not is_done]
        if not wanted:
            return
        with progress("downloading", sum(threads.map(Download.size, wanted))) as advance:
            try:
                for future in as_completed([threads.submit(fetch, download, advance) for download in wanted]):
                    future.result()
            finally:
                abandoned.set()
