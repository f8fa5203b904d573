"""The content of a page's blocks as a browser shows it. They are tidied in one string, which is faster."""

import re

from open_wikipedia.markup.document import HEADING_KINDS
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.gaps import close_gaps, empty_brackets_as_gaps
from open_wikipedia.markup.indices import resolve_indices
from open_wikipedia.markup.markers import BREAK, GAP, HELD, LINE, NO_VALUE, SEAM, SHOWN, release, without
from open_wikipedia.markup.sentences import without_lacking_sentences

SPACES = re.compile("   *")  # two literal spaces are found faster than `{2,}`
BLANK_LINES = re.compile(r"\n\n\n+")
LINE_END = re.compile(f"([{BREAK}{LINE}])")
HINTS = "\xad\u2060\ufeff"  # where a line may break, or may not
DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]")
INVISIBLE = " \t\n\xa0\u200b\u3000"


def tidy(contents: str, language: str) -> tuple[str, int]:
    """Leave only held text, marks and breaks to resolve. Also gives how many sentences were left out.

    Marks must make no difference to any step.
    """
    text, lost = _characters(contents), 0
    if SHOWN in text:
        text = empty_brackets_as_gaps(text).replace(SHOWN, "")
    text = resolve_indices(text)
    if GAP in text or NO_VALUE in text:
        lines = LINE_END.split(text) if LINE in text else text.replace(BREAK, LINE + BREAK + LINE).split(LINE)
        for number, line in enumerate(lines):
            if NO_VALUE in line:
                line, count = without_lacking_sentences(line, language)
                lines[number], lost = line, lost + count
            if GAP in line:
                lines[number] = close_gaps(line)
        text = "".join(lines)
    if "\t" in text:
        text = text.replace("\t", " ")
    return SPACES.sub(" ", text), lost


def _characters(text: str) -> str:
    """Decode the references, and leave out the invisible characters that the text has no use for."""
    if "&" in text:
        text = decode_entities(text).replace("\n", " ")
    text = text.replace(SEAM, "")
    if text.isascii():
        return text
    text = without(HINTS, text)
    if without(DIRECTION_MARKS, text) is text:
        return text
    blocks = text.split(BREAK)
    return BREAK.join([block if RIGHT_TO_LEFT.search(block) else without(DIRECTION_MARKS, block) for block in blocks])


def block_text(kind: str, tidied: str) -> str:
    """The text of a block whose content is tidied and has no marks."""
    text = SPACES.sub(" ", release(tidied)) if HELD in tidied else tidied
    if LINE in text:
        lines = [line.strip() for line in text.split(LINE)]
        text = " ".join(filter(None, lines)) if kind in HEADING_KINDS else BLANK_LINES.sub("\n\n", "\n".join(lines))
    text = text.strip()
    return "" if text[:1] == "\u200b" and not text.strip(INVISIBLE) else text


def code_text(content: str) -> str:
    """The text of a preformatted block, whose spaces stay."""
    code = resolve_indices(without((SHOWN, GAP, NO_VALUE), _characters(content)))
    return release(code).replace(LINE, "\n").lstrip("\n").rstrip()
