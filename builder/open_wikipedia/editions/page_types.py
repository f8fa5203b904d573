"""Whether a page is an article, a disambiguation page or a list."""

import json
from functools import cache
from pathlib import Path
from typing import Literal

from open_wikipedia.editions.sections import Section
from open_wikipedia.markup.document import Block

PageType = Literal["article", "disambiguation", "list"]

FEWEST_ENTRIES = 10
PROSE_AN_ENTRY = 20  # bytes; a list has an introduction, but little else beside its entries
LONGEST_INTRODUCTION = 2_000  # bytes of prose


def page_type(sections: list[Section], is_disambiguation: bool | None) -> PageType | None:
    """None for a page that may be either of the two that consist of entries."""
    if is_disambiguation:
        return "disambiguation"
    body = [block for section in sections if section.kind == "body" for block in section.blocks]
    entries = sum(map(_entries, body))
    prose = sum(len(block.text.encode()) for block in body if not block.is_item)
    has_little_prose = prose <= min(PROSE_AN_ENTRY * entries, LONGEST_INTRODUCTION)
    if is_disambiguation is None and has_little_prose:
        return None
    return "list" if has_little_prose and entries >= FEWEST_ENTRIES else "article"


def _entries(block: Block) -> int:
    return len(block.table.rows) if block.table else block.is_item


@cache
def disambiguation_templates(code: str) -> list[str]:
    """The names that tell where a source lacks the template, or has it from before there was `__DISAMBIG__`."""
    own = json.loads(Path(__file__).with_name("disambiguation_templates.json").read_bytes())
    return ["Disambig", "Disambiguation", *own.get(code, [])]
