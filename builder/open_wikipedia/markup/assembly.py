"""One page's raw blocks and tables, put together as the Blocks of its Document."""

import re
from collections.abc import Callable, Sequence
from operator import itemgetter

from open_wikipedia.markup.attributes import stand_in
from open_wikipedia.markup.blocks import RawBlocks
from open_wikipedia.markup.cells import SourceCell, SourceTable
from open_wikipedia.markup.document import HEADING_KINDS, Block, Cell, Table, has_spans
from open_wikipedia.markup.links import Links
from open_wikipedia.markup.markers import (
    BREAK,
    GAP,
    HELD,
    INDEX_END,
    INDEX_MARKERS,
    KIND,
    LINE,
    LINK,
    MARKS,
    NO_VALUE,
    SEAM,
    start_block,
    without,
)
from open_wikipedia.markup.spans import Anchors, find_spans
from open_wikipedia.markup.tables import flattened
from open_wikipedia.markup.visible import ZERO_WIDTH, block_text, code_text, single_spaces, tidy
from open_wikipedia.tuples import maker
from open_wikipedia.wikis.language import Language

SPAN = re.compile(r"""\b(col|row)span\s*=\s*["']?\s*(\d{1,3})""", re.IGNORECASE)
_new_block, _new_cell = maker(Block), maker(Cell)
KIND_OF = itemgetter(0)
WIDEST_SPAN = 64  # columns
PLACES_A_CELL, PLACES_A_TABLE = 16, 200  # the room that spans may take in a grid

Assembled = tuple[list[Block], int, Sequence[int]]  # with Document.lost_sentences and Document.gaps


class Assembly:
    """`passes` turn wikitext without tables into raw blocks, with marks if the Links that they are given leave any."""

    def __init__(
        self, passes: Callable[[Links, str], RawBlocks], cell_links: Links, language: Language, counts_gaps: bool
    ) -> None:
        self._passes, self._cell_links, self._language = passes, cell_links, language
        self._tables: list[SourceTable] = []
        self._counts_gaps = counts_gaps

    def set_aside(self, table: SourceTable) -> str:
        """What stands in the text for a table of data. It is parsed apart, so that it cannot change that text."""
        self._tables.append(table)
        return start_block(f"@table {len(self._tables) - 1}")

    def blocks(self, text: str, links: Links, *, spans: bool) -> Assembled:
        blocks, lost, gaps = self._with_edges(text, links, Anchors() if spans else None)
        if (KIND not in text and "<" not in text) or "@" not in "".join(map(KIND_OF, blocks)):
            return blocks, lost, gaps
        kept, quoted = [], 0
        for block in blocks:
            if "@" not in block.kind:
                kept.append(block._replace(quoted=quoted) if quoted else block)
            elif block.kind.startswith("@table"):
                kept.append(Block("table", "", quoted, table=self._table(self._tables[_number(block)])))
            elif block.kind.endswith("blockquote"):
                quoted = quoted + 1 if block.kind == "@blockquote" else max(quoted - 1, 0)
            elif spans:
                kept.append(Block("references", ""))
        return kept, lost, gaps

    def _with_edges(self, text: str, links: Links, anchors: Anchors | None) -> Assembled:
        kinds, contents = self._passes(links, text)
        if links.leaves_marks:
            blocks, lost, texts = self._with_marks(kinds, contents, links, anchors)
        else:
            tidied, lost = tidy(BREAK.join(contents), self._language.code)
            texts = _texts(kinds, contents, tidied)
            blocks = [
                _new_block((kind, text, 0, "", (), (), (), "", None))
                for kind, text in zip(kinds, texts, strict=False)
                if text or "@" in kind
            ]
        return blocks, lost, _gaps(kinds, contents, texts) if self._counts_gaps else ()

    def _with_marks(
        self, kinds: list[str], contents: list[str], links: Links, anchors: Anchors | None
    ) -> tuple[list[Block], int, list[str]]:
        """The blocks, the sentences lost, and each raw block's text. With `anchors`, the blocks get their spans too."""
        parts = BREAK.join(contents).split(LINK)  # text, target, text, ...
        targets = tuple(map(links.target, parts[1::2]))
        tidied, lost = tidy(LINK.join(parts[::2]), self._language.code)
        texts = _texts(kinds, contents, single_spaces(without(MARKS, tidied)))
        blocks, end, trail = [], 0, self._language.link_trail
        for kind, content, marked, text in zip(kinds, contents, tidied.split(BREAK), texts, strict=False):
            own = targets[end : (end := end + marked.count(LINK))] if LINK in marked else ()
            if not text and not own and "@" not in kind:
                continue
            if anchors is None:
                blocks.append(_new_block((kind, text, 0, marked.strip(), own, (), (), "", None)))
            else:
                found, formulas = find_spans(text, marked := marked.strip(), own, trail)
                anchor = anchors.of(self._flat_text(kind, content, text)) if kind in HEADING_KINDS else ""
                blocks.append(_new_block((kind, text, 0, marked, own, found, formulas, anchor, None)))
        return blocks, lost, texts

    def _flat_text(self, kind: str, content: str, text: str) -> str:
        """A block's `text` with its indices as ordinary characters."""
        if INDEX_END not in content:
            return text
        return block_text(kind, tidy(without(INDEX_MARKERS, _without_marks(content)), self._language.code)[0])

    def _table(self, source: SourceTable) -> Table:
        """Parse all the cells in one go, each after an edge that gives its number."""
        rows = [row.cells for row in source.rows if not stand_in(row.attributes)]
        written = [cell for row in rows for cell in row]
        text = "".join([f"\n{start_block(f'@cell {n}')}{BREAK}{cell.content}" for n, cell in enumerate(written)])
        cells = list(map(_empty_cell, written))
        blocks: list[Block] = []
        for block in self._with_edges(flattened(text + "\n"), self._cell_links, None)[0]:
            if "@" not in block.kind:
                blocks.append(block)
            elif block.kind.startswith("@cell"):
                blocks = cells[_number(block)].blocks
        remaining = iter(cells)
        pairs = [[(cell.mark, next(remaining)) for cell in row] for row in rows]
        caption = [block for row in pairs for mark, cell in row if mark == "+" for block in cell.blocks]
        body = [[cell for mark, cell in row if mark != "+"] for row in pairs]
        return Table(Cell(caption), _within_bounds([row for row in body if row]))


def _texts(kinds: list[str], contents: list[str], tidied: str) -> list[str]:
    """Each block's text. `tidied` is all their `contents`, tidied and without marks."""
    texts = tidied.split(BREAK)
    if HELD in tidied or LINE in tidied or ZERO_WIDTH in tidied:
        texts = [
            block_text(kind, text) if HELD in text or LINE in text or ZERO_WIDTH in text else text
            for kind, text in zip(kinds, texts, strict=False)
        ]
    texts = list(map(str.strip, texts))
    if "code" in "".join(kinds):
        for place in (place for place, kind in enumerate(kinds) if "code" in kind):
            texts[place] = code_text(_without_marks(contents[place]))
    return texts


def _gaps(kinds: list[str], contents: list[str], texts: list[str]) -> list[int]:
    counts = [0]
    for kind, content, text in zip(kinds, contents, texts, strict=False):
        if kind in HEADING_KINDS and text:
            counts.append(0)
        if GAP in content or NO_VALUE in content:
            counts[-1] += sum(map(_without_marks(content).count, (GAP, NO_VALUE)))
    return counts


def _without_marks(content: str) -> str:
    return without(MARKS, SEAM.join(content.split(LINK)[::2]))


def _within_bounds(rows: list[list[Cell]]) -> list[list[Cell]]:
    """The rows without their spans, if those would make a grid out of all proportion to the cells."""
    if not has_spans(rows):
        return rows
    places = sum(
        cell.columns * min(cell.rows, len(rows)) + len(row) * (min(cell.rows, len(rows)) - 1)
        for row in rows
        for cell in row
    )
    if places <= PLACES_A_CELL * sum(map(len, rows)) + PLACES_A_TABLE:
        return rows
    return [[Cell(cell.blocks, cell.is_header) for cell in row] for row in rows]


def _number(edge: Block) -> int:
    return int(edge.kind.partition(" ")[2])


def _empty_cell(source: SourceCell) -> Cell:
    if not source.attributes:
        return _new_cell(([], source.mark == "!", 1, 1))
    spans = {side.lower(): int(count) or 1 for side, count in SPAN.findall(source.attributes)}
    return Cell([], source.mark == "!", min(spans.get("col", 1), WIDEST_SPAN), spans.get("row", 1))
