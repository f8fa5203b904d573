"""Lua's patterns: their items, the same as a regular expression, and how much work Lua's own matcher can need."""

import re
from functools import lru_cache
from typing import NamedTuple

from open_wikipedia.errors import TemplateError

ITEM = re.compile(
    r"""(?P<mark> \(\) | [()] | \$\Z | %[0-9] | %b.. )
      | (?P<frontier> %f (?=\[) )? (?P<set> \[ \^?+ (?:%.|[^%]) (?:%.|[^%\]])*+ \] | %[^bf] | [^%\[] )
        (?(frontier) | (?P<repeat> [*+?-]? ))""",
    re.VERBOSE | re.DOTALL,
)
MEMBER = re.compile(r"%(.)|(.)-(.)|(.)", re.DOTALL)
BYTE_CLASSES = {
    "a": "A-Za-z", "c": r"\x00-\x1f\x7f", "d": "0-9", "l": "a-z", "p": r"!-/:-@\[-`{-~", "s": r"\t-\r ", "u": "A-Z",
    "w": "0-9A-Za-z", "x": "0-9A-Fa-f", "z": r"\x00",
}  # fmt: skip
WIDE_CLASSES = {
    "a": r"\p{L}", "c": r"\p{Cc}", "d": r"\p{Nd}", "l": r"\p{Ll}", "p": r"\p{P}", "s": r"\t-\r\x85\p{Z}",
    "u": r"\p{Lu}", "w": r"\p{L}\p{Nd}", "x": "0-9A-Fa-f０-９Ａ-Ｆａ-ｆ", "z": r"\x00",
}  # fmt: skip
REPEATS = {"": "", "*": "*", "+": "+", "?": "?", "-": "*?"}
ALL_BYTES = frozenset(range(256))
MOST_CAPTURES = 32


class Item(NamedTuple):
    mark: str  # what is not a set of characters: a bracket, `$`, `%1`, `%bxy`, or `%f` before its set
    set: str
    repeat: str


def items(pattern: str) -> list[Item]:
    """`pattern` has no leading `^`."""
    found, position = [], 0
    while position < len(pattern):
        if not (item := ITEM.match(pattern, position)):
            raise TemplateError("malformed pattern")
        found.append(Item(item["mark"] or item["frontier"] or "", item["set"] or "", item["repeat"] or ""))
        position = item.end()
    return found


def _escaped(character: str) -> str:
    return character if character.isalnum() else rf"\U{ord(character):08x}"


def _character_set(written: str, classes: dict[str, str]) -> str:
    if written == ".":
        return "."
    negated = written.startswith("[^")
    members = ""
    for escape, low, high, literal in MEMBER.findall(written[1 + negated : -1] if written[0] == "[" else written):
        if escape.isascii() and (known := classes.get(escape.lower())):
            members += known if escape.islower() else f"[^{known}]"
        elif low <= high:
            members += f"{_escaped(low)}-{_escaped(high)}" if low else _escaped(escape or literal)
    return f"[{'^' * negated}{members}]" if members else "." if negated else "(?:(?!))"


def translate(pattern: str, *, wide: bool) -> tuple[str, list[bool]]:
    """A version 1 expression for the `regex` library, with groups c1, c2 and so on; and which of them are positions."""
    pieces: list[str] = []
    positions: list[bool] = []
    unclosed: list[int] = []
    for mark, written, repeat in items(pattern):
        characters = written and _character_set(written, WIDE_CLASSES if wide else BYTE_CLASSES)
        if mark.startswith("("):
            positions.append(mark == "()")
            unclosed += [len(positions)] * (mark == "(")
            pieces.append(f"(?P<c{len(positions)}>{mark[1:]}")
        elif mark == ")" and unclosed:
            unclosed.pop()
            pieces.append(")")
        elif mark.startswith("%b"):
            start, end, name = _escaped(mark[2]), _escaped(mark[3]), f"b{len(pieces)}"
            nested = "" if start == end else f"|(?&{name})"
            pieces.append(f"(?P<{name}>{start}(?:[^{start}{end}]++{nested})*+{end})")
        elif mark == "%f":
            # Before the text and after it stands a zero byte.
            edges = (r"(?<=.)", r"|\Z") if 0 in _bytes_of(written) else ("", "")
            pieces.append(f"{edges[0]}(?<!{characters})(?={characters}{edges[1]})")
        elif mark.startswith("%") and 0 < (number := int(mark[1])) <= len(positions) and number not in unclosed:
            pieces.append("(?!)" if positions[number - 1] else f"(?P=c{number})")
        elif mark in ("", "$"):
            pieces.append(r"\Z" if mark else characters + REPEATS[repeat])
        else:
            raise TemplateError("invalid pattern capture")
    if unclosed or len(positions) > MOST_CAPTURES:
        raise TemplateError("unfinished capture" if unclosed else "too many captures")
    return "".join(pieces), positions


@lru_cache(4096)
def _bytes_of(written: str) -> frozenset[int]:
    if written == ".":
        return ALL_BYTES
    negated = written.startswith("[^")
    found: set[int] = set()
    for escape, low, high, literal in MEMBER.findall(written[1 + negated : -1] if written[0] == "[" else written):
        if escape.isascii() and (known := BYTE_CLASSES.get(escape.lower())):
            members = set(re.sub(f"[^{known}]".encode(), b"", bytes(range(256))))
            found |= members if escape.islower() else ALL_BYTES - members
        else:
            found.update(range(ord(low), min(ord(high), 255) + 1) if low else [ord(escape or literal)])
    return ALL_BYTES - found if negated else frozenset(found)


def worst_case(pattern: str) -> tuple[int, int]:
    """`(factor, degree)`: on n bytes, Lua's matcher takes at most about factor * n ** degree steps."""
    ways, degree = 1, 0
    can_fail = False  # whether the rest of the pattern can
    following: frozenset[int] = frozenset()  # the bytes that the rest can start with
    for mark, written, repeat in reversed(items(pattern.removeprefix("^"))):
        if mark.startswith(("(", ")")):
            continue
        own = ALL_BYTES if mark.startswith("%") else _bytes_of(written) if written else frozenset()
        is_ambiguous = can_fail and not own.isdisjoint(following)
        if repeat == "?":
            ways *= 1 + is_ambiguous
        elif repeat and can_fail:
            degree = degree + 1 if is_ambiguous else max(degree, 1)
        elif mark.startswith("%") and mark != "%f":
            degree = max(degree, 1)
        is_optional = repeat in ("?", "*", "-")
        following = following | own if is_optional else own
        can_fail = can_fail or not is_optional
    return ways * (1 + len(pattern) // 8), max(degree + (not pattern.startswith("^")), 1)
