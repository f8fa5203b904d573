"""One page's raw blocks and tables, put together as the Blocks of its Document."""

import re
from collections.abc import Callable
from functools import cache

from open_wikipedia.markup.attributes import stand_in
from open_wikipedia.markup.blocks import RawBlock
from open_wikipedia.markup.cells import SourceCell, SourceTable
from open_wikipedia.markup.document import HEADING_KINDS, Block, Cell, Table
from open_wikipedia.markup.links import Links
from open_wikipedia.markup.markers import BREAK, INDEX_MARKERS, LINK, MARKS, SEAM, start_block, without
from open_wikipedia.markup.spans import Anchors, with_spans
from open_wikipedia.markup.tables import flattened
from open_wikipedia.markup.visible import block_text, code_text, tidy
from open_wikipedia.wikis.language import Language

SPAN = re.compile(r"""\b(col|row)span\s*=\s*["']?\s*(\d{1,3})""", re.IGNORECASE)
WIDEST_SPAN = 64  # columns
_pattern = cache(re.compile)


class Assembly:
    """`passes` turn wikitext without tables into raw blocks, which have marks if there are `links`."""

    def __init__(
        self, passes: Callable[[str], list[RawBlock]], links: Links | None, language: Language, *, spans: bool
    ) -> None:
        self._passes, self._links, self._language, self._spans = passes, links, language, spans
        self._tables: list[SourceTable] = []
        self._trail = _pattern(language.link_trail)
        self._anchors = Anchors()

    def set_aside(self, table: SourceTable) -> str:
        """What stands in the text for a table of data. It is parsed apart, so that it cannot change that text."""
        self._tables.append(table)
        return start_block(f"@table {len(self._tables) - 1}")

    def blocks(self, text: str) -> tuple[list[Block], int]:
        """The blocks, and how many sentences were left out of them."""
        blocks, lost = self._with_edges(text)
        if not any(block.kind[:1] == "@" for block in blocks):
            return blocks, lost
        kept, quoted = [], 0
        for block in blocks:
            if block.kind[:1] != "@":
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
                block = Block(kind, text, 0, marked.strip(), tuple(targets[start:end]))
                blocks.append(self._with_spans(block, content) if self._spans else block)
        return blocks, lost

    def _with_spans(self, block: Block, content: str) -> Block:
        if block.kind in HEADING_KINDS:
            (flat,), _ = tidy([without(INDEX_MARKERS, content)], self._language.code)
            block = block._replace(anchor=self._anchors.of(block_text(block.kind, flat)))
        return with_spans(block, self._trail)

    def _table(self, source: SourceTable) -> Table:
        """Parse all the cells in one go, each after an edge that gives its number."""
        rows = [row.cells for row in source.rows if not stand_in(row.attributes)]
        written = [cell for row in rows for cell in row]
        text = "".join([f"\n{start_block(f'@cell {n}')}{BREAK}{cell.content}" for n, cell in enumerate(written)])
        cells = list(map(_empty_cell, written))
        blocks: list[Block] = []
        for block in self._with_edges(flattened(text + "\n"))[0]:
            if block.kind[:1] != "@":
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
