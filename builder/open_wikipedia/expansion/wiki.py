"""What stays the same from page to page: the wiki's pages, and its definitions, each parsed once."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from open_wikipedia.expansion.braces import Nodes, parse
from open_wikipedia.expansion.library import Library
from open_wikipedia.expansion.limits import Runaways
from open_wikipedia.expansion.memo import AS_CODE, Memo
from open_wikipedia.markup.extension_tags import strip_tags
from open_wikipedia.markup.markers import without_reserved
from open_wikipedia.wikis.site import TEMPLATE, Site, Title, is_case_sensitive

if TYPE_CHECKING:
    from open_wikipedia.lua.engine import Engine

MOST_REDIRECTS = 2


@dataclass
class Definition:
    title: Title  # after redirects
    source: str  # as it is transcluded

    @cached_property
    def nodes(self) -> Nodes:
        return parse(self.source)


class Wiki:
    """Without a `library`, templates and modules are dropped. `snapshot` is the moment that counts as now."""

    def __init__(self, site: Site, library: Library | None, snapshot: datetime | None) -> None:
        self.site = site
        self.library = library
        self.snapshot = snapshot
        self.template_title = lru_cache(50_000)(lambda name: site.title(name, TEMPLATE))
        self.exists = lru_cache(50_000)(lambda title: library is not None and library.exists(title))
        self.runaways = Runaways()
        self._definitions: Memo[Title, Definition | None] = Memo(40, AS_CODE)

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
        if title in self._definitions:
            return self._definitions.get(title)
        if not (found := self.source(title)):
            return self._definitions.keep(title, None, 0)
        source = strip_tags(found[1], transcluded=True)
        return self._definitions.keep(title, Definition(found[0], source), len(source))

    @cached_property
    def lua(self) -> "Engine":
        from open_wikipedia.lua.engine import Engine  # many wikis never need it

        return Engine(self.site)
