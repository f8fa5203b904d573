"""Where tasks leave their results. A result that is there is whole, so a rerun does only what is missing."""

import marshal
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import zstandard

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import replacing
from open_wikipedia.sources.source import Page

# Zstandard's levels: one halves text at a tenth of a build's time, and the other only adds a checksum.
HALVED, AS_IS = -1, -5000
LARGE_SOURCE = 1 << 30  # bytes; below this, disk space is not worth the time


@dataclass(frozen=True)
class Workspace:
    """Values are made of Python's built-in types, and come back as such."""

    path: Path
    level: int = AS_IS

    def for_source(self, size: int) -> "Workspace":
        return Workspace(self.path, HALVED if size > LARGE_SOURCE else AS_IS)

    def has(self, name: str) -> bool:
        return (self.path / name).exists()

    def write(self, name: str, value: Any) -> None:
        compressor = zstandard.ZstdCompressor(self.level, write_checksum=True)
        with replacing(self.path / name) as temporary:
            temporary.write_bytes(compressor.compress(marshal.dumps(value)))

    def read(self, name: str) -> Any:
        try:
            return marshal.loads(zstandard.decompress((self.path / name).read_bytes()))
        except zstandard.ZstdError as error:
            raise OpenWikipediaError(
                f"The unfinished work in {self.path} is damaged. Delete it and try again."
            ) from error

    def read_pages(self, batch: str) -> list[Page]:
        return list(map(Page._make, self.read(batch)))

    def once(self, name: str, make: Callable[[], Any]) -> Any:
        if self.has(name):
            return self.read(name)
        self.write(name, value := make())
        return value
