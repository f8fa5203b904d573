"""What every source gives: where it came from, a header, and parts that workers can read side by side."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.progress import Progress
from open_wikipedia.tuples import maker
from open_wikipedia.wikis.site import Header, Title

USER, DRAFT, TOPIC = 2, 118, 2600

# Gives page ids, each with what the wiki has recorded of that page. It is called in a worker.
Properties = Callable[[], Iterable[tuple[int, dict[str, str]]]]


class BadSource(OpenWikipediaError):
    """The source itself is at fault, so that trying it again would fail again."""


class Page(NamedTuple):
    id: int
    namespace: int
    title: str
    text: bytes | None  # in UTF-8, which is stored as it is and decoded once; None if it is hidden
    revision: int
    timestamp: str
    redirect: str | None
    model: str


new_page = maker(Page)


def is_drawn_on(namespace: int, model: str = "wikitext") -> bool:
    """Whether an article may read such a page. Talk, user and draft pages are many, and no article does."""
    return namespace % 2 == 0 and (namespace not in (USER, DRAFT, TOPIC) or model == "json")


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
    partial: str | None = None  # which pages it holds, if not all


class Source(ABC):
    origin: Origin
    properties: Properties | None = None  # to be called once it is loaded
    newest = ""  # the wiki's latest edit, if that may be later than those of the source's pages

    @abstractmethod
    def load(self, progress: Progress) -> tuple[Header, list[Part]]: ...

    def arriving(self) -> tuple[Header, list[Part]] | None:
        """Like `load`, but nothing is downloaded until it is read. None if the source is no download."""
        return None

    def extend(self, titles: Iterable[Title]) -> bool:
        """Fetch these pages too, if the source holds only some. Whether any came."""
        return False

    def free(self) -> None:  # noqa: B027
        """Delete what was downloaded for one build only."""
