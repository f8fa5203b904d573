"""Clean one article: the user's decisions first, then the rules, with a log of everything."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import regex

from open_wikipedia.editions.article import Article
from open_wikipedia.formosan import citations, debris, glosses, log, passages
from open_wikipedia.formosan.decisions import REMOVE, RESTORE, Decision
from open_wikipedia.formosan.draft import Change, Draft
from open_wikipedia.formosan.editing import Shift, edit
from open_wikipedia.formosan.outline import Line, blocks_of, outline
from open_wikipedia.formosan.survey import Learnt
from open_wikipedia.markup.document import Block

CONTEXT = 60  # characters
Rule = Callable[[Draft, Learnt], Iterator[Change]]

# By the names of their logs, in the order in which they run. The second group tidies what the others left.
RULES: dict[str, Rule] = {
    "encoding_detection": debris.encoding_detection,
    "link_removal": citations.link_removal,
    "remove_markup": debris.remove_markup,
    "citation_marker_removal": citations.citation_marker_removal,
    "citations_remove": citations.citations_remove,
    "remove_Annotations": glosses.remove_annotations,
    "remove_character_strings": glosses.remove_character_strings,
    "remove_large_blocks": passages.remove_large_blocks,
}
TIDYING: dict[str, Rule] = {
    "remove_possible_citations": citations.remove_possible_citations,
    "remove_empty_parentheses": debris.remove_empty_parentheses,
    "remove_orphan_headings": citations.remove_orphan_headings,
}


class Cleaned(NamedTuple):
    blocks: list[Block]
    lines: Iterator[Line]  # in the cleaned text
    entries: list[log.Entry]
    overruled: list[log.Entry]  # what a rule would have removed
    used: set[Decision]


class Cleaner:
    def __init__(self, learnt: Learnt, decisions: tuple[Decision, ...] = (), *, drops_mixed: bool = False) -> None:
        self._learnt = learnt
        self._by_id = {decision.id: decision for decision in decisions if decision.id and decision.verdict}
        self._by_text = [decision for decision in decisions if decision.verdict and not decision.id]
        self._rules = RULES | ({"remove_mixed_sentences": passages.remove_mixed_sentences} if drops_mixed else {})

    def clean(self, article: Article) -> Cleaned:
        text, lines, used = article.text, outline(article), set[Decision]()
        draft = self._draft(article, lines, self._by_text, used)
        # The rules, or the text around it, have changed since such a removal was reviewed. Its text still counts.
        restored = (decision for decision in self._by_id.values() if decision.verdict == RESTORE)
        if outdated := [decision for decision in restored if decision.page == article.title and decision not in used]:
            draft = self._draft(article, lines, self._by_text + outdated, used)
        blocks, changes = edit(text, blocks_of(article), draft.changes)
        doubts = [Change(start, end, text[start:end], True, log.KEPT) for start, end in draft.doubts]
        return Cleaned(
            blocks,
            _shifted(lines, changes),
            _entries(article, sorted(changes + doubts)),
            _entries(article, draft.restored),
            used,
        )

    def _draft(self, article: Article, lines: list[Line], by_text: list[Decision], used: set[Decision]) -> Draft:
        text = article.text

        def is_decided(stretch: str, verdict: str) -> bool:
            decision = self._by_id.get(log.removal_id(article.title, stretch)) if self._by_id else None
            used.update([decision] if decision else [])
            return decision is not None and decision.verdict == verdict

        named = {decision: spans for decision in by_text if (spans := _places(decision, article))}
        used.update(named)
        draft = Draft(text, lines, lambda stretch: is_decided(stretch, RESTORE))
        for span in (span for decision, spans in named.items() if decision.verdict == RESTORE for span in spans):
            draft.protect(*span)
        for name, rule in self._rules.items():
            draft.make(name, list(rule(draft, self._learnt)))
        unwanted = [span for decision, spans in named.items() if decision.verdict == REMOVE for span in spans]
        unwanted += [(start, end) for start, end in draft.doubts if is_decided(text[start:end], REMOVE)]
        draft.make(log.DECIDED, [Change(*span) for span in sorted(unwanted)])
        for name, rule in TIDYING.items():
            draft.make(name, list(rule(draft, self._learnt)))
        draft.doubts = [span for span in draft.doubts if draft.has_text(*span) and not draft.is_protected(*span)]
        return draft


def _shifted(lines: list[Line], changes: list[Change]) -> Iterator[Line]:
    shift = Shift(changes)
    for line in lines:
        yield line._replace(start=shift(line.start), end=shift(line.end))


def _places(decision: Decision, article: Article) -> list[tuple[int, int]]:
    """Where a decision's text stands, as whole words."""
    if decision.page not in ("", article.title) or not decision.text or decision.text not in article.text:
        return []
    edge = r"(?:(?<!\p{Latin})|(?!\p{Latin}))"
    return [match.span() for match in regex.finditer(edge + regex.escape(decision.text) + edge, article.text)]


def _entries(article: Article, changes: list[Change]) -> list[log.Entry]:
    text, page, entries = article.text, (article.id, article.title), []
    for start, end, replacement, doubtful, rule in changes:
        removed, number = text[start:end], log.removal_id(article.title, text[start:end])
        before = text[max(start - CONTEXT, 0) : start].rpartition("\n")[2]
        after = text[end : end + CONTEXT].partition("\n")[0]
        entries.append(log.Entry(number, rule, *page, start, removed, replacement, doubtful, before, after))
    return entries
