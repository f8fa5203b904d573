"""What a call can learn of its page and of the wiki, and the work that it has left."""

from datetime import datetime
from typing import NamedTuple

from open_wikipedia.errors import OverLimit, TemplateError
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.lua.protocol import CHARACTERS_A_STEP
from open_wikipedia.markup.markers import GAP
from open_wikipedia.wikis.site import ARTICLE, Title


class PageFacts(NamedTuple):
    title: str = ""  # with its namespace
    id: int = 0
    timestamp: str = ""
    namespace: int = ARTICLE


class Context:
    def __init__(self, wiki: Wiki, page: PageFacts) -> None:
        self.wiki = wiki
        self.site = wiki.site
        self.namespace = page.namespace
        self._page = page
        self.failures: list[str] = []
        self.asked_wikidata = False
        self.steps = 0  # left for the current call of the article's

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OverLimit

    def fail(self, name: str) -> str:
        self.failures.append(name[:100])
        return GAP

    def is_word(self, word: str, text: str) -> bool:
        return self.wiki.is_word(word, text)

    def current_title(self) -> Title:
        return Title(self.namespace, self._page.title.partition(":")[2] if self.namespace else self._page.title)

    def current_id(self) -> int:
        return self._page.id

    def edited(self) -> datetime:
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
        return entry.text if entry else None

    def redirect(self, title: Title) -> str | None:
        self.spend(10)
        return self.wiki.library.redirect(title) if self.wiki.library else None

    def ask_wikidata(self) -> None:
        self.asked_wikidata = True
