"""What a table is for: to lay out running text, to hold data, or to stand beside the text as a box.

Its class tells where it has one. Many wikis' tables have none, and are told by their shape and their dress.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from open_wikipedia.markup.attributes import stand_in
from open_wikipedia.markup.cells import SourceCell, SourceTable
from open_wikipedia.markup.entities import decode_entities

TableKind = Literal["layout", "data", "infobox", "box"]

_CLASS = r"""\bclass\s*=\s*["']?[^"'=]{0,200}?"""
INFOBOX_CLASS = re.compile(_CLASS + "(?:infobox|taxobox|infocaseta|sinottico)", re.IGNORECASE)
BOX_CLASS = re.compile(_CLASS + "(?:messagebox|navbox|mbox|succession-box|vertical-navbox)", re.IGNORECASE)
QUOTATION_CLASS = re.compile(_CLASS + "(?:quot|cita[tz]|zitat|poem)", re.IGNORECASE)
COLUMNS_CLASS = re.compile(_CLASS + "(?:col-begin|multicol|numblk)", re.IGNORECASE)
DATA_CLASS = re.compile(r"wikitable|prettytable|sortable|tracklist")
PRESENTATION = re.compile(r"""\brole\s*=\s*["']?presentation""")
FLOATED = re.compile(r"""\balign\s*=\s*["']?right|float\s*:?\s*(?:right|left)|(?<!-)\btright""", re.IGNORECASE)
FRAMED = re.compile(
    r"toccolours|border\s*:[^;]{0,30}(?:solid|dashed)|background(?:-color)?\s*:\s*#|bgcolor", re.IGNORECASE
)
DRESSED = re.compile(r"toccolours|\b(?:style|align|bgcolor|width)\s*=", re.IGNORECASE)

TEXT_BLOCK = re.compile(r"\n[*#]|\n==|<(?:li|blockquote|h[2-4])\b|\x05")
LINE_BREAK = re.compile(r"<br\b", re.IGNORECASE)
FORMULA = re.compile("\x7fUNIQ--(?:math|chem)-[^\x7f]*+\x7f")
LAYOUT_CONTENT = re.compile(rf"{TEXT_BLOCK.pattern}|{FORMULA.pattern}|\{{\|")
PICTURE = re.compile(r"\[\[[^\[\]|:]++:[^\[\]|]*?\.(?i:svg|png|jpe?g|gif)\s*+(?:\|[^\[\]]*+)?\]\]")
LINK = re.compile(r"\[\[[^\[\]]*+\]\]")
RUN_OF_LINKS = re.compile(r"\]\](?:\s*+[|·•]\s*+\[\[[^\[\]]*+\]\]){2}")
TAG = re.compile(r"<[^<>]*+>")
TAG_OR_ENTITY = re.compile(rf"{TAG.pattern}|&#?\w++;")
LETTER = re.compile(r"[^\W\d_]")
WORD_CHARACTER = re.compile(r"[^\W_]")
QUOTATION_MARKS = frozenset("“”„«»❝❞")
SHORTEST_STANZA = 4  # lines
TALLEST_QUOTATION = 4  # rows
LONGEST_DRESS = 2000  # characters of tags and pictures before a cell's first word
FEWEST_LINKS = 5  # in a navigation box
LONGEST_NOTICE = 3  # cells: an icon, the words, another icon


class Setting(NamedTuple):
    """What the page around a table says of it."""

    is_floated: bool = False  # by an element that it stands in
    opens_page: bool = False


NO_SETTING = Setting()


@lru_cache(4096)
def kind_by_attributes(attributes: str) -> TableKind | None:
    """None if only the cells can tell."""
    if INFOBOX_CLASS.search(attributes):
        return "infobox"
    if stand_in(attributes) or BOX_CLASS.search(attributes):
        return "box"
    if PRESENTATION.search(attributes) or COLUMNS_CLASS.search(attributes):
        return "layout"
    return "data" if DATA_CLASS.search(attributes) else None


def kind_of(table: SourceTable, setting: Setting = NO_SETTING) -> TableKind:
    if is_layout(table):
        return "layout"
    kind = kind_by_attributes(table.attributes)
    if kind and kind != "data":
        return kind
    if setting.is_floated and not kind:
        return "infobox"
    rows = [row.cells for row in table.rows if row.cells and row.cells[-1].mark != "+"]
    if _has_column_heads(rows):
        return "data"
    is_beside_the_text = setting.is_floated or FLOATED.search(table.attributes)
    if _is_title_over_links(rows):
        return "box"
    if kind == "data":
        return "infobox" if (is_beside_the_text or setting.opens_page) and _is_titled_form(table, rows) else "data"
    is_dressed = DRESSED.search(table.attributes)
    if is_beside_the_text or (setting.opens_page and (is_dressed or _is_titled_form(table, rows))):
        return "infobox"
    return "box" if _is_notice(rows) or (is_dressed and _is_navigation(table)) else "data"


@lru_cache(4096)
def rules_out_layout(attributes: str) -> bool:
    if kind := kind_by_attributes(attributes):
        return kind != "layout"
    return bool(FLOATED.search(attributes) or "toccolours" in attributes) and not QUOTATION_CLASS.search(attributes)


def could_be_data(attributes: str, source: str) -> bool:
    """A quick test that spares most boxes from being read."""
    if kind := kind_by_attributes(attributes):
        return kind == "data"
    return not FLOATED.search(attributes) or "!" in source or "<th" in source.lower()


def could_be_layout(content: str) -> bool:
    """Whether a table could be a layout for having this in its cells."""
    return bool(LAYOUT_CONTENT.search(content)) or len(LINE_BREAK.findall(content)) + 1 >= SHORTEST_STANZA


def is_layout(table: SourceTable) -> bool:
    """Whether its cells are running text. Header cells say that they are not."""
    if rules_out_layout(table.attributes):
        return False
    if kind_by_attributes(table.attributes):
        return True
    cells = table.cells
    if any(cell.mark == "!" for cell in cells):
        return False
    if is_quotation(table):
        return True
    if not could_be_layout(" ".join([cell.content for cell in cells])):
        return False
    filled = [content for cell in cells if cell.mark != "+" and _shows_words(content := cell.content)]
    in_blocks = sum(bool(TEXT_BLOCK.search(content)) for content in filled)
    if in_blocks and (2 * in_blocks >= len(filled) or any("\n==" in content for content in filled)):
        return True
    return bool(filled) and (all(map(_is_a_table, filled)) or _is_numbered_formula(filled) or _is_verse(table, filled))


def is_quotation(table: SourceTable) -> bool:
    """Whether it has the class of one, or a first cell with nothing but a large quotation mark."""
    is_ornamented = len(table.rows) <= TALLEST_QUOTATION and any(map(is_ornament, table.cells[:1]))
    return is_ornamented or bool(QUOTATION_CLASS.search(table.attributes))


def is_ornament(cell: SourceCell) -> bool:
    return decode_entities(TAG.sub("", cell.content)).strip("\x13\n \xa0'") in QUOTATION_MARKS


def _bare(content: str) -> str:
    return TAG_OR_ENTITY.sub(" ", PICTURE.sub(" ", content))


def _shows_words(content: str) -> bool:
    return content[1:2].isalnum() or "{|" in content or bool(WORD_CHARACTER.search(_bare(content[:LONGEST_DRESS])))


def _is_a_table(content: str) -> bool:
    return content.lstrip("\x13\n :").startswith("{|") and content.rstrip("\x13\n ").endswith("|}")


def _is_numbered_formula(filled: list[str]) -> bool:
    return "\x7f" in filled[0] and all(not LETTER.search(_bare(FORMULA.sub("", content))) for content in filled)


def _is_verse(table: SourceTable, filled: list[str]) -> bool:
    """Stanzas side by side, as of a song and its translation."""
    return not FRAMED.search(table.attributes) and all(
        len(LINE_BREAK.findall(content)) + 1 >= SHORTEST_STANZA and "[[" not in content for content in filled
    )


def _has_column_heads(rows: list[list[SourceCell]]) -> bool:
    """In an infobox, two header cells side by side stand over pictures, such as a flag and a coat of arms."""
    for heads, below in pairwise(rows[:3]):
        if len(heads) > 1:
            return (
                all(cell.mark == "!" for cell in heads)
                and sum(_shows_words(cell.content) for cell in heads) > 1
                and any(_shows_words(cell.content) for row in rows[1:4] if len(row) > 1 for cell in row)
                and (len(heads) > 2 or (len(below) > 1 and any(_shows_words(cell.content) for cell in below)))
            )
    return False


def _is_titled_form(table: SourceTable, rows: list[list[SourceCell]]) -> bool:
    """A title, and under it labels with their values."""
    has_title = len(rows) > 2 and (len(rows[0]) == 1 or any(cell.mark == "+" for cell in table.cells))
    return has_title and max(map(len, rows)) == 2


def _is_notice(rows: list[list[SourceCell]]) -> bool:
    """One row, in which an icon stands beside the words."""
    if len(rows) != 1 or len(rows[0]) > LONGEST_NOTICE:
        return False
    first = rows[0][0].content
    return bool(PICTURE.search(first)) and not _shows_words(first)


def _is_title_over_links(rows: list[list[SourceCell]]) -> bool:
    """A header, and under it nothing but runs of links such as `[[a]] · [[b]] · [[c]]`."""
    if len(rows) < 2 or rows[0][0].mark != "!":
        return False
    contents = (cell.content for row in rows[1:] for cell in row if cell.mark == "|")
    return bool(RUN_OF_LINKS.search(rows[1][-1].content + rows[1][0].content)) and all(
        RUN_OF_LINKS.search(content) or not _shows_words(content) for content in contents
    )


def _is_navigation(table: SourceTable) -> bool:
    """Links with little between them, in a frame."""
    text = _bare(" ".join([cell.content for cell in table.cells if cell.mark == "|"]))
    between, links = LINK.subn("", text)
    if links < FEWEST_LINKS or 2 * len(WORD_CHARACTER.findall(between)) > len(text) - len(between):
        return False
    filled = sum(_shows_words(cell.content) for cell in table.cells)
    has_lists_of_links = links >= 2 * filled or "{|" in text
    is_framed = FRAMED.search(table.attributes) and (has_lists_of_links or not WORD_CHARACTER.search(between))
    return "toccolours" in table.attributes or bool(is_framed)
