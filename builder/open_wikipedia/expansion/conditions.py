"""The parser functions that choose a branch, and expand only that one."""

import re

from open_wikipedia.expansion.braces import Part
from open_wikipedia.expansion.expression import evaluate
from open_wikipedia.expansion.frame import SPACE, Frame
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.wikis.site import MEDIA

NUMERIC = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")
ERROR_ELEMENT = re.compile(r'<(?:strong|span|p|div)\s[^<>]{0,200}?class="(?:[^"<>]{0,200}\s)?error[\s"]')


def _comparable(text: str) -> str | float:
    """`text` is trimmed."""
    if "&" in text:
        text = decode_entities(text).strip(SPACE)
    if text[:1] in "0123456789+-." and len(text) < 300 and NUMERIC.fullmatch(text):
        return int(text) if text.lstrip("+-").isdigit() else float(text)
    return text


def if_(frame: Frame, test: str, parts: list[Part]) -> str:
    return frame.trimmed(parts, 0 if test else 1)


def ifeq(frame: Frame, left: str, parts: list[Part]) -> str:
    return frame.trimmed(parts, 1 if _comparable(left) == _comparable(frame.trimmed(parts, 0)) else 2)


def ifexpr(frame: Frame, expression: str, parts: list[Part]) -> str:
    frame.expansion.spend(len(expression) // 2)
    return frame.trimmed(parts, 0 if evaluate(expression) else 1)


def iferror(frame: Frame, test: str, parts: list[Part]) -> str:
    if ERROR_ELEMENT.search(test):
        return frame.trimmed(parts, 0)
    return frame.trimmed(parts, 1) if len(parts) > 1 else test


def ifexist(frame: Frame, name: str, parts: list[Part]) -> str:
    wiki = frame.expansion.wiki
    frame.expansion.spend(10)
    title = wiki.site.title(decode_entities(name))
    return frame.trimmed(parts, 0 if title and title.namespace != MEDIA and wiki.exists(title) else 1)


def switch(frame: Frame, subject: str, parts: list[Part]) -> str:
    wanted = _comparable(subject)
    default: Part | None = None
    found = next_is_default = False
    last = ""
    for part in parts:
        if found and part.name is not None:
            return frame.expand(part.value).strip(SPACE)
        last = frame.expand(part.value if part.name is None else part.name).strip(SPACE)
        found = found or _comparable(last) == wanted
        next_is_default = next_is_default or (last[:1] == "#" and frame.expansion.wiki.is_word("default", last))
        if part.name is not None:
            if found:
                return frame.expand(part.value).strip(SPACE)
            if next_is_default:
                default, next_is_default = part, False
    if parts and parts[-1].name is None:
        return last
    return frame.expand(default.value).strip(SPACE) if default else ""


CONDITIONS = {"if": if_, "ifeq": ifeq, "ifexpr": ifexpr, "iferror": iferror, "ifexist": ifexist, "switch": switch}
