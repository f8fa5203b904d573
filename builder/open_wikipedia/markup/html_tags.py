"""HTML tags: blocks break the text, inline tags vanish, and what a page sets apart from its text is removed."""

import re

from open_wikipedia.markup.attributes import stand_in
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.indices import OPERATOR
from open_wikipedia.markup.markers import (
    BOLD,
    BREAK,
    CODE,
    EXPONENT,
    INDEX_END,
    ITALIC,
    LINE,
    SEAM,
    SHOWN,
    SUBSCRIPT,
    SUPERSCRIPT,
    release,
    start_block,
)

INLINE = """abbr b bdi bdo big cite code data del dfn em font i ins kbd langconvert mark q rb rp rt rtc
    ruby s samp small span strike strong sub sup time tt u var wbr""".split()
BLOCK = "caption center div dl hr ol p pre table tbody td tfoot th thead tr ul".split()
BLOCK_KINDS = {"li": "*", "dd": ":", "dt": ";", **{f"h{level}": "=" * level for level in range(1, 7)}}

REPLACEMENTS = {
    **{slash + name: SEAM for name in INLINE for slash in ("", "/")},
    **{slash + name: BREAK for name in (*BLOCK, *BLOCK_KINDS) for slash in ("", "/")},
    **{name: start_block(kind) for name, kind in BLOCK_KINDS.items()},
    **{name: start_block(f"@{name}") + BREAK for name in ("blockquote", "/blockquote")},
    **dict.fromkeys(("br", "/br"), LINE),
}
STYLES = {"i": ITALIC, "em": ITALIC, "b": BOLD, "strong": BOLD, "code": CODE, "tt": CODE, "kbd": CODE, "samp": CODE}
INDICES = {"sup": SUPERSCRIPT, "sub": SUBSCRIPT}

ANY_TAG = re.compile(r"<[^<>]*+>")
TAG = re.compile(r"<(/?[A-Za-z][A-Za-z0-9]*+)((?:[\s/][^<>]*+)?)>")
CATEGORY_LINK = re.compile(r"\[\[[^\[\]|:]++:[^\[\]|]*+\]\]")
LABELLED_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
# `[http://...` opens an external link, whose brackets are not shown.
BRACKETED = re.compile(r"['\s\x00-\x1f]*+\[(?!(?:https?:)?//).*\]['\s\x00-\x1f]*+")
INLINE_BLOCK = re.compile(r"display\s*:\s*inline-(?:block|table)")
SMALL_PRINT = re.compile(r"font-size\s*:\s*(?:[5-8]\d%|0?\.[5-8]|smaller)")
SHIFTED = re.compile(r"vertical-align\s*:\s*(sup|sub)")
HALF_OF_FRACTION = re.compile(r"""class\s*=\s*["']?(num|den)(?![\w-])""")
NUMBER = re.compile(r"[+−-]?[0-9]{1,3}")
SMALL_ELEMENT = 60  # pieces, of which a tag has three; a larger element is no mark, index or stack


def resolve_html(text: str, *, marks: bool) -> str:
    """Replace each tag that MediaWiki allows. Any other stays, as it does on the page."""
    return _Tags(text, marks=marks).resolve()


class _Tags:
    """A text as a list of text, a tag's name, its attributes, text and so on. A tag is known by its name's place."""

    def __init__(self, text: str, *, marks: bool) -> None:
        self._written = TAG.split(text)
        self._pieces = self._written.copy()
        self._marks = marks
        self._removed: dict[int, tuple[int, str]] = {}  # by an element's start: its end, and what replaces it

    def resolve(self) -> str:
        pieces = self._pieces
        open_elements: dict[str, list[int]] = {name: [] for name in (*INDICES, "ol", "ul")}
        line_start = line_break = 0
        for place in range(1, len(pieces), 3):
            name = pieces[place].lower()
            replacement = REPLACEMENTS.get(name)
            if self._marks and ("\n" in pieces[place - 1] or BREAK in (replacement or "")):
                line_start = place
            if replacement is None:
                is_microdata = name in ("meta", "link") and "itemprop" in pieces[place + 1]
                pieces[place] = SEAM if is_microdata else f"<{pieces[place]}{pieces[place + 1]}>"
                pieces[place + 1] = ""
                continue
            pieces[place], pieces[place + 1] = replacement, ""
            if replacement == LINE:
                line_break = place
            elif name[0] != "/":
                open_elements.setdefault(name, []).append(place)
                if name == "li" and open_elements["ol"][-1:] > open_elements["ul"][-1:]:
                    pieces[place] = start_block("#")
            elif unclosed := open_elements.get(name := name[1:]):
                start = unclosed.pop()
                self._element(name, start, place, line_break)
                if self._marks and start >= line_start and name in STYLES and start not in self._removed:
                    pieces[start] = pieces[place] = STYLES[name]
            elif BREAK in replacement and name != "p" and self._is_inside_a_line(place):
                pieces[place] = SEAM  # a browser passes over a closing tag that closes nothing
        for name, marker in INDICES.items():
            for start in open_elements[name]:
                if NUMBER.fullmatch(pieces[start + 2]):  # a slip, as in `10<sup>6<sup>`
                    pieces[start + 2] = marker + pieces[start + 2] + INDEX_END
        return self._without_removed()

    def _is_inside_a_line(self, place: int) -> bool:
        return not self._pieces[place - 1].endswith("\n") and not self._pieces[place + 2].startswith("\n")

    def _element(self, name: str, start: int, end: int, line_break: int) -> None:
        pieces, attributes = self._pieces, self._written[start + 1]
        if attributes and (hidden := stand_in(attributes)):
            self._removed[start] = end, BREAK if BREAK in pieces[end] and BREAK not in hidden else hidden
        elif name in INDICES:
            self._index(name, start, end)
        elif name == "ruby":
            self._ruby(start, end)
        elif name == "span" and attributes and end - start <= SMALL_ELEMENT:
            if line_break > start and INLINE_BLOCK.search(attributes):
                self._stack(start, line_break, end)
            elif "vertical-align" in attributes and (shifted := SHIFTED.search(attributes)):
                self._index(shifted[1], start, end)
            elif ("num" in attributes or "den" in attributes) and (half := HALF_OF_FRACTION.search(attributes)):
                self._half_of_fraction(start, end, is_upper=half[1] == "num")

    def _half_of_fraction(self, start: int, end: int, *, is_upper: bool) -> None:
        pieces = self._pieces
        if OPERATOR.search(decode_entities("".join(pieces[start + 2 : end]))):
            pieces[start], pieces[end] = "(", ")"
        elif is_upper and pieces[start - 1].rstrip("\u200b")[-1:].isdigit():
            pieces[start] = " "  # between the whole and the fraction

    def _index(self, name: str, start: int, end: int) -> None:
        if name == "sup" and end - start <= SMALL_ELEMENT and _is_bracketed("".join(self._pieces[start:end])):
            self._removed[start] = end, SHOWN
            return
        content = self._written[start + 2]
        inner = "" if content else "".join(self._written[start + 3 : start + 5]).lower()
        is_italic = content.startswith("''") or inner in ("i", "var") or "italic" in inner
        self._pieces[start], self._pieces[end] = EXPONENT if name == "sup" and is_italic else INDICES[name], INDEX_END

    def _stack(self, start: int, line_break: int, end: int) -> None:
        """Two lines in an inline block are the halves of a fraction, or two indices of one symbol."""
        pieces, attributes = self._pieces, "".join(self._written[start + 1 : end : 3])
        if pieces[start:end].count(LINE) > 1:
            return
        if INDEX_END in pieces[start:end]:
            pieces[line_break] = SEAM
        elif "border-top" in attributes or "border-bottom" in attributes:
            pieces[line_break] = "/"
        elif SMALL_PRINT.search(attributes):
            pieces[start], pieces[line_break], pieces[end] = SUPERSCRIPT, INDEX_END + SUBSCRIPT, INDEX_END
        else:
            pieces[line_break] = " "

    def _ruby(self, start: int, end: int) -> None:
        """Put each reading in brackets, unless `<rp>` does. The tags inside need not be closed."""
        names = {}
        for place in range(end - 3, start, -3):
            if (name := self._written[place].lower()) in ("rp", "/ruby"):
                return
            names[place] = name
        in_reading = False
        for place, name in [*reversed(names.items()), (end, "/rt")]:
            if name in ("rt", "/rt", "rb", "rtc", "/rtc"):
                self._pieces[place] = (")" if in_reading else SEAM) + ("(" + SHOWN if name == "rt" else "")
                in_reading = name == "rt"

    def _without_removed(self) -> str:
        kept, done = [], 0
        for start, (end, replacement) in sorted(self._removed.items()):
            if start >= done:
                kept += [*self._pieces[done:start], replacement]
                done = end + 1
        return "".join(kept + self._pieces[done:])


def _is_bracketed(content: str) -> bool:
    """Whether a superscript is a mark such as [citation needed]."""
    if len(content) > 1000 or "]" not in release(decode_entities(content)):
        return False
    shown = LABELLED_LINK.sub(r"\1", CATEGORY_LINK.sub("", content))
    return bool(BRACKETED.fullmatch(release(decode_entities(shown))))
