"""What Lua's own library cannot do with strings: code points, and matches that could take it too long."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

import regex

from open_wikipedia.errors import OverLimit, TemplateError
from open_wikipedia.lua import pattern_syntax

Capture = bytes | int
LONGEST_PATTERN = 10_000  # as in mw.ustring
LONGEST_RESULT = 32 * 1024 * 1024
LONGEST_NORMALIZED = 200_000  # reordering a run of combining marks is quadratic
FREE_STEPS, SAFE_STEPS, LONGEST_FREE = 2e6, 2e8, 2000
SECONDS_A_MATCH = 10  # all that MediaWiki allows a page
REFERENCE = regex.compile(rb"%(.?)", regex.DOTALL)
DIFFERS_ON_ASCII = regex.compile(rb"%[pP]|\0")  # in Unicode, signs such as + and $ are no punctuation


class _Pattern(NamedTuple):
    expression: regex.Pattern[str]
    is_anchored: bool
    groups: list[tuple[str, bool]]  # each capture's name, and whether it is a position
    encoding: str

    def matches(self, text: str, position: int = 0) -> Iterator[regex.Match[str]]:
        search = self.expression.match if self.is_anchored else self.expression.search
        while position <= len(text):
            try:
                match = search(text, position, timeout=SECONDS_A_MATCH)
            except TimeoutError:
                raise OverLimit from None
            if match:
                yield match
            if not match or self.is_anchored:
                break
            position = max(match.end(), match.start() + 1)

    def captures(self, match: regex.Match[str]) -> list[Capture]:
        return [match.start(name) + 1 if place else match[name].encode(self.encoding) for name, place in self.groups]

    def values(self, match: regex.Match[str]) -> list[Capture]:
        """The captures, or else the whole match."""
        return self.captures(match) if self.groups else [match[0].encode(self.encoding)]


@lru_cache(2048)
def _compiled(wide: bool, pattern: bytes) -> _Pattern:
    if len(pattern) > LONGEST_PATTERN:
        raise TemplateError("pattern is too long")
    encoding = "utf-8" if wide else "latin-1"
    written = (pattern if wide else pattern.partition(b"\0")[0]).decode(encoding)  # Lua 5.1 stops at a zero byte
    expression, positions = pattern_syntax.translate(written.removeprefix("^"), wide=wide)
    groups = [(f"c{number}", is_position) for number, is_position in enumerate(positions, 1)]
    compiled = regex.compile(expression, regex.VERSION1 | regex.DOTALL, cache_pattern=False)
    return _Pattern(compiled, written.startswith("^"), groups, encoding)


def pattern_limits(pattern: bytes) -> tuple[int, int, bool]:
    """The longest texts for Lua's matcher, free and at a charge, and whether mw.ustring agrees with it on ASCII."""
    try:
        factor, degree = pattern_syntax.worst_case(pattern[:LONGEST_PATTERN].partition(b"\0")[0].decode("latin-1"))
    except TemplateError:  # which Lua notices only if it gets that far
        factor, degree = 2 ** pattern.count(b"?"), 1 + sum(map(pattern.count, (b"*", b"+", b"-", b"%b")))
    if len(pattern) > LONGEST_PATTERN or factor > SAFE_STEPS:
        return -1, -1, False
    free, safe = (int((steps / factor) ** (1 / degree)) - 1 for steps in (FREE_STEPS, SAFE_STEPS))
    return min(free, LONGEST_FREE), safe, not DIFFERS_ON_ASCII.search(pattern) and pattern.isascii()


def _start(text: str, init: int) -> int:
    return min(max(init - 1 if init >= 0 else len(text) + init, 0), len(text))


def pattern_find(wide: bool, data: bytes, pattern: bytes, init: int, plain: bool) -> tuple[Capture, ...] | None:
    text = data.decode(encoding := "utf-8" if wide else "latin-1")
    if plain:
        start = text.find(wanted := pattern.decode(encoding), _start(text, init))
        return (start + 1, start + len(wanted)) if start >= 0 else None
    compiled = _compiled(wide, pattern)
    match = next(compiled.matches(text, _start(text, init)), None)
    return (match.start() + 1, match.end(), *compiled.captures(match)) if match else None


def pattern_match(wide: bool, data: bytes, pattern: bytes, init: int) -> tuple[Capture, ...] | None:
    compiled = _compiled(wide, pattern)
    text = data.decode(compiled.encoding)
    match = next(compiled.matches(text, _start(text, init)), None)
    return tuple(compiled.values(match)) if match else None


def pattern_split(wide: bool, data: bytes, pattern: bytes, most: int) -> tuple[list[bytes], list[Capture], int]:
    """Text and matches in turn, all their values, and how many values a match has."""
    compiled = _compiled(wide, pattern)
    text = data.decode(compiled.encoding)
    pieces: list[str] = []
    values: list[Capture] = []
    done = 0
    for match in islice(compiled.matches(text), max(most, 0)):
        pieces += text[done : match.start()], match[0]
        values += compiled.values(match)
        done = match.end()
    return [piece.encode(compiled.encoding) for piece in (*pieces, text[done:])], values, len(compiled.groups) or 1


def pattern_gmatch(wide: bool, data: bytes, pattern: bytes) -> tuple[list[Capture], int]:
    return pattern_split(wide, data, b"%" + pattern if pattern.startswith(b"^") else pattern, len(data) + 1)[1:]


def pattern_gsub(wide: bool, data: bytes, pattern: bytes, replacement: bytes, most: int) -> tuple[bytes, int]:
    pieces, values, width = pattern_split(wide, data, pattern, most)
    count = len(pieces) // 2
    if (len(replacement) + 1) * count + len(data) * replacement.count(b"%") > LONGEST_RESULT:
        raise OverLimit

    def referred(reference: regex.Match[bytes]) -> bytes:
        if not reference[1].isdigit():
            return reference[1]
        if (index := int(reference[1])) > width:
            raise TemplateError("invalid capture index")
        value = values[number * width + index - 1] if index else pieces[2 * number + 1]
        return value if isinstance(value, bytes) else b"%d" % value

    for number in range(count):
        pieces[2 * number + 1] = REFERENCE.sub(referred, replacement) if b"%" in replacement else replacement
    return b"".join(pieces), count


def length(data: bytes) -> int | None:
    try:
        return len(data.decode())
    except UnicodeDecodeError:
        return None


def _slice(data: bytes, first: int, last: int) -> str:
    text = data.decode()
    return text[_start(text, first) : last if last >= 0 else max(len(text) + last + 1, 0)]


def byte_offset(data: bytes, number: int, start: int) -> int | None:
    """Where the `number`th character starts, counted from the byte `start`."""
    text, start = data.decode(), start - 1 if start >= 0 else len(data) + start
    if not 0 <= start < len(data):
        return None
    current = len(data[:start].decode("utf-8", "ignore"))
    wanted = current + number - (number > 0 and len(text[:current].encode()) == start)
    return len(text[:wanted].encode()) + 1 if 0 <= wanted < len(text) else None


def normalize(data: bytes, form: bytes) -> bytes | None:
    forms: dict[bytes, Literal["NFC", "NFD", "NFKC", "NFKD"]] = {b"C": "NFC", b"D": "NFD", b"KC": "NFKC", b"KD": "NFKD"}
    if len(data) > LONGEST_NORMALIZED:
        raise TemplateError("string is too long")
    return None if length(data) is None else unicodedata.normalize(forms[form], data.decode()).encode()


# These take and give bytes, since a module's strings need not be UTF-8.
ANSWERS: dict[str, Callable[..., object]] = {
    **{answer.__name__: answer for answer in (pattern_limits, pattern_find, pattern_match, pattern_gmatch)},
    **{answer.__name__: answer for answer in (pattern_split, pattern_gsub, length, byte_offset, normalize)},
    "slice": lambda data, first, last: _slice(data, first, last).encode(),
    "codepoints": lambda data, first, last: list(map(ord, _slice(data, first, last))),
    "characters": lambda *points: "".join(map(chr, points)).encode("utf-8", "replace"),
    "upper_case": lambda data: data.decode().upper().encode(),
    "lower_case": lambda data: data.decode().lower().encode(),
}
