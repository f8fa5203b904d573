"""Blocks written as plain text."""

import re

from open_wikipedia.markup.blocks import HEADING_KINDS, ITEM_KINDS, Block, Heading, without_empty_sections
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.gaps import close_gaps
from open_wikipedia.markup.markers import GAP, HELD, LINE, SHOWN, release

SPACES = re.compile("   *")  # two literal spaces are found faster than `{2,}`
INVISIBLE = " \t\n\xa0\u200b\u200e\u200f\u2060\ufeff\u3000"
BLANK_LINES = re.compile(r"\n\n\n+")


def tidy_line(line: str) -> str:
    """One line of a block as a browser shows it. Held text is still hidden."""
    if GAP in line:
        line = close_gaps(line)
    if "&" in line:
        line = decode_entities(line).replace("\n", " ")
    if "\t" in line:
        line = line.replace("\t", " ")
    if "  " in line:
        line = SPACES.sub(" ", line)
    return line.strip()


def code_text(text: str) -> str:
    return release(decode_entities(text.replace(GAP, ""))).replace(LINE, "\n").lstrip("\n").rstrip()


def block_text(kind: str, text: str) -> str:
    text = text.replace(SHOWN, "")
    if "code" in kind:
        return code_text(text)
    if LINE in text:
        text = BLANK_LINES.sub("\n\n", "\n".join([tidy_line(line) for line in text.split(LINE)])).strip()
        if kind in HEADING_KINDS:
            text = text.replace("\n", " ")
    else:
        text = tidy_line(text)
    if HELD in text:
        text = SPACES.sub(" ", release(text)).strip()
    return "" if text and text[0] in INVISIBLE and not text.strip(INVISIBLE) else text


def visible_blocks(blocks: list[Block]) -> list[Block]:
    return [(kind, text) for kind, content in blocks if (text := block_text(kind, content))]


def write_text(blocks: list[Block]) -> tuple[str, list[Heading]]:
    pieces: list[str] = []
    headings = []
    before_item = "\n\n"
    for kind, text in without_empty_sections(visible_blocks(blocks)):
        if kind[:1] in ITEM_KINDS:
            pieces.append(before_item)
            before_item = "\n"
        else:
            pieces.append(before_item := "\n\n")
            if kind in HEADING_KINDS:
                headings.append((len(kind), text, text))
        pieces.append(text)
    del pieces[:1]
    return "".join(pieces), headings
