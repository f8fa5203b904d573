"""What a call can learn of its page and of the wiki, and the work that it has left."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from open_wikipedia.errors import OverLimit, TemplateError
from open_wikipedia.expansion import limits
from open_wikipedia.expansion.contracts import contract_of
from open_wikipedia.expansion.memo import AS_TEXT, Memo
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.lua.protocol import CHARACTERS_A_STEP
from open_wikipedia.markup.markers import GAP
from open_wikipedia.wikis.site import ARTICLE, Title


class PageFacts(NamedTuple):
    title: str = ""  # with its namespace
    id: int = 0
    timestamp: str = ""
    namespace: int = ARTICLE


ANY_ARTICLE = PageFacts("Any article")


@dataclass(slots=True)
class Notes:
    """What one of the page's own calls did, besides giving its text."""

    failures: list[str] = field(default_factory=list)
    read_page: bool = False  # so its result holds for no other page
    read_article: bool = False
    asked_wikidata: bool = False
    assumed_value: bool = False
    has_culprit: bool = False  # for running into the limit
    descriptions: list[tuple[str, bool]] = field(default_factory=list)  # each with whether it defers to an earlier one
    coordinates: list[tuple[float, float]] = field(default_factory=list)
    footnotes: list[str] = field(default_factory=list)


class Context:
    def __init__(
        self,
        wiki: Wiki,
        page: PageFacts,
        expand: Callable[["Context", str], str],
        thorough: bool = False,
        brief: bool = False,
    ) -> None:
        self.wiki = wiki
        self.site = wiki.site
        self.namespace = page.namespace
        self._page = page
        self._expand = expand
        self.notes = Notes()
        self.steps = 0  # left for the current one of the page's own calls
        self.spent = 0  # by the page's earlier calls
        self.depth = 0
        self.is_thorough = thorough
        self.is_brief = brief  # modules may give less than they would, if the text stays the same
        self.assumes_values = False  # as if Wikidata answered
        self.remembered: Memo[Any, Any] = Memo(20, AS_TEXT)  # the results that hold for this page only
        self._interrupted: list[tuple[Notes, int, int, PageFacts]] = []

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OverLimit

    def fail(self, name: str) -> str:
        self.notes.failures.append(name[:100])
        return GAP

    def is_word(self, word: str, text: str) -> bool:
        return self.wiki.is_word(word, text)

    def expand_message(self, wikitext: str) -> str:
        return self._expand(self, wikitext)

    def read_page(self) -> None:
        self.notes.read_page = True

    def current_title(self) -> Title:
        self.read_page()
        return Title(self.namespace, self._page.title.partition(":")[2] if self.namespace else self._page.title)

    def current_id(self) -> int:
        self.read_page()
        return self._page.id

    def edited(self) -> datetime:
        self.read_page()
        return datetime.fromisoformat(self._page.timestamp) if self._page.timestamp else self.now()

    def now(self) -> datetime:
        if self.wiki.snapshot is None:
            raise TemplateError("no snapshot date")
        return self.wiki.snapshot

    def exists(self, title: Title) -> bool:
        self.spend(10)
        return self.wiki.exists(title)

    def content(self, title: Title) -> str | None:
        entry = self.wiki.library.get(title) if self.wiki.library else None
        self.spend(50 + (len(entry.text) // CHARACTERS_A_STEP if entry else 0))
        self.notes.read_article |= bool(entry) and title.namespace == ARTICLE
        return entry.text if entry else None

    def module(self, title: Title) -> str | None:
        found = self.wiki.source(title)
        return contract_of(self.wiki, title).get("instead", found[1]) if found else None

    def assumed_data(self, title: Title) -> object:
        return contract_of(self.wiki, title).get("data") if self.is_brief else None

    def redirect(self, title: Title) -> str | None:
        self.spend(10)
        return self.wiki.library.redirect(title) if self.wiki.library else None

    def ask_wikidata(self) -> None:
        self.notes.asked_wikidata = True

    def add_footnote(self, expand: Callable[[], str]) -> None:
        """What happens in a footnote has no bearing on the text."""
        notes, self.notes = self.notes, Notes()
        try:
            notes.footnotes += [expand(), *self.notes.footnotes]
        finally:
            notes.read_page |= self.notes.read_page
            self.notes = notes

    def start_data(self, title: Title | None) -> None:
        self._interrupted.append((self.notes, self.steps, self.depth, self._page))
        self.notes, self.steps, self.depth = Notes(), limits.STEPS_A_CALL, 0
        is_alike = (
            title and self.is_brief and self.namespace == ARTICLE and "any_title" in contract_of(self.wiki, title)
        )
        self._page = ANY_ARTICLE if is_alike else self._interrupted[0][-1]

    def end_data(self) -> bool:
        read_page = self.notes.read_page and self._page is not ANY_ARTICLE
        self.notes, self.steps, self.depth, self._page = self._interrupted.pop()
        return read_page
