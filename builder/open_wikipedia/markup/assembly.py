"""One page's raw blocks and tables, put together as the Blocks of its Document."""

import re
from collections.abc import Callable

from open_wikipedia.markup.attributes import stand_in
from open_wikipedia.markup.blocks import RawBlock
from open_wikipedia.markup.cells import SourceCell, SourceTable
from open_wikipedia.markup.document import HEADING_KINDS, Block, Cell, Table
from open_wikipedia.markup.links import Links
from open_wikipedia.markup.markers import BREAK, INDEX_END, INDEX_MARKERS, LINK, MARKS, SEAM, start_block, without
from open_wikipedia.markup.spans import Anchors, find_spans
from open_wikipedia.markup.tables import flattened
from open_wikipedia.markup.visible import block_text, code_text, tidy
from open_wikipedia.wikis.language import Language

SPAN = re.compile(r"""\b(col|row)span\s*=\s*["']?\s*(\d{1,3})""", re.IGNORECASE)
WIDEST_SPAN = 64  # columns


class Assembly:
    """`passes` turn wikitext without tables into raw blocks, which have marks if there are `links`."""

    def __init__(
        self, passes: Callable[[str], list[RawBlock]], links: Links | None, language: Language, *, spans: bool
    ) -> None:
        self._passes, self._links, self._language, self._spans = passes, links, language, spans
        self._tables: list[SourceTable] = []
        self._anchors = Anchors()

    def set_aside(self, table: SourceTable) -> str:
        """What stands in the text for a table of data. It is parsed apart, so that it cannot change that text."""
        self._tables.append(table)
        return start_block(f"@table {len(self._tables) - 1}")

    def blocks(self, text: str) -> tuple[list[Block], int]:
        """The blocks, and how many sentences were left out of them."""
        blocks, lost = self._with_edges(text)
        kept, quoted = [], 0
        for block in blocks:
            if "@" not in block.kind:
                kept.append(block._replace(quoted=quoted) if quoted else block)
            elif block.kind.startswith("@table"):
                kept.append(Block("table", "", quoted, table=self._table(self._tables[_number(block)])))
            elif block.kind.endswith("blockquote"):
                quoted = quoted + 1 if block.kind == "@blockquote" else max(quoted - 1, 0)
            elif self._spans:
                kept.append(Block("references", ""))
        return kept, lost

    def _with_edges(self, text: str) -> tuple[list[Block], int]:
        raw = self._passes(text)
        if self._links:
            return self._with_marks(raw, self._links)
        tidied, lost = tidy([content for _, content in raw], self._language.code)
        return [
            Block(kind, shown)
            for (kind, content), tidy_content in zip(raw, tidied, strict=False)
            if (shown := code_text(content) if "code" in kind else block_text(kind, tidy_content)) or "@" in kind
        ], lost

    def _with_marks(self, raw: list[RawBlock], links: Links) -> tuple[list[Block], int]:
        """The text comes from the content without its marks, just as it does where there are none."""
        parts = BREAK.join([content for _, content in raw]).split(LINK)  # text, target, text, ...
        targets, with_marks = list(map(links.target, parts[1::2])), LINK.join(parts[::2])
        plain = with_marks
        for mark in MARKS:
            plain = plain.replace(mark, SEAM)
        contents = plain.split(BREAK)
        tidied, lost = tidy(contents, self._language.code)
        blocks, end = [], 0
        for (kind, _), content, tidy_content, marked in zip(
            raw, contents, tidied, tidy([with_marks], self._language.code)[0], strict=False
        ):
            start, end = end, end + marked.count(LINK)
            text = code_text(content) if "code" in kind else block_text(kind, tidy_content)
            if text or end > start or "@" in kind:
                own, marked = tuple(targets[start:end]), marked.strip()
                if self._spans:
                    spans = find_spans(text, marked, own, self._language.link_trail)
                    anchor = self._anchor(kind, content, text) if kind in HEADING_KINDS else ""
                    blocks.append(Block(kind, text, 0, marked, own, *spans, anchor))
                else:
                    blocks.append(Block(kind, text, 0, marked, own))
        return blocks, lost

    def _anchor(self, kind: str, content: str, text: str) -> str:
        if INDEX_END in content:  # the anchor has it flat
            text = block_text(kind, tidy([without(INDEX_MARKERS, content)], self._language.code)[0][0])
        return self._anchors.of(text)

    def _table(self, source: SourceTable) -> Table:
        """Parse all the cells in one go, each after an edge that gives its number."""
        rows = [row.cells for row in source.rows if not stand_in(row.attributes)]
        written = [cell for row in rows for cell in row]
        text = "".join([f"\n{start_block(f'@cell {n}')}{BREAK}{cell.content}" for n, cell in enumerate(written)])
        cells = list(map(_empty_cell, written))
        blocks: list[Block] = []
        for block in self._with_edges(flattened(text + "\n"))[0]:
            if "@" not in block.kind:
                blocks.append(block)
            elif block.kind.startswith("@cell"):
                blocks = cells[_number(block)].blocks
        remaining = iter(cells)
        pairs = [[(cell.mark, next(remaining)) for cell in row] for row in rows]
        caption = [block for row in pairs for mark, cell in row if mark == "+" for block in cell.blocks]
        body = [[cell for mark, cell in row if mark != "+"] for row in pairs]
        return Table(Cell(caption), [row for row in body if row])


def _number(edge: Block) -> int:
    return int(edge.kind.partition(" ")[2])


def _empty_cell(source: SourceCell) -> Cell:
    if not source.attributes:
        return Cell([], source.mark == "!")
    spans = {side.lower(): int(count) or 1 for side, count in SPAN.findall(source.attributes)}
    return Cell([], source.mark == "!", min(spans.get("col", 1), WIDEST_SPAN), spans.get("row", 1))
