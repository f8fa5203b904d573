"""An article's own calls: expand those that can reach running text, and count the others."""

from typing import NamedTuple

from open_wikipedia.expansion import braces, limits, names
from open_wikipedia.expansion.appearance import Shows
from open_wikipedia.expansion.calls import CALLS
from open_wikipedia.expansion.context import Context, Notes, PageFacts
from open_wikipedia.expansion.evaluator import LINE_STARTS, Evaluator, Function
from open_wikipedia.expansion.expanded import Expanded, Made, Reason
from open_wikipedia.expansion.memo import AS_TEXT, Memo
from open_wikipedia.expansion.places import ALONE, BETWEEN_BLOCKS, Place, following_texts, place_between, stand_in
from open_wikipedia.expansion.proofs import Proof
from open_wikipedia.expansion.results import Judging, Result, Results
from open_wikipedia.expansion.shortcuts import Shortcuts
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup.extension_tags import strip_tags
from open_wikipedia.markup.markers import GAP, HELD, NO_VALUE, REFERENCES
from open_wikipedia.tuples import maker

_new_expanded = maker(Expanded)
LONGEST_WHOLE = 8 * limits.LONGEST_RESULT
LONGEST_TAIL = 200  # characters before a call that are enough to tell its place


class _Callee(NamedTuple):
    name: str  # under which it is counted
    is_template: bool = False
    is_missing: bool = False
    proof: Proof | None = None


class _Page:
    """What has been found on a page so far."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.left_out: list[tuple[Reason, str]] = []
        self.size = 0
        self.outputs: list[tuple[str, str]] = []  # each with the name of its call
        self.notes: list[Notes] = []

    def record(self, name: str, result: Result) -> None:
        self.outputs.append((name, result.output))
        self.notes.append(result.notes)


class ArticleExpander:
    """With `keeps_tables`, tables of data are wanted too. The text is the same with and without `shortcuts`."""

    def __init__(self, wiki: Wiki, *, keeps_tables: bool, shortcuts: bool) -> None:
        self._wiki = wiki
        self._shortcuts = Shortcuts(wiki, keeps_tables=keeps_tables)
        functions = CALLS | {"invoke": Function("#", self._shortcuts.invoke)} if shortcuts else CALLS
        self._results = Results(Evaluator(wiki, functions))
        self._takes_shortcuts, self._skips_tables = shortcuts, shortcuts and not keeps_tables
        self._templates: Memo[tuple[str, int, bool], _Callee] = Memo(60, AS_TEXT)

    def _callee(self, written: str, namespace: int, takes_shortcuts: bool) -> _Callee:
        """Only templates are remembered. A function's name comes with its first argument, and is seldom the same."""
        if known := self._templates.get(key := (written, namespace, takes_shortcuts)):
            return known
        word, name = self._results.names.split(written, False)
        if word != names.TEMPLATE or not (title := self._wiki.template_title(name)):
            return _Callee(written.partition(":")[0].strip().rstrip("{")[:100] or "(computed name)")
        is_missing = self._wiki.definition(title) is None
        proof = self._shortcuts.prove(name, namespace) if takes_shortcuts and not is_missing else None
        callee = _Callee(self._wiki.template_name(title), True, is_missing, proof)
        return self._templates.keep(key, callee, len(written))

    def expand(self, wikitext: str, facts: PageFacts, *, thorough: bool = False) -> Expanded:
        """A `thorough` expansion gives the same text, but runs every call, those in footnotes too.

        `wikitext` has no marker that XML forbids, and so none but HELD.
        """
        footnotes: list[str] = []
        text = "\n" + strip_tags(wikitext.replace(HELD, ""), footnotes=footnotes if thorough else None)
        texts, calls, written = braces.split(text) if "{" in text else ([text], [], [])
        if not calls and not footnotes:
            return _new_expanded((text, 0, [], text, (), "", None, False, None))
        page = _Page(self._results.context(facts, thorough=thorough, brief=self._takes_shortcuts and not thorough))
        count = len(calls)
        if self._skips_tables and not thorough and "{" in "".join(texts):
            texts, remaining = self._shortcuts.without_tables(texts, calls)
            for number in sorted(set(range(count)).difference(remaining)):
                page.left_out.append(("skipped", self._callee(written[number], facts.namespace, False).name))
            calls, written = [calls[number] for number in remaining], [written[number] for number in remaining]
        text = self._with_results(texts, calls, written, page)
        left_out = page.left_out if self._wiki.library else []
        if not thorough:
            return _new_expanded((text, count, left_out, "", (), "", None, False, None))
        whole, made = _whole(texts, calls, page.outputs)
        footnotes = [self._whole_output(footnote, page.context) for footnote in footnotes]
        footnotes += [footnote for notes in page.notes for footnote in notes.footnotes]
        coordinates = next((place for notes in page.notes for place in notes.coordinates), None)
        return Expanded(text, count, left_out, whole, made, "\n".join(footnotes), *_description(page), coordinates)

    def _with_results(self, texts: list[str], calls: list[str], written: list[str], page: _Page) -> str:
        context, left_out, callee_of, holds = page.context, page.left_out, self._callee, self._shortcuts.holds
        namespace, takes_shortcuts, is_thorough = context.namespace, self._takes_shortcuts, context.is_thorough
        pieces = [before := texts[0]]
        for call, name, after, following in zip(calls, written, texts[1:], following_texts(texts), strict=True):
            counted, is_template, is_missing, proof = callee_of(name, namespace, takes_shortcuts)
            if is_missing:  # as nearly all are in a source without templates, so its place is told in short
                piece, is_seen = GAP, before[-1] != "\n" or following[:1] not in "\n"
                left_out.append(("failed", counted))
                if is_thorough:
                    page.outputs.append((counted, GAP))
            else:
                place = place_between(before, following)
                if proof and place in proof.stand_ins and holds(proof, call):
                    piece, is_seen = proof.stand_ins[place], place is not BETWEEN_BLOCKS
                    left_out.append((proof.reason, counted))
                    if is_thorough:
                        page.record(counted, self._results.of(call, context, Judging.NONE))
                else:
                    piece, shows = self._expanded(call, counted, place, page, is_template=is_template)
                    is_seen = place is not BETWEEN_BLOCKS or shows is Shows.MORE
                if piece.startswith(LINE_STARTS) and name != braces.PARAMETER:
                    piece = piece if (pieces[-1] or pieces[-2]).endswith("\n") else "\n" + piece
            pieces += piece, after
            # The next call's place must not depend on whether this one was skipped.
            before = after if len(after) > 2 else (before + piece if is_seen else "\n")[-LONGEST_TAIL:] + after
        return "".join(pieces)

    def _expanded(self, call: str, name: str, place: Place, page: _Page, *, is_template: bool) -> tuple[str, Shows]:
        result = self._results.of(call, page.context, Judging.ALONE if place in ALONE else Judging.IN_LINE)
        if result.reason == "skipped" and not is_template:  # a parser function's result stays as it is
            result = result._replace(shows=Shows.BLANK, reason=None)
        if page.context.is_thorough:
            page.record(name, result)
        if result.text == NO_VALUE and place is BETWEEN_BLOCKS:  # a box that Wikidata would fill
            result = result._replace(shows=Shows.NOTHING, reason="skipped")
        if result.reason:
            page.left_out.append((result.reason, name))
        if result.shows not in (Shows.BLANK, Shows.MORE):
            return REFERENCES if REFERENCES in result.text else stand_in(result.shows, place), result.shows
        if result.notes.failures:
            page.left_out += [("failed", failure) for failure in result.notes.failures]
        if page.size + len(result.text) > limits.LONGEST_RESULT:
            page.left_out.append(("failed", name))
            return GAP, Shows.BLANK
        page.size += len(result.text)
        if result.shows is Shows.BLANK and place is BETWEEN_BLOCKS and result.text != GAP:
            return result.text + stand_in(Shows.NOTHING, place), result.shows
        return result.text, result.shows

    def _whole_output(self, wikitext: str, context: Context) -> str:
        texts, calls, _ = braces.split(wikitext)
        results = [self._results.of(call, context, Judging.NONE) for call in calls]
        return "\n".join([*texts, *(text for result in results for text in (result.output, *result.notes.footnotes))])


def _whole(texts: list[str], calls: list[str], outputs: list[tuple[str, str]]) -> tuple[str, list[Made]]:
    whole, made = texts[0], []
    for call, (name, output), after in zip(calls, outputs, texts[1:], strict=True):
        whole += "\n" * (output.startswith(LINE_STARTS) and not whole.endswith("\n"))
        made.append(Made(name, call, output := output if len(whole) < LONGEST_WHOLE else GAP, len(whole)))
        whole += output + after
    return whole, made


def _description(page: _Page) -> tuple[str | None, bool]:
    """The last one holds, but one that was given with `noreplace` only where there is no other."""
    description, is_default = None, False
    for text, defers in (given for notes in page.notes for given in notes.descriptions):
        if description is None or not defers:
            description, is_default = text, defers
    return description or None, is_default
