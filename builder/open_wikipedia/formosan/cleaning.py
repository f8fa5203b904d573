"""The cleaning stage. It learns from the whole wiki, so all articles are rendered before any is cleaned."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from open_wikipedia.editions.article import Article
from open_wikipedia.editions.plain_text import write_text
from open_wikipedia.editions.renderer import Rendered
from open_wikipedia.editions.sections import split_sections
from open_wikipedia.formosan.cleaner import Cleaner
from open_wikipedia.formosan.decisions import REVIEW, Decision, decisions_in_force, review
from open_wikipedia.formosan.log import Entry, log_files
from open_wikipedia.formosan.outline import Line, outline
from open_wikipedia.formosan.survey import Learnt, Survey
from open_wikipedia.markup.document import Block
from open_wikipedia.options import Options
from open_wikipedia.progress import log


class Note(NamedTuple):
    """What was done to one article."""

    entries: list[Entry]
    overruled: list[Entry]
    used_decisions: set[Decision]
    outcome: Any  # of `Cleaning.outcome`


@dataclass(frozen=True)
class Cleaning:
    code: str
    decisions: tuple[Decision, ...]
    drops_mixed: bool

    @classmethod
    def chosen(cls, code: str, options: Options, logs: Path | None, **more: Any) -> Self:
        """`logs` is the folder of an earlier run's logs, whose review holds the decisions made so far."""
        return cls(code, decisions_in_force(code, logs, options.decisions), options.mixed == "drop", **more)

    @property
    def options(self) -> dict[str, Any]:
        content = json.dumps(sorted((decision.verdict, decision.subject, decision.note) for decision in self.decisions))
        decisions = {"decisions": f"sha256:{hashlib.sha256(content.encode()).hexdigest()}"} if self.decisions else {}
        return {"keep_foreign": False} | ({"mixed": "drop"} if self.drops_mixed else {}) | decisions

    def survey(self, articles: list[Article]) -> Survey:
        survey = Survey()
        for article in articles:
            survey.count(article.text, outline(article))
        return survey

    def learn(self, surveys: Iterable[Survey]) -> Learnt:
        whole = Survey()
        for survey in surveys:
            whole.add(survey)
        return whole.learnt(self.code)

    def apply(self, learnt: Learnt, articles: list[Article]) -> tuple[list[Article], list[Any]]:
        cleaner, results, notes = Cleaner(learnt, self.decisions, drops_mixed=self.drops_mixed), [], []
        for article in articles:
            cleaned = cleaner.clean(article)
            results.append(result := article._replace(rendered=_rewritten(article.rendered, cleaned.blocks)))
            outcome = self.outcome(learnt, result, cleaned.lines, cleaned.entries)
            notes.append(Note(cleaned.entries, cleaned.overruled, cleaned.used, outcome))
        return results, notes

    def outcome(self, learnt: Learnt, article: Article, lines: Iterable[Line], entries: list[Entry]) -> Any:
        """What else is made of a cleaned article, in the worker that has it."""

    def finish(self, notes: list[Note]) -> dict[str, tuple[bytes, int]]:
        used = {decision.subject for note in notes for decision in note.used_decisions}
        for decision in self.decisions:
            if decision.verdict and decision.subject not in used:
                log.warning("%s: this decision matches nothing in %s.", decision.place, self.code)
        entries = [entry for note in notes for entry in note.entries]
        overruled = [entry for note in notes for entry in note.overruled]
        return log_files(entries) | {REVIEW: review(self.code, self.decisions, entries + overruled)}


def _rewritten(rendered: Rendered, blocks: list[Block]) -> Rendered:
    """Sections, links and passages are all read from the cleaned blocks, so they agree with the text."""
    assert rendered.document
    text = write_text(blocks)
    kinds = {section.anchor: section.kind for section in rendered.sections}
    sections = [new._replace(kind=kinds.get(new.anchor, "body")) for new in split_sections(blocks)] if kinds else []
    document = rendered.document._replace(blocks=blocks)
    return rendered._replace(text=text, plain=text, document=document, sections=sections)
