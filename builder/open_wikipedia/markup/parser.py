"""The passes that follow template expansion, in MediaWiki's order. Each is linear in the page's size."""

import re
from functools import cached_property, lru_cache

from open_wikipedia.markup import tables
from open_wikipedia.markup.attributes import stand_in
from open_wikipedia.markup.blocks import RawBlock, break_poems, split_definitions, to_blocks
from open_wikipedia.markup.cells import SourceCell, SourceTable
from open_wikipedia.markup.document import HEADING_KINDS, Block, Cell, Detail, Document, Table
from open_wikipedia.markup.html_tags import resolve_html
from open_wikipedia.markup.links import Links
from open_wikipedia.markup.markers import BREAK, HELD, LINK, MARKS, POEM, POEM_END, SHOWN, start_block
from open_wikipedia.markup.quotes import resolve_quotes
from open_wikipedia.markup.spans import Anchors, with_spans
from open_wikipedia.markup.variants import Converter
from open_wikipedia.markup.visible import tidy, visible_text
from open_wikipedia.wikis.site import Site, is_case_sensitive

MARK = re.compile(f"[{MARKS}]")
SPAN = re.compile(r"""\b(col|row)span\s*=\s*["']?\s*(\d{1,3})""", re.IGNORECASE)
WIDEST_SPAN = 64  # columns


def switch_pattern(site: Site, *names: str) -> re.Pattern[str]:
    """Matches the behaviour switches with these names, such as `__NOTOC__`, in all their local spellings."""
    choices = (
        re.escape(word) if is_case_sensitive(name) else f"(?i:{re.escape(word)})"
        for name in names
        for word in sorted(site.magic_words(name), key=len, reverse=True)
        if word.startswith(("_", "＿"))
    )
    return re.compile(f"(?=[_＿])(?:{'|'.join(choices)})")


def _has_doubled(text: str, rare: str) -> bool:
    """`rare * 2 in text`, but one character is found much faster than two."""
    at = -1
    while (at := text.find(rare, at + 1)) >= 0:
        if text[at + 1 : at + 2] == rare:
            return True
    return False


class Markup:
    """Parses one wiki's expanded wikitext into Documents, with the `detail` that is asked for."""

    def __init__(
        self, site: Site, detail: Detail = Detail.NONE, variant: str | None = None, *, marks: bool = False
    ) -> None:
        self._old = marks
        detail = Detail.MARKS if marks else detail
        self._site = site
        self._marks = bool(detail & (Detail.MARKS | Detail.LINKS))
        self._spans, self._categories = Detail.LINKS in detail, Detail.CATEGORIES in detail
        self._tables = Detail.TABLES in detail
        self._links = Links(site, marks=self._marks)
        self._converter = Converter(site.language.variants) if site.language.variants else None
        self._switch_name = lru_cache(256)(self._name_of_switch)

    def parse(self, text: str, footnotes: str = "") -> Document:
        """`footnotes` give no text, but can set categories."""
        text = f"\n{text}\n"
        if self._old:  # until expansion/ reads the Document
            raw = self._raw_blocks(tables.running_text(text, None))
            return [(kind, LINK.join(content.split(LINK)[::2])) for kind, content in raw]
        switches: frozenset[str] = frozenset()
        if _has_doubled(text, "_") or _has_doubled(text, "＿"):
            switches = frozenset(map(self._switch_name, self._switches.findall(text)))
            text = self._switches.sub("", text)
        categories = self._links.categories(text + footnotes) if self._categories else ()
        has_math = HELD in text and f"{HELD}UNIQ--math-" in text
        aside: list[SourceTable] = []

        def set_aside(table: SourceTable) -> str:
            aside.append(table)
            return start_block("@data") + str(len(aside) - 1)

        blocks: list[Block] = []
        quoted, anchors = 0, Anchors()
        for kind, content in self._raw_blocks(tables.running_text(text, set_aside if self._tables else None)):
            if kind[:1] != "@":
                if self._marks:
                    if block := self._marked_block(kind, content, quoted, anchors):
                        blocks.append(block)
                elif shown := visible_text(kind, content):
                    blocks.append(Block(kind, shown, quoted))
            elif kind == "@data":
                blocks.append(Block("table", "", quoted, table=self._table(aside[int(content)], anchors)))
            elif kind == "@references":
                blocks += [Block("references", "")] * self._spans
            else:
                quoted = quoted + 1 if kind == "@blockquote" else max(quoted - 1, 0)
        return Document(blocks, switches, has_math, 0, categories)

    @cached_property
    def _switches(self) -> re.Pattern[str]:
        return switch_pattern(self._site, *self._site.language.magic_words)

    def _name_of_switch(self, written: str) -> str:
        words = self._site.language.magic_words
        return next((name for name in words if written.lower() in map(str.lower, self._site.magic_words(name))), "")

    def _raw_blocks(self, text: str) -> list[RawBlock]:
        if POEM in text or POEM_END in text:  # a table can have taken one half along
            text = break_poems(text)
        text = split_definitions(text)
        if "<" in text:
            text = resolve_html(text, marks=self._marks)
        text = self._links.resolve(text)
        text = resolve_quotes(text, marks=self._marks, glottal_stops=self._site.has_glottal_stops)
        if "[" in text:
            text = self._links.resolve_external(text)
        if self._converter and "-{" in text:
            text = self._converter.resolve(text)
        return to_blocks(text)

    def _marked_block(self, kind: str, content: str, quoted: int, anchors: Anchors) -> Block | None:
        parts = content.split(LINK)  # text, target, text, ...
        content, targets = LINK.join(parts[::2]), tuple(map(self._links.target, parts[1::2]))
        text = visible_text(kind, MARK.sub(SHOWN, content))
        if not text and not targets:
            return None
        block = Block(kind, text, quoted, tidy(content), targets)
        if not self._spans:
            return block
        return with_spans(block._replace(anchor=anchors.of(text)) if kind in HEADING_KINDS else block)

    def _table(self, source: SourceTable, anchors: Anchors) -> Table:
        """Parse all the cells in one go, each after an edge that gives its number."""
        rows = [row.cells for row in source.rows if not stand_in(row.attributes)]
        written = [cell for row in rows for cell in row]
        text = "".join(f"\n{start_block('@cell')}{number}{BREAK}{cell.content}" for number, cell in enumerate(written))
        contents: list[list[Block]] = [[] for _ in written]
        blocks: list[Block] = []
        for kind, content in self._raw_blocks(tables.flattened(text + "\n")):
            if kind == "@cell":
                blocks = contents[int(content)]
            elif kind[:1] != "@" and (block := self._marked_block(kind, content, 0, anchors)):
                blocks.append(block)
        remaining = iter(contents)
        cells = [[(cell, next(remaining)) for cell in row] for row in rows]
        caption = [block for row in cells for cell, blocks in row if cell.mark == "+" for block in blocks]
        body = [[_cell(*pair) for pair in row if pair[0].mark != "+"] for row in cells]
        return Table(Cell(caption), [row for row in body if row])


def _cell(source: SourceCell, blocks: list[Block]) -> Cell:
    spans = {side.lower(): int(count) or 1 for side, count in SPAN.findall(source.attributes)}
    return Cell(blocks, source.mark == "!", min(spans.get("col", 1), WIDEST_SPAN), spans.get("row", 1))
