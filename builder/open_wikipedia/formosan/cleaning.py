"""The cleaning stage. It needs the whole wiki's word counts, so all articles are rendered before any is cleaned."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from open_wikipedia.editions.article import Article
from open_wikipedia.files import checksum
from open_wikipedia.formosan.cleaner import Cleaner
from open_wikipedia.formosan.decisions import Decision, read_decisions
from open_wikipedia.formosan.lexicon import Lexicon, count_words
from open_wikipedia.formosan.log import Entry, log_files
from open_wikipedia.options import Options
from open_wikipedia.progress import log


class Note(NamedTuple):
    """What was done to one article."""

    page_id: int
    entries: list[Entry]
    used_decisions: list[str]  # their places


@dataclass
class Learnt:
    code: str
    word_counts: dict[str, int]

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.code, self.word_counts)


@dataclass(frozen=True)
class Cleaning:
    code: str
    decisions: tuple[Decision, ...]
    decisions_checksum: str | None

    @classmethod
    def chosen(cls, code: str, options: Options) -> Self:
        if not options.decisions:
            return cls(code, (), None)
        own = tuple(decision for decision in read_decisions(options.decisions) if decision.code in (None, code))
        return cls(code, own, f"sha256:{checksum(options.decisions)}")

    @property
    def options(self) -> dict[str, Any]:
        return {"keep_foreign": False} | ({"decisions": self.decisions_checksum} if self.decisions_checksum else {})

    def survey(self, articles: list[Article]) -> dict[str, int]:
        return count_words(article.text for article in articles)

    def learn(self, surveys: Iterable[dict[str, int]]) -> Learnt:
        counts: Counter[str] = Counter()
        for survey in surveys:
            counts.update(survey)
        return Learnt(self.code, dict(sorted(counts.items())))

    def apply(self, learnt: Learnt, articles: list[Article]) -> tuple[list[Article], list[Any]]:
        cleaner, cleaned, notes = Cleaner(learnt.lexicon, list(self.decisions)), [], []
        for article in articles:
            cleaner.used.clear()
            text, entries = cleaner.clean(article.id, article.title, article.text)
            cleaned.append(article._replace(rendered=article.rendered._replace(text=text)))
            notes.append(Note(article.id, entries, [decision.place for decision in cleaner.used]))
        return cleaned, notes

    def finish(self, notes: list[Note]) -> dict[str, tuple[bytes, int]]:
        used = {place for note in notes for place in note.used_decisions}
        for decision in self.decisions:
            if decision.place not in used:
                log.warning("%s: this decision matches nothing in %s.", decision.place, self.code)
        return log_files(self.code, [entry for note in notes for entry in note.entries])
