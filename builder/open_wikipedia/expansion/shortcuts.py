"""The calls that need not be expanded, because their template's wikitext proves that they give no text."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from open_wikipedia.expansion import braces, scripts
from open_wikipedia.expansion.appearance import CONTAINERS, Appearances, Shows, is_closed, without_citations
from open_wikipedia.expansion.braces import Part
from open_wikipedia.expansion.evaluator import Evaluator, Run
from open_wikipedia.expansion.expanded import Reason
from open_wikipedia.expansion.frame import SPACE, Frame
from open_wikipedia.expansion.places import Place, stand_in
from open_wikipedia.expansion.unknowns import CONTRACTS, MAYBE, MAYBE_END, RARE_ARGUMENTS, UNKNOWN, UnknownsEvaluator
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup import tables
from open_wikipedia.markup.markers import GAP, REFERENCES

INNERMOST_MAYBE = re.compile(f"{MAYBE}[^{MAYBE}{MAYBE_END}]*+{MAYBE_END}")
RARE_ARGUMENT = re.compile(rf"\|\s*+(?:{'|'.join(sorted(RARE_ARGUMENTS))})\s*+=\s*+[^\s|}}]")
TEMPLATE_NAME = re.compile(r"\{\{(?<!\{\{\{)\s*+([^{}|#\[\]<>]++)(?=\||\}\})")
ESCAPED_BAR = "{{!}}"
CALL = "{{\0}}"  # stands for each call while a page's tables are looked at
EMPTY_TABLE = '{| class="wikitable"\n|}'


class Proved(Enum):
    """The most that a template can give."""

    MARK = auto()  # or nothing
    BOX = auto()
    NO_TEXT = auto()  # a box, a mark, white space or nothing, so it matters where the call stands


class Proof(NamedTuple):
    gives: Proved
    reason: Reason
    lists_footnotes: bool
    least: str  # its output without all that is optional


# What stands for a call of each kind, in the places where all that it can give comes to the same.
STAND_INS = {
    proved: {place: texts.pop() for place in Place if len(texts := {stand_in(shows, place) for shows in kinds}) == 1}
    for proved, kinds in {
        Proved.MARK: (Shows.NOTHING, Shows.MARK),
        Proved.BOX: (Shows.BOX,),
        Proved.NO_TEXT: (Shows.NOTHING, Shows.MARK, Shows.BOX),
    }.items()
}


class Shortcuts:
    """With `keeps_tables`, a table of data counts as text."""

    def __init__(self, wiki: Wiki, *, keeps_tables: bool) -> None:
        self._wiki = wiki
        self._keeps_tables = keeps_tables
        self._unknowns = UnknownsEvaluator(wiki)
        self._appearances = Appearances(wiki.site)
        self._leaves_tables_alone = lru_cache(100_000)(self._has_whole_tables)
        self._own_edges = lru_cache(100_000)(self._read_edges)

    def prove(self, template: str, namespace: int) -> Proof | None:
        return self._proof(self._unknowns.usual_call, template, namespace)

    def invoke(self, evaluator: Evaluator, parts: list[Part]) -> Run:
        """`#invoke`, which does not run a module whose contract says that it gives at most a mark."""
        in_lua = scripts.invoke(evaluator, parts)
        proofs: dict[tuple[str, int], Proof | None] = {}

        def run(frame: Frame, module: str) -> str:
            if module[:1].upper() + module[1:] in CONTRACTS and not frame.context.is_thorough:
                if (key := (module, frame.context.namespace)) not in proofs:
                    proofs[key] = self._proof(self._unknowns.prepare("invoke", parts), *key)
                if (proof := proofs[key]) and proof.gives is Proved.MARK:
                    return proof.least
            return in_lua(frame, module)

        return run

    def _proof(self, run: Run, first: str, namespace: int) -> Proof | None:
        if (found := self._unknowns.any_output(run, first, namespace)) is None or found[0] == UNKNOWN:
            return None
        output, asks_wikidata = found
        least, most = output, output.replace(MAYBE, "").replace(MAYBE_END, "")
        while (shorter := INNERMOST_MAYBE.sub("", least)) != least:
            least = shorter
        cites = without_citations(most) != most
        if not self._shows_no_text(most) or not (least == most or self._shows_no_text(least)):
            return None
        at_least, at_most = (self._shows(text) for text in (least, most))
        if at_most in (Shows.NOTHING, Shows.MARK) and not asks_wikidata:
            gives = Proved.MARK
        else:
            gives = Proved.BOX if at_least == at_most == Shows.BOX else Proved.NO_TEXT
        return Proof(gives, "citation" if cites else "skipped", REFERENCES in most, least.replace(UNKNOWN, "x"))

    def _shows(self, output: str) -> Shows:
        return self._appearances.of(without_citations(output).replace(UNKNOWN, "x"))

    def _shows_no_text(self, output: str) -> bool:
        output = without_citations(output).replace(UNKNOWN, "x").replace(GAP, " ")
        if self._appearances.bears_on_the_rest(output) or not self._tables_are_no_text(output):
            return False
        texts = self._appearances.around(output)
        return "".join(texts).split() in (["AZ"], ["A", "Z"]) and not (self._keeps_tables and "" in texts)

    @staticmethod
    def _tables_are_no_text(output: str) -> bool:
        """What the arguments hold must not be able to turn a table into a layout."""
        text = tables.in_wiki_markup("\n" + output)
        return all(tables.gives_no_text(text[start:end]) for start, end in tables.outermost(text))

    def holds_for(self, call: str) -> bool:
        """Whether a call's arguments are as a proof takes them to be: none is rare, and none ends the box early."""
        if "=" in call and RARE_ARGUMENT.search(call):
            parts = next(node for node in braces.parse(call) if isinstance(node, braces.Call)).parts
            if any(isinstance(part.name, str) and part.name.strip(SPACE) in RARE_ARGUMENTS for part in parts):
                return False
        if "<" not in call and call.find("{", 2) < 0:
            return True
        return is_closed(_with_bars(call[2:-2]), CONTAINERS) and all(
            map(self._leaves_tables_alone, TEMPLATE_NAME.findall(call, 2))
        )

    def without_tables(self, texts: list[str], calls: list[str]) -> tuple[list[str], list[int]]:
        """Empty the tables that give no text. Gives the texts, and the numbers of the calls that remain."""
        page = CALL.join(texts)
        pieces: list[str] = []
        remaining: list[int] = []
        done = passed = depth = start = 0  # `passed` counts the calls before `done`
        for edge in tables.EDGE.finditer(page):
            if edge[1]:
                start, depth = start if depth else edge.start(1), depth + 1
            elif depth and not (depth := depth - 1) and (count := page.count(CALL, start, edge.end())):
                first = passed + page.count(CALL, done, start)
                table = "\n" + page[start : edge.end()]
                if (
                    tables.is_balanced(table)
                    and tables.gives_no_text(table)
                    and self._are_whole(calls[first : first + count])
                ):
                    pieces += page[done:start], EMPTY_TABLE
                    remaining += range(passed, first)
                    done, passed = edge.end(), first + count
        return "".join([*pieces, page[done:]]).split(CALL), [*remaining, *range(passed, len(calls))]

    def _are_whole(self, calls: list[str]) -> bool:
        joined = "\n".join(calls)
        names = set(TEMPLATE_NAME.findall(joined))
        return tables.is_balanced(_with_bars(joined)) and all(map(self._leaves_tables_alone, names))

    def _has_whole_tables(self, name: str) -> bool:
        """Whether the template, and each that it calls by name, closes the tables that it opens and no others."""
        seen, waiting = {name}, [name]
        while waiting:
            is_balanced, called = self._own_edges(waiting.pop())
            if not is_balanced:
                return False
            waiting += called - seen
            seen |= called
        return True

    def _read_edges(self, name: str) -> tuple[bool, frozenset[str]]:
        title = self._wiki.template_title(name.strip(SPACE))
        source = definition.source if title and (definition := self._wiki.definition(title)) else ""
        return tables.is_balanced("\n" + _with_bars(source)), frozenset(TEMPLATE_NAME.findall(source))


def _with_bars(source: str) -> str:
    """The edges of tables as they will be. `|}}` ends a call, and no table."""
    return source.replace("|}}", "}}").replace(ESCAPED_BAR, "|")
