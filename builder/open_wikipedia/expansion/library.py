"""The pages that an article can draw on: templates, modules and other articles."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from open_wikipedia.wikis.site import TEMPLATE, Site, Title


class Entry(NamedTuple):
    text: str
    redirect: str | None = None


class Library(Protocol):
    def exists(self, title: Title) -> bool: ...

    def get(self, title: Title) -> Entry | None: ...

    def redirect(self, title: Title) -> str | None: ...


class MappingLibrary:
    """Sources by name. A name without a namespace is a template's."""

    def __init__(self, site: Site, sources: Mapping[str, str]) -> None:
        self._entries = {
            site.title(name, TEMPLATE): Entry(text.replace("\r\n", "\n"), site.redirect_target(text))
            for name, text in sources.items()
        }

    def exists(self, title: Title) -> bool:
        return title in self._entries

    def redirect(self, title: Title) -> str | None:
        return entry.redirect if (entry := self.get(title)) else None

    def get(self, title: Title) -> Entry | None:
        return self._entries.get(title)
