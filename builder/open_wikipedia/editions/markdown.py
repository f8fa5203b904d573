"""Blocks written as Markdown: CommonMark, with GitHub's tables and `$` formulas."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from urllib.parse import quote

from open_wikipedia.editions.markdown_inline import escape, fence, inline_markdown
from open_wikipedia.markup.document import HEADING_KINDS, ITEM_KINDS, Block, Cell, Table, shown_blocks
from open_wikipedia.markup.markers import BOLD, LINE, LINK, LINK_END, without
from open_wikipedia.markup.visible import single_spaces
from open_wikipedia.wikis.site import Site, Target, url_escape

BLOCK_START = re.compile(r"[0-9]{1,9}(?=[.)](?:\s|$))|(?=[#>+=|:-])")
FIRST_OF_BLOCK_START = frozenset("0123456789#>+=|:-")
UNSAFE_IN_URL = re.compile(r"[\s()<>\\|`$&](?:(?<!&)|(?=#?\w+;))")
DEEPEST = 8  # levels of lists or quotations; deeper ones are written at this level


def _safe(address: str) -> str:
    return UNSAFE_IN_URL.sub(lambda unsafe: quote(unsafe[0]), address)


def _as_no_block(line: str) -> str:
    start = line[:1] in FIRST_OF_BLOCK_START and BLOCK_START.match(line)
    return f"{start[0]}\\{line[start.end() :]}" if start else line


class _Lists:
    """The lists that are open, for the marker and indentation of the next item."""

    def __init__(self) -> None:
        self._open = [("", 0, "")]  # each level's prefix in wikitext, its count of items, and its content's indentation

    def place(self, kind: str) -> tuple[str, str, bool]:
        """The prefixes of a block's first line and of its others, and whether it follows without a blank line."""
        if not kind and len(self._open) == 1:
            return "", "", False
        prefix, levels = kind[-DEEPEST:] if kind[:1] in ITEM_KINDS else "", self._open
        was_open = len(levels) > 1
        while not prefix.startswith(levels[-1][0]):
            levels.pop()
        if not prefix.endswith(("*", "#")):
            return levels[-1][2], levels[-1][2], False
        count = levels.pop()[1] + 1 if levels[-1][0] == prefix else 1
        first = levels[-1][2] + ("- " if prefix[-1] == "*" else f"{count}. ")
        levels.append((prefix, count, " " * len(first)))
        return first, levels[-1][2], was_open


class MarkdownWriter:
    """Writes one wiki's blocks, parsed with Detail.MARKS. `links` is "url", "title" or "none"."""

    def __init__(self, site: Site, links: str = "url") -> None:
        self._site = site
        self._links = links
        self._address = lru_cache(50_000)(self._find_address)

    def write(self, blocks: list[Block]) -> tuple[str, list[int]]:
        """The text, and where each block that is shown starts and ends in it, in turn."""
        pieces: list[str] = []
        lists, previous_depth = _Lists(), 0
        for block in shown(blocks):
            content = self._content(block)
            depth = min(block.quoted, DEEPEST) if block.quoted else 0
            if depth != previous_depth:
                lists = _Lists()
            first, others, tight = lists.place(block.kind)
            gap = "\n" if tight else "\n\n"
            if depth:
                first, others = "> " * depth + first, "> " * depth + others
                gap = "\n" if tight else f"\n{('> ' * min(depth, previous_depth)).rstrip()}\n"
            pieces += gap, first + content.replace("\n", "\n" + others) if first else content
            previous_depth = depth
        pieces[:1] = [""]
        return "".join(pieces), list(accumulate(map(len, pieces)))

    def _content(self, block: Block) -> str:
        kind = block.kind
        if not kind or kind[-1] == "*":
            return self._paragraph(block)
        if block.table:
            return "\n\n".join(self._table(block.table))
        if kind.startswith("code"):
            return f"{fence(block.text, 3)}{kind[5:]}\n{block.text}\n{fence(block.text, 3)}"
        if kind == "formula":
            return f"${self._one_line(block, ' ')}$"
        if kind in HEADING_KINDS:
            title = self._one_line(block, " ")
            return "#" * len(kind) + " " + (f"{title[:-1]}\\#" if title.endswith("#") else title)
        if kind.endswith(";"):
            block = block._replace(marked=BOLD + block.marked.replace(BOLD, "") + BOLD)
        return self._paragraph(block)

    def _find_address(self, target: Target | str) -> str:
        if isinstance(target, str):
            return _safe(target)
        anchor = target.fragment and "#" + url_escape(target.fragment)
        if target.interwiki:
            return _safe(self._site.page_url("full", target._replace(fragment="")) + anchor)
        title = self._site.full_name(target) if target.namespace else target.name
        if self._links == "url":
            return _safe((title and self._site.url(title)) + anchor)
        relative = "./" + title if ":" in title or title.startswith("/") else title  # no title is a scheme or a host
        written = relative.replace("%", "%25").replace("?", "%3F") + (target.fragment and "#" + target.fragment)
        return _safe(written.replace(" ", "_"))

    def _lines(self, block: Block) -> list[str]:
        if block.marked.isprintable():  # so it has no marker
            return [escape(block.marked)]
        marked = single_spaces(without(LINK + LINK_END, block.marked)) if self._links == "none" else block.marked
        addresses = map(self._address, block.targets)
        if LINE not in marked:
            return [inline_markdown(marked.strip(), {}, addresses)]
        styles: dict[str, str] = {}
        return [inline_markdown(line.strip(), styles, addresses) for line in marked.split(LINE)]

    def _paragraph(self, block: Block) -> str:
        """Line breaks become hard breaks, and two in a row start a new paragraph."""
        lines = self._lines(block)
        if len(lines) == 1:
            return _as_no_block(lines[0])
        parts = "\n".join(map(_as_no_block, lines)).split("\n\n")
        return "\n\n".join(part.strip("\n").replace("\n", "\\\n") for part in parts if part.strip())

    def _one_line(self, block: Block, separator: str) -> str:
        return separator.join(filter(None, self._lines(block)))

    def _cell(self, cell: Cell) -> str:
        return "<br>".join([self._one_line(block, "<br>") for block in cell.blocks if block.text]).replace("\n", "<br>")

    def _table(self, table: Table) -> Iterator[str]:
        """Markdown has no spans, so a spanning cell leaves the others empty."""
        if caption := self._cell(table.caption):
            yield _as_no_block(caption)
        unwritten = {id(cell): self._cell(cell).replace("|", "\\|") for row in table.rows for cell in row}
        texts = [[unwritten.pop(id(cell), "") for cell in row] for row in table.grid()]
        if body := [row for row in texts if any(row)]:
            width = max(map(len, body))
            header = body.pop(0) if body[0] is texts[0] and all(cell.is_header for cell in table.rows[0]) else []
            lines = [header + [""] * (width - len(header)), ["---"] * width, *body]
            yield "\n".join(f"| {' | '.join(line)} |" for line in lines)


def shown(blocks: list[Block]) -> list[Block]:
    return shown_blocks(blocks, lambda block: block.text or _has_text(block.table))


def _has_text(table: Table | None) -> bool:
    return table is not None and any(cell.text for row in [[table.caption], *table.rows] for cell in row)
