"""One of a page's own calls: expanded within its allowance, judged, and remembered by what it read."""

import re
from enum import IntEnum, auto
from typing import NamedTuple

from open_wikipedia.errors import OverLimit
from open_wikipedia.expansion import braces, limits, wikidata
from open_wikipedia.expansion.appearance import Appearances, Shows, without_citations
from open_wikipedia.expansion.conditions import ERROR_ELEMENT
from open_wikipedia.expansion.context import Context, Notes, PageFacts
from open_wikipedia.expansion.evaluator import Evaluator
from open_wikipedia.expansion.expanded import Reason
from open_wikipedia.expansion.frame import page_frame
from open_wikipedia.expansion.memo import AS_TEXT, Memo
from open_wikipedia.expansion.notices import STARTS_A_BLOCK, WORD, Notices, given_words
from open_wikipedia.markup import tables
from open_wikipedia.markup.markers import GAP, NO_VALUE, SHOWN

STEPS_TO_START = 25  # for parsing a call and judging its output
INTRODUCES_CITATION = re.compile(r"A[^\n]{0,200}:\W*Z")


class Judging(IntEnum):
    NONE = auto()  # only the output is wanted
    IN_LINE = auto()
    ALONE = auto()  # the call has a line to itself


class Result(NamedTuple):
    output: str
    text: str  # what goes into the page, if it shows more than a mark or a box
    shows: Shows
    reason: Reason | None  # for leaving it out, or a part of it
    notes: Notes
    steps: int


def _has_error(text: str) -> bool:
    """A short citation that finds no full one says so in an error's dress, and lacks nothing."""
    return bool(ERROR_ELEMENT.search(text.replace("error harv-error", "")))


class Results:
    def __init__(self, evaluator: Evaluator) -> None:
        self._wiki = wiki = evaluator.wiki
        self._evaluator = evaluator
        self.names = self._evaluator.names
        self._appearances, self._notices = Appearances(wiki.site), Notices(wiki.site)
        self._remembered: Memo[tuple[str, Judging, int, bool], Result] = Memo(40, AS_TEXT)

    def context(self, page: PageFacts, *, thorough: bool, brief: bool) -> Context:
        return Context(self._wiki, page, self._evaluator.expand_message, thorough, brief)

    def of(self, call: str, context: Context, judging: Judging) -> Result:
        key = call, judging, context.namespace, context.is_thorough
        allowance = limits.allowance(context.spent)
        result = self._remembered.get(key) or context.remembered.get(key)
        if result is None:
            output = self._output(call, context, allowance)
            steps = allowance - context.steps + STEPS_TO_START
            result = self._judged(call, output, context, steps, judging)
            is_local = result.notes.read_page or allowance < limits.STEPS_A_CALL
            (context.remembered if is_local else self._remembered).keep(key, result, len(call) + len(result.output))
        elif result.reason == "failed" and not result.output:
            return result  # a limit that is known costs nothing
        context.spent += result.steps
        return result

    def _output(self, call: str, context: Context, allowance: int) -> str | None:
        """None if it takes too much work."""
        context.notes, context.steps, context.depth = Notes(), allowance, 0
        try:
            context.spend(len(call) // 4)
            output = self._evaluator.compile(braces.parse("\n" + call)[1:])(page_frame(context))
        except (OverLimit, RecursionError):
            return None
        return output if len(output) <= limits.LONGEST_RESULT else None

    def _judged(self, call: str, output: str | None, context: Context, steps: int, judging: Judging) -> Result:
        notes = context.notes

        def result(text: str, shows: Shows, reason: "Reason | None") -> Result:
            return Result(output or "", text, shows, reason, notes, steps)

        if output is None:
            notes.failures.clear()
            return result(GAP, Shows.MORE, "failed")
        if judging is Judging.NONE:
            return result(output, Shows.MORE, None)
        text = without_citations(output)
        has_citation, has_error = text != output, "error" in text and _has_error(text)
        shows = self._appearances.of(text)
        if has_citation and shows == Shows.BLANK and tables.edges("\n" + text):
            return result(text, shows, "citation")
        if has_citation and (shows != Shows.MORE or self._only_frames_citation(text)):
            return result(SHOWN, shows if shows == Shows.BOX else Shows.MARK, "citation")
        if notes.asked_wikidata and shows != Shows.BOX:
            is_only_an_error = has_error and shows != Shows.MORE
            if is_only_an_error or (not has_error and self._lacks_value(call, text, context)):
                return result(NO_VALUE, Shows.MORE, "failed")
        if has_error and not has_citation and shows != Shows.BOX:
            return result(text, shows if self._hides_errors(text) else Shows.MORE, "failed")
        if NO_VALUE in text and shows == Shows.MORE:
            return result(text, shows, "failed")
        if shows != Shows.MORE:
            return result(text, shows, None if shows == Shows.BLANK else "skipped")
        stands_apart = judging is Judging.ALONE or STARTS_A_BLOCK.match(text)
        if stands_apart and not notes.read_article and self._notices.is_notice(text, call):
            return result(text, Shows.BOX, "notice")
        return result(text, shows, "citation" if has_citation else None)

    def _lacks_value(self, call: str, text: str, context: Context) -> bool:
        if NO_VALUE in text or len(text) > wikidata.LONGEST_OUTPUT:
            return False
        if not wikidata.could_be_unit(shown := self._shown(text), given_words(call)):
            return False
        notes, context.assumes_values = context.notes, True
        try:
            answered = self._output(call, context, context.steps) or ""
        finally:
            answered_notes, context.notes, context.assumes_values = context.notes, notes, False
        notes.read_page |= answered_notes.read_page
        waits_for_other_value = not (text + answered).strip()  # as a #switch does
        is_longer = wikidata.says_more(self._shown(without_citations(answered)), shown)
        return answered_notes.assumed_value and (waits_for_other_value or is_longer or _has_error(answered))

    def _shown(self, output: str) -> str:
        return " ".join(self._appearances.around(output))[1:-1]

    def _only_frames_citation(self, text: str) -> bool:
        """Whether all that is left is punctuation, or a phrase that leads up to the citation."""
        texts = self._appearances.around(text)
        return len(texts) == 1 and (not WORD.search(texts[0][1:-1]) or bool(INTRODUCES_CITATION.fullmatch(texts[0])))

    def _hides_errors(self, text: str) -> bool:
        return self._appearances.of(ERROR_ELEMENT.sub(r"x\g<0>", text)) != Shows.MORE
