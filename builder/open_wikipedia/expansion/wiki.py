"""What stays the same from page to page: what names mean, and definitions, each parsed once."""

from datetime import datetime
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from open_wikipedia.expansion.braces import Nodes, parse
from open_wikipedia.expansion.library import Library
from open_wikipedia.markup.extension_tags import strip_tags
from open_wikipedia.markup.markers import without_reserved
from open_wikipedia.wikis.site import TEMPLATE, Site, Title, is_case_sensitive

if TYPE_CHECKING:
    from open_wikipedia.lua.engine import Engine

MOST_REDIRECTS = 2
CACHED_SOURCE = 6_000_000  # characters; their trees take about fifteen times as many bytes


class Definition(NamedTuple):
    title: Title
    nodes: Nodes


class MagicWords:
    """Finds which of some magic words a name is, in any of its local spellings."""

    def __init__(self, site: Site, spellings: dict[str, str]) -> None:
        """`spellings` maps each word to what must precede it."""
        self._exact: dict[str, str] = {}
        self._any_case: dict[str, str] = {}
        for word, prefix in spellings.items():
            for spelling in site.language.magic_words.get(word, ()):
                spelling = prefix + spelling.rstrip(":：")
                if is_case_sensitive(word):
                    self._exact[spelling] = word
                else:
                    self._any_case[spelling.lower()] = word

    def find(self, name: str) -> str | None:
        return self._exact.get(name) or self._any_case.get(name.lower())


class Wiki:
    """Without a `library`, templates and modules are dropped. `snapshot` is the moment that counts as now."""

    def __init__(self, site: Site, library: Library | None, snapshot: datetime | None) -> None:
        self.site = site
        self.library = library
        self.snapshot = snapshot
        self.template_title = lru_cache(50_000)(lambda name: site.title(name, TEMPLATE))
        self.exists = lru_cache(50_000)(lambda title: library is not None and library.exists(title))
        self._definitions: dict[Title, Definition | None] = {}
        self._cached_source = 0

    def is_word(self, word: str, text: str) -> bool:
        spellings = self.site.magic_words(word)
        return text in spellings if is_case_sensitive(word) else text.lower() in map(str.lower, spellings)

    def template_name(self, title: Title) -> str:
        return title.name if title.namespace == TEMPLATE else self.site.full_name(title)

    def source(self, title: Title) -> tuple[Title, str] | None:
        """The title and the text of the page that `title` leads to."""
        for _ in range(MOST_REDIRECTS + 1):
            entry = self.library.get(title) if self.library else None
            if entry is None:
                break
            if entry.redirect is None:
                return title, without_reserved(entry.text)
            title = self.site.title(entry.redirect) or title
        return None

    def definition(self, title: Title) -> Definition | None:
        if title not in self._definitions:
            if self._cached_source > CACHED_SOURCE:
                self._definitions.clear()
                self._cached_source = 0
            found = self.source(title)
            self._cached_source += 100 + (len(found[1]) if found else 0)
            self._definitions[title] = found and Definition(found[0], parse(strip_tags(found[1], transcluded=True)))
        return self._definitions[title]

    @cached_property
    def lua(self) -> "Engine":
        from open_wikipedia.lua.engine import Engine

        return Engine(self)
