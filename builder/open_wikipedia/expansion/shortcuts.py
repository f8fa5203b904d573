"""The calls that need not be expanded, because their template's wikitext proves that they give no text."""

import re
from functools import lru_cache

from open_wikipedia.expansion import braces, scripts
from open_wikipedia.expansion.appearance import CONTAINERS, is_closed
from open_wikipedia.expansion.braces import Part
from open_wikipedia.expansion.contracts import CONTRACTS
from open_wikipedia.expansion.evaluator import Evaluator, Run
from open_wikipedia.expansion.frame import SPACE, Frame
from open_wikipedia.expansion.proofs import EMPTY_TABLE, Needs, Proof, Prover
from open_wikipedia.expansion.unknowns import RARE_ARGUMENTS
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup import tables
from open_wikipedia.markup.table_kinds import could_be_layout

ARGUMENT_START = re.compile(r"[|=]\s*+(?=[*#=])")
RARE_ARGUMENT = re.compile(rf"\|\s*+(?:{'|'.join(sorted(RARE_ARGUMENTS))})\s*+=\s*+[^\s|}}]")
TEMPLATE_NAME = re.compile(r"\{\{(?<!\{\{\{)\s*+([^{}|#\[\]<>]++)(?=\||\}\})")
ESCAPED_BAR = "{{!}}"
CALL = "{{\0}}"  # stands for each call while a page's tables are looked at


class Shortcuts:
    """With `keeps_tables`, a table of data counts as text."""

    def __init__(self, wiki: Wiki, *, keeps_tables: bool) -> None:
        self._wiki = wiki
        self._prover = Prover(wiki, keeps_tables=keeps_tables)
        self._leaves_tables_alone = lru_cache(20_000)(self._has_whole_tables)
        self._own_edges = lru_cache(20_000)(self._read_edges)

    def prove(self, template: str, namespace: int) -> Proof | None:
        return self._prover.prove(self._prover.unknowns.usual_call, template, namespace)

    def holds(self, proof: Proof, call: str) -> bool:
        """Whether a call's arguments are as the proof takes them to be: none is rare, and none ends a box early."""
        if proof.needs is Needs.NONE:
            return "|" not in call
        if "=" in call and RARE_ARGUMENT.search(call) and _has_rare_argument(call):
            return False
        has_calls = call.find("{", 2) > 0
        if proof.needs is Needs.PLAIN and (has_calls or could_be_layout(ARGUMENT_START.sub("\n", call))):
            return False
        if not has_calls and "<" not in call:
            return True
        return is_closed(_with_bars(call[2:-2]), CONTAINERS) and self._call_no_edges(call[2:])

    def invoke(self, evaluator: Evaluator, parts: list[Part]) -> Run:
        """`#invoke`, which does not run a module whose contract says that it gives at most a mark."""
        in_lua = scripts.invoke(evaluator, parts)
        marks: dict[tuple[str, int], str | None] = {}

        def run(frame: Frame, module: str) -> str:
            if module[:1].upper() + module[1:] in CONTRACTS and not frame.context.is_thorough:
                if (key := (module, frame.context.namespace)) not in marks:
                    proof = self._prover.prove(self._prover.unknowns.prepare("invoke", parts), *key)
                    marks[key] = proof.mark if proof else None
                if (mark := marks[key]) is not None:
                    return mark
            return in_lua(frame, module)

        return run

    def without_tables(self, texts: list[str], calls: list[str]) -> tuple[list[str], list[int]]:
        """Empty the tables that give no text. Gives the texts, and the numbers of the calls that remain."""
        page = CALL.join(texts)
        pieces: list[str] = []
        remaining: list[int] = []
        done = passed = depth = start = 0  # `passed` counts the calls before `done`
        for edge in tables.EDGE.finditer(page):  # `tables.outermost` would also guess the ends that are not written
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
        if not pieces:
            return texts, list(range(len(calls)))
        return "".join([*pieces, page[done:]]).split(CALL), [*remaining, *range(passed, len(calls))]

    def _are_whole(self, calls: list[str]) -> bool:
        return tables.is_balanced(_with_bars(joined := "\n".join(calls))) and self._call_no_edges(joined)

    def _call_no_edges(self, wikitext: str) -> bool:
        return all(map(self._leaves_tables_alone, TEMPLATE_NAME.findall(wikitext)))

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


def _has_rare_argument(call: str) -> bool:
    parts = next(node for node in braces.parse(call) if isinstance(node, braces.Call)).parts
    return any(isinstance(part.name, str) and part.name.strip(SPACE) in RARE_ARGUMENTS for part in parts)


def _with_bars(source: str) -> str:
    """The edges of tables as they will be. `|}}` ends a call, and no table."""
    return source.replace("|}}", "}}").replace(ESCAPED_BAR, "|")
