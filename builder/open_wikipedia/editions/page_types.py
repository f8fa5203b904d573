"""Whether a page is an article, a disambiguation page or a list."""

import json
from functools import cache
from pathlib import Path
from typing import Literal

from open_wikipedia.editions.contents import QUALIFIER
from open_wikipedia.editions.sections import Section

PageType = Literal["article", "disambiguation", "list"]

FEWEST_ENTRIES, LISTED_A_PROSE = 10, 2  # the second is characters in entries for each one in prose
# A page that opens by defining its title is about a subject, even with a long list of its works or its villages.
FEWEST_ENTRIES_OF_SUBJECT, LISTED_A_PROSE_OF_SUBJECT = 100, 10
OPENING = 200  # characters


def page_type(sections: list[Section], title: str, is_disambiguation: bool | None) -> PageType | None:
    """None for a page of entries that may be a disambiguation page."""
    if is_disambiguation:
        return "disambiguation"
    body = [block for section in sections if section.kind == "body" for block in section.blocks]
    entries = [block.text for block in body if block.is_item]
    entries += ["".join([cell.text for cell in row]) for block in body if block.table for row in block.table.rows]
    listed, prose = sum(map(len, entries)), sum([len(block.text) for block in body if not block.is_item])
    if is_disambiguation is None and listed > prose:
        return None
    is_list = len(entries) >= FEWEST_ENTRIES and listed >= LISTED_A_PROSE * prose
    if is_list and _defines(title, sections[0]) and not _names_a_list(title):
        is_list = len(entries) >= FEWEST_ENTRIES_OF_SUBJECT and listed >= LISTED_A_PROSE_OF_SUBJECT * prose
    return "list" if is_list else "article"


def _defines(title: str, lead: Section) -> bool:
    opening = " ".join([block.text for block in lead.blocks if not block.is_item])[:OPENING].casefold().replace(" ", "")
    return all(word in opening for word in QUALIFIER.sub("", title).casefold().split())


def _names_a_list(title: str) -> bool:
    """A list's lead repeats its title too. The word stands first or last, and in some scripts without a space."""
    name = QUALIFIER.sub("", title).casefold()
    return not _list_words().isdisjoint((name.partition(" ")[0], name.rpartition(" ")[2], name[-2:]))


@cache
def _list_words() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("list_words.txt").read_text("utf-8").casefold().split())


@cache
def disambiguation_templates(code: str) -> list[str]:
    """The names that tell where a source lacks the template, or has it from before there was `__DISAMBIG__`."""
    own = json.loads(Path(__file__).with_name("disambiguation_templates.json").read_bytes())
    return ["Disambig", "Disambiguation", *own.get(code, [])]
