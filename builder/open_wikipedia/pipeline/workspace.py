"""Where tasks leave their results. A result that is there is whole, so a rerun does only what is missing."""

import marshal
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import zstandard

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import replacing

LEVEL = -1  # halves text at 300 MB a second


@dataclass(frozen=True)
class Workspace:
    """Values are made of Python's built-in types, and come back as such."""

    path: Path

    def has(self, name: str) -> bool:
        return (self.path / name).exists()

    def write(self, name: str, value: Any) -> None:
        with replacing(self.path / name) as temporary:
            temporary.write_bytes(zstandard.ZstdCompressor(LEVEL, write_checksum=True).compress(marshal.dumps(value)))

    def read(self, name: str) -> Any:
        try:
            return marshal.loads(zstandard.decompress((self.path / name).read_bytes()))
        except zstandard.ZstdError as error:
            raise OpenWikipediaError(
                f"The unfinished work in {self.path} is damaged. Delete it and try again."
            ) from error

    def once(self, name: str, make: Callable[[], Any]) -> Any:
        if self.has(name):
            return self.read(name)
        self.write(name, value := make())
        return value
