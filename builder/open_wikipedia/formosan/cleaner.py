"""Clean one article: the user's decisions first, then the rules, with a log of everything."""

from collections.abc import Iterator

import regex

from open_wikipedia.formosan import log
from open_wikipedia.formosan.decisions import Decision
from open_wikipedia.formosan.draft import Change, Draft
from open_wikipedia.formosan.lexicon import Lexicon
from open_wikipedia.formosan.passages import makeup
from open_wikipedia.formosan.rules import RULES, unnumbered_sentences

CONTEXT = 60  # characters


class Cleaner:
    def __init__(self, lexicon: Lexicon, decisions: list[Decision]) -> None:
        self.lexicon = lexicon
        self._by_id = {decision.id: decision for decision in decisions if decision.id}
        self._by_text = [decision for decision in decisions if not decision.id]
        self.used: set[Decision] = set()

    def clean(self, page_id: int, page: str, text: str) -> tuple[str, list[log.Entry]]:
        def decided(stretch: str, *, restores: bool) -> bool:
            decision = self._by_id.get(log.removal_id(page, stretch)) if self._by_id else None
            self.used |= {decision} if decision else set()
            return decision is not None and decision.restores == restores

        draft = Draft(text, lambda stretch: decided(stretch, restores=True))
        for start, end in self._named(page, text, restores=True):
            draft.protect(start, end)
        for name, rule in RULES.items():
            if name == "remove_empty_parentheses":
                draft.make(log.DECIDED, [Change(*span) for span in self._named(page, text, restores=False)])
            draft.make(name, list(rule(draft, self.lexicon)))
        doubts = [
            Change(start, end, text[start:end], True, log.KEPT)
            for start, end in unnumbered_sentences(draft.view)
            if makeup(draft.view[start:end], self.lexicon).may_be_foreign
        ]
        unwanted = [doubt for doubt in doubts if decided(doubt.replacement, restores=False)]
        draft.make(log.DECIDED, [Change(doubt.start, doubt.end) for doubt in unwanted])
        doubts = [doubt for doubt in doubts if doubt not in unwanted and not draft.is_protected(doubt.start, doubt.end)]
        entries = [
            log.Entry(rule, page_id, page, start, text[start:end], replacement, doubtful, *_context(text, start, end))
            for start, end, replacement, doubtful, rule in sorted([*draft.finished(), *doubts])
        ]
        return log.apply(text, entries), entries

    def _named(self, page: str, text: str, *, restores: bool) -> list[tuple[int, int]]:
        """Where the texts stand that the user has typed out, as whole words."""
        return sorted(
            span
            for decision in self._by_text
            if decision.restores == restores
            for span in self._find(decision, page, text)
        )

    def _find(self, decision: Decision, page: str, text: str) -> Iterator[tuple[int, int]]:
        if decision.page in ("", page) and decision.text in text:
            edge = r"(?:(?<!\p{Latin})|(?!\p{Latin}))"
            for match in regex.finditer(edge + regex.escape(decision.text) + edge, text):
                self.used.add(decision)
                yield match.span()


def _context(text: str, start: int, end: int) -> tuple[str, str]:
    return text[max(start - CONTEXT, 0) : start].rpartition("\n")[2], text[end : end + CONTEXT].partition("\n")[0]
