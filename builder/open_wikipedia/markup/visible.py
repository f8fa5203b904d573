"""A block's content as a browser shows it."""

import re

from open_wikipedia.markup.document import HEADING_KINDS
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.gaps import close_gaps
from open_wikipedia.markup.markers import GAP, HELD, LINE, SHOWN, release

SPACES = re.compile("   *")  # two literal spaces are found faster than `{2,}`
INVISIBLE = " \t\n\xa0\u200b\u200e\u200f\u2060\ufeff\u3000"
BLANK_LINES = re.compile(r"\n\n\n+")


def tidy(content: str) -> str:
    """Decode the entities, close the gaps and collapse the spaces. Held text, marks and line breaks stay."""
    if "&" in content:
        content = decode_entities(content).replace("\n", " ")
    content = content.replace(SHOWN, "")
    if GAP in content:
        content = LINE.join([close_gaps(line) if GAP in line else line for line in content.split(LINE)])
    if "\t" in content:
        content = content.replace("\t", " ")
    if "  " in content:
        content = SPACES.sub(" ", content)
    return content.strip()


def visible_text(kind: str, content: str) -> str:
    """The text of a block whose content has no marks."""
    if "code" in kind:
        code = decode_entities(content).replace(SHOWN, "").replace(GAP, "")
        return release(code).replace(LINE, "\n").lstrip("\n").rstrip()
    text = tidy(content)
    if HELD in text:
        text = SPACES.sub(" ", release(text)).strip()
    if LINE in text:
        text = BLANK_LINES.sub("\n\n", "\n".join([line.strip() for line in text.split(LINE)])).strip()
        if kind in HEADING_KINDS:
            text = " ".join(filter(None, text.split("\n")))
    return "" if text and text[0] in INVISIBLE and not text.strip(INVISIBLE) else text
