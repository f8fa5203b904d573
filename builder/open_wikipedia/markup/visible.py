"""The content of a page's blocks as a browser shows it. They are tidied in one string, which is faster."""

import re

from open_wikipedia.markup.document import HEADING_KINDS
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.gaps import close_gaps, without_shown
from open_wikipedia.markup.indices import resolve_indices
from open_wikipedia.markup.markers import (
    BREAK,
    GAP,
    HELD,
    INDEX_END,
    INDEX_MARKERS,
    LINE,
    NO_VALUE,
    SEAM,
    SHOWN,
    release,
    without,
)
from open_wikipedia.markup.sentences import without_lacking_sentences

BLANK_LINES = re.compile(r"\n\n\n+")
HINTS = "\xad\u2060\ufeff"  # where a line may break, or may not
DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
TELLING_MARKS = DIRECTION_MARKS[:5] + "\u2069"  # each of the others comes with one of these, and is slow to look for
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]")
ZERO_WIDTH = "\u200b"  # parts the words of Thai and Khmer, so it stays where there are any
INVISIBLE = " \t\n\xa0\u3000" + ZERO_WIDTH


def tidy(contents: str, language: str) -> tuple[str, int]:
    """Leave only held text, marks and breaks to resolve. Also gives how many sentences were left out.

    Marks must make no difference to any step.
    """
    text, lost = _characters(contents), 0
    if SHOWN in text:
        text = without_shown(text)
    if INDEX_END in text:
        pieces = _around_lines_with(INDEX_END, text)
        pieces[1::2] = map(resolve_indices, pieces[1::2])
        text = "".join(pieces)
    text = without(INDEX_MARKERS, text)
    if NO_VALUE in text:
        pieces = _around_lines_with(NO_VALUE, text)
        pieces[1::2], counts = zip(*(without_lacking_sentences(line, language) for line in pieces[1::2]), strict=True)
        text, lost = "".join(pieces), sum(counts)
    if GAP in text:
        pieces = _around_lines_with(GAP, text)
        pieces[1::2] = map(close_gaps, pieces[1::2])
        text = "".join(pieces)
    if "\t" in text:
        text = text.replace("\t", " ")
    return single_spaces(text), lost


def single_spaces(text: str) -> str:
    first, *others = text.rsplit("  ")  # twice as fast as `split` or a pattern
    if not others:
        return text
    *inner, last = others
    return " ".join([first.removesuffix(" "), *[piece.removesuffix(" ") for piece in inner if piece], last])


def _around_lines_with(marker: str, text: str) -> list[str]:
    """The text before a line that has the marker, that line, the text up to the next such line, and so on."""
    pieces: list[str] = []
    done = block_end = 0
    while (at := text.find(marker, done)) >= 0:
        start = max(text.rfind(BREAK, done, at) + 1, done)
        start = max(text.rfind(LINE, start, at) + 1, start)
        if block_end < at or not pieces:
            block_end = text.find(BREAK, at) % (len(text) + 1)
        end = line_end if (line_end := text.find(LINE, at, block_end)) >= 0 else block_end
        pieces += text[done:start], text[start:end]
        done = end
    return [*pieces, text[done:]]


def _characters(text: str) -> str:
    """Decode the references, and leave out the invisible characters that the text has no use for."""
    if "&" in text:
        text = decode_entities(text).replace("\n", " ")
    text = text.replace(SEAM, "")
    if text.isascii():
        return text
    text = without(HINTS, text)
    if without(TELLING_MARKS, text) is text:
        return text
    blocks = text.split(BREAK)
    return BREAK.join([block if RIGHT_TO_LEFT.search(block) else without(DIRECTION_MARKS, block) for block in blocks])


def block_text(kind: str, tidied: str) -> str:
    """The text of a block whose content is tidied and has no marks."""
    text = single_spaces(release(tidied)) if HELD in tidied else tidied
    if LINE in text:
        lines = [line.strip() for line in text.split(LINE)]
        text = " ".join(filter(None, lines)) if kind in HEADING_KINDS else BLANK_LINES.sub("\n\n", "\n".join(lines))
    text = text.strip()
    return "" if text[:1] == ZERO_WIDTH and not text.strip(INVISIBLE) else text


def code_text(content: str) -> str:
    """The text of a preformatted block, whose spaces stay."""
    code = resolve_indices(without((SHOWN, GAP, NO_VALUE), _characters(content)))
    return release(code).replace(LINE, "\n").lstrip("\n").rstrip()
