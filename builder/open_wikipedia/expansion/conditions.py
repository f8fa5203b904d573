"""The parser functions that choose a branch, and expand only that one."""

import re
from collections.abc import Callable

from open_wikipedia.expansion.braces import Part
from open_wikipedia.expansion.context import Context
from open_wikipedia.expansion.evaluator import Evaluator, Function, Run
from open_wikipedia.expansion.expression import evaluate
from open_wikipedia.expansion.frame import SPACE, Code, Frame
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.markers import NO_VALUE
from open_wikipedia.wikis.site import MEDIA

NUMERIC = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")
ERROR_ELEMENT = re.compile(r'<(?:strong|span|p|div)\s[^<>]{0,200}?class="(?:[^"<>]{0,200}\s)?error[\s"]')
EMPTY = SPACE + NO_VALUE  # to a condition, Wikidata has no answer


def _comparable(text: str) -> str | float:
    """`text` is trimmed."""
    if "&" in text or NO_VALUE in text:
        text = decode_entities(text).strip(EMPTY)
    if text[:1] in "0123456789+-." and len(text) < 300 and NUMERIC.fullmatch(text):
        return int(text) if text.lstrip("+-").isdigit() else float(text)
    return text


def _if(evaluator: Evaluator, parts: list[Part]) -> Run:
    then, otherwise = evaluator.argument(parts, 0), evaluator.argument(parts, 1)
    return lambda frame, test: then(frame) if test and test.strip(EMPTY) else otherwise(frame)


def _ifeq(evaluator: Evaluator, parts: list[Part]) -> Run:
    right, then, otherwise = (evaluator.argument(parts, index) for index in range(3))

    def run(frame: Frame, left: str) -> str:
        other = right(frame)
        return then(frame) if left == other or _comparable(left) == _comparable(other) else otherwise(frame)

    return run


def _iferror(evaluator: Evaluator, parts: list[Part]) -> Run:
    then, otherwise = evaluator.argument(parts, 0), evaluator.argument(parts, 1)
    return lambda frame, test: then(frame) if ERROR_ELEMENT.search(test) else otherwise(frame) if parts[1:] else test


def _testing(holds: Callable[[Context, str], bool]) -> Callable[[Evaluator, list[Part]], Run]:
    def prepare(evaluator: Evaluator, parts: list[Part]) -> Run:
        then, otherwise = evaluator.argument(parts, 0), evaluator.argument(parts, 1)
        return lambda frame, test: then(frame) if holds(frame.context, test) else otherwise(frame)

    return prepare


def _is_true(context: Context, expression: str) -> bool:
    context.spend(len(expression))
    return bool(evaluate(expression))


def _exists(context: Context, name: str) -> bool:
    title = context.site.title(decode_entities(name))
    return title is not None and title.namespace != MEDIA and context.exists(title)


class _Switch:
    """The cases that are written out stand in a table. Only those that are computed are tried in turn."""

    def __init__(self, evaluator: Evaluator, parts: list[Part]) -> None:
        self._wiki = evaluator.wiki
        self._table: dict[str | float, tuple[int, Code]] = {}
        self._computed: list[tuple[int, Code, Code]] = []
        self._ends_with_default = bool(parts) and parts[-1].name is None
        result = evaluator.argument(parts, len(parts) - self._ends_with_default)
        self._default = (len(parts) if self._ends_with_default else -1), result
        for index in reversed(range(len(parts) - self._ends_with_default)):
            part = parts[index]
            case = part.value if part.name is None else part.name
            if part.name is not None:  # a case without a result shares the next one's
                result = evaluator.trimmed(part.value)
            if not isinstance(case, str):
                self._computed.append((index, evaluator.trimmed(case), result))
                continue
            self._table[_comparable(case := case.strip(SPACE))] = index, result
            if index > self._default[0] and self._is_default(case):
                self._default = index, result
        self._computed.reverse()

    def _is_default(self, case: str) -> bool:
        return case[:1] == "#" and self._wiki.is_word("default", case)

    def run(self, frame: Frame, subject: str) -> str:
        wanted = _comparable(subject)
        found, default = self._table.get(wanted), self._default
        for index, case_of, result in self._computed:
            if found and index > found[0]:
                break
            if _comparable(case := case_of(frame)) == wanted:
                return result(frame)
            if index > default[0] and self._is_default(case):
                default = index, result
        return (found or default)[1](frame)


CONDITIONS = {
    "if": Function("#", _if),
    "ifeq": Function("#", _ifeq),
    "iferror": Function("#", _iferror),
    "ifexist": Function("#", _testing(_exists)),
    "ifexpr": Function("#", _testing(_is_true)),
    "switch": Function("#", lambda evaluator, parts: _Switch(evaluator, parts).run),
}
