"""What a table is for: to lay out running text, to hold data, or to stand beside the text as a box."""

import re
from typing import Literal

from open_wikipedia.markup.attributes import stand_in
from open_wikipedia.markup.cells import SourceTable

TableKind = Literal["layout", "data", "infobox", "box"]

INFOBOX_CLASS = re.compile(r"""\bclass\s*=\s*["']?[^"'=]*?(?:infobox|taxobox|infocaseta|sinottico)""", re.IGNORECASE)
DATA_CLASS = re.compile(r"wikitable|prettytable|sortable")
PRESENTATION = re.compile(r"""\brole\s*=\s*["']?presentation""")
FLOATED = re.compile(r"""\balign\s*=\s*["']?right|float\s*:\s*right|floatright""", re.IGNORECASE)
QUOTATION_CLASS = re.compile(r"""\bclass\s*=\s*["']?[^"'=]*?(?:quot|cita[tz]|zitat|poem)""", re.IGNORECASE)
TEXT_BLOCK = re.compile(r"\n[*#]|\n==|<(?:li|blockquote|h[2-4])\b|\x05")


def kind_by_attributes(attributes: str) -> TableKind | None:
    """None if only the cells can tell."""
    if INFOBOX_CLASS.search(attributes):
        return "infobox"
    if stand_in(attributes):
        return "box"
    if PRESENTATION.search(attributes):
        return "layout"
    return "data" if DATA_CLASS.search(attributes) else None


def kind_of(table: SourceTable) -> TableKind:
    if kind := kind_by_attributes(table.attributes):
        return kind
    if FLOATED.search(table.attributes):
        return "infobox"
    cells = table.cells
    if any(cell.mark == "!" for cell in cells):
        return "data"
    if QUOTATION_CLASS.search(table.attributes) or any(TEXT_BLOCK.search(cell.content) for cell in cells):
        return "layout"
    return "data"
