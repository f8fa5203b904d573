"""What every source gives: where it came from, a header, and parts that workers can read side by side."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from open_wikipedia.progress import Progress
from open_wikipedia.wikis.site import Header


class Page(NamedTuple):
    id: int
    namespace: int
    title: str
    text: bytes | None  # in UTF-8, which is stored as it is and decoded once; None if it is hidden
    revision: int
    timestamp: str
    redirect: str | None
    model: str


class Part(Protocol):
    @property
    def size(self) -> int: ...

    def pages(self) -> Iterator[Page]: ...


@dataclass(frozen=True)
class SourceFile:
    name: str
    checksum: str  # such as "sha256:..."


@dataclass(frozen=True)
class Origin:
    """Goes into the manifest. The checksums stand for the content."""

    kind: str  # "file", "sample", "export", "legacy dump" or "api"
    date: str | None
    url: str | None
    files: tuple[SourceFile, ...]


class Source(Protocol):
    @property
    def origin(self) -> Origin: ...

    def load(self, progress: Progress) -> tuple[Header, list[Part]]: ...
