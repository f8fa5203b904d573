"""A parsed page: what all editions share."""

from collections.abc import Callable, Sequence
from enum import Flag, auto
from operator import attrgetter
from typing import NamedTuple

from open_wikipedia.wikis.titles import Target

HEADING_KINDS = frozenset("=" * level for level in range(1, 7))
LIST_MARKS = "*#:;"
ITEM_KINDS = frozenset(LIST_MARKS)  # what a list item's kind starts with


class Detail(Flag):
    """What a parse finds besides the blocks and their text. None of it changes that text."""

    NONE = 0
    MARKS = auto()  # Block.marked and Block.targets, from which Markdown is written
    LINKS = auto()  # Block.links, Block.formulas and Block.anchor, outside tables
    TABLES = auto()  # blocks of the kind "table"
    CATEGORIES = auto()
    GAPS = auto()
    ALL = MARKS | LINKS | TABLES | CATEGORIES | GAPS


class Link(NamedTuple):
    """A link's label, as offsets in its block's text. `[https://example.org]` has none: it starts where it ends."""

    start: int
    end: int
    target: Target | str  # a page of this wiki or another, or a URL


class Block(NamedTuple):
    """A paragraph, a heading, a list item or the like.

    Only with some Detail are there blocks without text: a "table", "references" where a list of footnotes stood, and
    a block of unlabelled links.
    """

    # "" for a paragraph, "==" for a heading, an item's prefix such as "*#", "code" and its language, "formula"
    kind: str
    text: str
    quoted: int = 0  # how many quotations it stands in
    marked: str = ""  # the text with the markers of emphasis, links, line breaks and held text
    targets: tuple[Target | str, ...] = ()  # of the links in `marked`
    links: tuple[Link, ...] = ()
    formulas: tuple[tuple[int, int], ...] = ()  # the start and end of each piece of TeX in the text
    anchor: str = ""  # a heading's, as MediaWiki makes it, not escaped for a URL
    table: "Table | None" = None

    @property
    def level(self) -> int:
        """A heading's level; 0 for any other block."""
        return len(self.kind) if self.kind in HEADING_KINDS else 0

    @property
    def is_item(self) -> bool:
        return self.kind[:1] in ITEM_KINDS


class Cell(NamedTuple):
    """A cell of a table, and how many columns and rows it spans."""

    blocks: list[Block]
    is_header: bool = False
    columns: int = 1
    rows: int = 1

    @property
    def text(self) -> str:
        return "\n".join([block.text for block in self.blocks if block.text])


def has_spans(rows: list[list[Cell]]) -> bool:
    return not all(cell.columns == cell.rows == 1 for row in rows for cell in row)


class Table(NamedTuple):
    """A table of data. Each cell stands once, as it is written; `grid` lays out the spans."""

    caption: Cell
    rows: list[list[Cell]]

    def grid(self) -> list[list[Cell | None]]:
        """The cell at each place, so that a spanning cell is there several times. Rows can differ in length."""
        if not has_spans(self.rows):
            return [[*row] for row in self.rows]
        grid: list[list[Cell | None]] = [[] for _ in self.rows]
        for number, row in enumerate(self.rows):
            places, column = grid[number], 0
            for cell in row:
                while column < len(places) and places[column] is not None:
                    column += 1
                for covered in grid[number : number + cell.rows]:
                    covered += [None] * (column - len(covered))
                    covered[column : column + cell.columns] = [cell] * cell.columns
                column += cell.columns
        return grid


class Document(NamedTuple):
    """A page's blocks, also the headings over nothing, and what its markup says of the page as a whole."""

    blocks: list[Block]
    switches: frozenset[str] = frozenset()  # the names of its behaviour switches, such as "disambiguation"
    has_math: bool = False
    lost_sentences: int = 0  # left out because a value in them had to come from Wikidata
    categories: tuple[str, ...] = ()
    gaps: Sequence[int] = ()  # how many calls failed in the text of the lead, and under each heading that has text


def shown_blocks(blocks: list[Block], is_shown: Callable[[Block], object] = attrgetter("text")) -> list[Block]:
    """Those that an edition shows, but for each heading that has only headings under it."""
    kept: list[Block] = []
    waiting: list[Block] = []
    for block in filter(is_shown, blocks):
        if block.kind in HEADING_KINDS:
            while waiting and len(waiting[-1].kind) >= len(block.kind):
                waiting.pop()
            waiting.append(block)
        else:
            if waiting:
                kept += waiting
                waiting = []
            kept.append(block)
    return kept
