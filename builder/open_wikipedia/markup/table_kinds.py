"""What a table is for: to lay out running text, to hold data, or to stand beside the text as a box.

Its class tells where it has one. Many wikis' tables have none, and are told by their shape and their dress.
"""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from open_wikipedia.markup import table_shapes as shapes
from open_wikipedia.markup.attributes import stand_in
from open_wikipedia.markup.cells import SourceTable

TableKind = Literal["layout", "data", "infobox", "box"]

_CLASS = r"""\bclass\s*=\s*["']?[^"'=]{0,200}?"""
INFOBOX_CLASS = re.compile(_CLASS + "(?:infobox|taxobox|infocaseta|sinottico)", re.IGNORECASE)
BOX_CLASS = re.compile(_CLASS + "(?:messagebox|navbox|mbox|succession-box|vertical-navbox)", re.IGNORECASE)
QUOTATION_CLASS = re.compile(_CLASS + "(?:quot|cita[tz]|zitat|poem|beyt)", re.IGNORECASE)
COLUMNS_CLASS = re.compile(_CLASS + "(?:col-begin|multicol|numblk)", re.IGNORECASE)
DATA_CLASS = re.compile(r"wikitable|prettytable|sortable|tracklist")
PRESENTATION = re.compile(r"""\brole\s*=\s*["']?presentation""")
FLOATED = re.compile(r"""\balign\s*=\s*["']?right|float\s*:?\s*(?:right|left)|(?<!-)\btright""", re.IGNORECASE)
DRESSED = re.compile(r"toccolours|\b(?:style|align|bgcolor|width)\s*=", re.IGNORECASE)

TEXT_BLOCK = re.compile(r"\n[*#]|\n==|<(?:li|blockquote|h[2-4])\b|\x05")
LAYOUT_CONTENT = re.compile(rf"{TEXT_BLOCK.pattern}|{shapes.FORMULA.pattern}|\{{\||\n\n")
TALLEST_QUOTATION = 4  # rows
WIDEST_INFOBOX = 4  # cells


class Setting(NamedTuple):
    """What the page around a table says of it."""

    is_floated: bool = False  # by an element that it stands in
    opens_page: bool = False
    within: TableKind | None = None  # what the class of an element that it stands in says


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
    if shapes.has_column_heads(rows):
        return "data"
    if shapes.is_title_over_links(rows):
        return "box"
    is_floated, is_form = setting.is_floated or FLOATED.search(table.attributes), shapes.is_titled_form(table, rows)
    if is_form and (is_floated or setting.opens_page):
        return "infobox"
    if kind == "data":
        return kind
    is_dressed, is_narrow = DRESSED.search(table.attributes), all(len(row) <= WIDEST_INFOBOX for row in rows)
    if is_floated or (setting.opens_page and is_dressed and is_narrow):
        return "infobox"
    return "box" if shapes.is_notice(rows) or (is_dressed and shapes.is_navigation(table)) else "data"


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
    return bool(LAYOUT_CONTENT.search(content)) or shapes.is_stanza(content)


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
    filled = [content for cell in cells if cell.mark != "+" and shapes.shows_words(content := cell.content)]
    in_blocks = sum(bool(TEXT_BLOCK.search(content)) for content in filled)
    if in_blocks and (2 * in_blocks >= len(filled) or any("\n==" in content for content in filled)):
        return True
    return bool(filled) and (
        all(map(shapes.is_a_table, filled))
        or shapes.is_numbered_formula(filled)
        or shapes.is_verse(table, filled)
        or shapes.is_prose(table, filled)
    )


def is_quotation(table: SourceTable) -> bool:
    """Whether it has the class of one, or a first cell with nothing but a large quotation mark."""
    is_ornamented = len(table.rows) <= TALLEST_QUOTATION and any(map(shapes.is_ornament, table.cells[:1]))
    return is_ornamented or bool(QUOTATION_CLASS.search(table.attributes))
