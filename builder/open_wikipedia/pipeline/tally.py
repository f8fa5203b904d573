"""The count of all that was read and all that was left out."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from open_wikipedia.dataset.manifest import many_failed
from open_wikipedia.editions.article import Article
from open_wikipedia.editions.renderer import Rendered
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.sources.source import BadSource, Page

FEW_FAILURES, PAGES_A_FAILURE = 5, 10_000


@dataclass
class Tally:
    kept: int = 0  # pages that gave rows
    left_out: Counter[str] = field(default_factory=Counter)  # the other pages, by reason
    failed_pages: list[dict[str, Any]] = field(default_factory=list)
    calls: int = 0
    calls_left_out: Counter[tuple[str, str]] = field(default_factory=Counter)  # by reason and template
    wikidata_sentences: int = 0

    @property
    def pages(self) -> int:
        return self.kept + self.left_out.total()

    @property
    def lacks_templates(self) -> bool:
        return many_failed(self.calls, sum(self.templates("failed").values()), self.wikidata_sentences, self.kept)

    def templates(self, reason: str) -> dict[str, int]:
        return {name: count for (why, name), count in self.calls_left_out.items() if why == reason}

    def add(self, other: "Tally") -> None:
        self.kept += other.kept
        self.left_out.update(other.left_out)
        self.failed_pages += other.failed_pages
        self.calls += other.calls
        self.calls_left_out.update(other.calls_left_out)
        self.wikidata_sentences += other.wikidata_sentences

    def count_calls(self, pages: list[Rendered]) -> None:
        expansions = [page.expanded for page in pages if page.expanded]
        self.calls += sum([expanded.calls for expanded in expansions])
        self.calls_left_out.update(chain.from_iterable([expanded.left_out for expanded in expansions]))
        self.wikidata_sentences += sum([page.document.lost_sentences for page in pages if page.document])

    def fail(self, page: Page | Article, reason: str, cause: str) -> None:
        self.left_out[reason] += 1
        self.failed_pages.append({"id": page.id, "title": page.title, "cause": cause})

    def check_has_text(self, code: str) -> None:
        if self.left_out["text_missing"] > max(self.pages - self.left_out["redirect"], 2) / 2:
            raise BadSource(f"Most articles in the source of {code!r} have no text. Is it a stub dump?")

    def check_few_failed(self, pages: int) -> None:
        """Of so many `pages`, a few may fail. More point to a fault that is not theirs."""
        if len(self.failed_pages) > max(FEW_FAILURES, pages // PAGES_A_FAILURE):
            examples = "; ".join(f"{page['title']!r} ({page['cause']})" for page in self.failed_pages[:FEW_FAILURES])
            raise OpenWikipediaError(f"{len(self.failed_pages)} pages failed, too many to leave out: {examples}.")
