"""Blocks written as Markdown: CommonMark, with GitHub's tables and `$` formulas."""

import re
from collections.abc import Iterator, Sequence

from open_wikipedia.editions.markdown_inline import fence, inline_markdown
from open_wikipedia.editions.plain_text import block_text, tidy_line
from open_wikipedia.markup.blocks import HEADING_KINDS, ITEM_KINDS, Block, Heading, without_empty_sections
from open_wikipedia.markup.markers import BOLD, HELD_LINK, LINE, LINK, MARKS, SHOWN

MARK = re.compile(f"[{MARKS}]")
BLOCK_START = re.compile(r"[0-9]{1,9}(?=[.)](?:\s|$))|(?=[#>+=|:-])")
DEEPEST = 8  # levels of lists or quotations; deeper ones are written at this level
WIDEST_SPAN = 64  # columns


def _plain(kind: str, text: str) -> str:
    return block_text(kind, MARK.sub("", HELD_LINK.sub("", text)))


def _shows(kind: str, text: str) -> bool:
    return text.lstrip(" ")[:1].isalnum() or bool(text.strip(SHOWN) and _plain(kind, text))


def _lines(text: str) -> list[str]:
    pieces = HELD_LINK.split(text.replace(SHOWN, ""))
    addresses = map(bytes.decode, map(bytes.fromhex, pieces[1::2]))
    styles: dict[str, str] = {}
    return [inline_markdown(tidy_line(line), styles, addresses) for line in LINK.join(pieces[::2]).split(LINE)]


def _as_no_block(line: str) -> str:
    start = BLOCK_START.match(line)
    return f"{start[0]}\\{line[start.end() :]}" if start else line


def _paragraph(text: str) -> str:
    """Line breaks become hard breaks, and two in a row start a new paragraph."""
    lines = "\n".join(map(_as_no_block, _lines(text)))
    if "\n" not in lines:
        return lines
    return "\n\n".join(part.strip("\n").replace("\n", "\\\n") for part in lines.split("\n\n") if part.strip())


def _one_line(text: str, separator: str) -> str:
    return separator.join(filter(None, _lines(text)))


def _table(blocks: Iterator[Block]) -> Iterator[str]:
    """Read on to the table's end. Markdown has no spans, so a spanning cell leaves the others empty."""
    rows: list[list[Sequence[str]]] = [[]]
    caption: list[str] = []
    cell = caption
    spanned: dict[int, int] = {}  # the last row that a cell from above covers, by column
    has_header = True
    for kind, text in blocks:
        if kind == "@/table":
            break
        if kind == "@tr" and rows[-1]:
            rows.append([])
        elif kind.startswith("@caption"):
            cell = caption
        elif kind.startswith(("@td", "@th")):
            row = rows[-1]
            while spanned.get(len(row), 0) >= len(rows):
                row.append(())
            columns, height = map(int, kind.split()[1:])
            covered = range(len(row), min(len(row) + columns, WIDEST_SPAN))
            spanned |= dict.fromkeys(covered, len(rows) + height - 1)
            cell = []
            row += [cell, *[()] * (len(covered) - 1)]
            has_header &= len(rows) > 1 or kind.startswith("@th")
        elif _shows(kind, text):
            cell.append(_one_line(text, "<br>").replace("\n", "<br>"))
    if caption:
        yield _as_no_block(" ".join(caption))
    texts = [["<br>".join(cell).replace("|", "\\|") if cell else "" for cell in row] for row in rows]
    if body := [row for row in texts if any(row)]:
        width = max(map(len, body))
        header = body.pop(0) if has_header and body[0] is texts[0] else []
        lines = [header + [""] * (width - len(header)), ["---"] * width, *body]
        yield "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _shown(blocks: list[Block]) -> Iterator[tuple[str, str, int]]:
    """The blocks that show something, each with its depth of quotation."""
    remaining, depth = iter(blocks), 0
    for kind, text in remaining:
        if kind == "@table":
            yield from (("written", table, min(depth, DEEPEST)) for table in _table(remaining))
        elif kind.endswith("blockquote"):
            depth = depth + 1 if kind == "@blockquote" else max(depth - 1, 0)
        elif _shows(kind, text):
            yield kind, text, min(depth, DEEPEST)


class _Lists:
    """The lists that are open, for the marker and indentation of the next item."""

    def __init__(self) -> None:
        self._open = [("", 0, "")]  # each level's prefix in wikitext, its count of items, and its content's indentation

    def place(self, kind: str) -> tuple[str, str, bool]:
        """The prefixes of a block's first line and of its others, and whether it follows without a blank line."""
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


def _content(kind: str, text: str) -> str:
    if kind == "written":
        return text
    if kind.startswith("code"):
        code = _plain(kind, text)
        return f"{fence(code, 3)}{kind[5:]}\n{code}\n{fence(code, 3)}"
    if kind == "formula":
        return f"${_one_line(text, ' ')}$"
    if kind in HEADING_KINDS:
        return "#" * len(kind) + " " + re.sub("#$", r"\\#", _one_line(text, " "))
    return _paragraph(BOLD + text.replace(BOLD, "") + BOLD if kind.endswith(";") else text)


def write_markdown(blocks: list[Block]) -> tuple[str, list[Heading]]:
    pieces: list[str] = []
    headings = []
    lists, previous_depth = _Lists(), 0
    for kind, text, depth in without_empty_sections(list(_shown(blocks))):
        if depth != previous_depth:
            lists = _Lists()
        content = _content(kind, text)
        first, others, tight = lists.place(kind)
        quote = "> " * depth
        gap = "\n" if tight else f"\n{('> ' * min(depth, previous_depth)).rstrip()}\n"
        pieces += gap, quote + first + content.replace("\n", "\n" + quote + others)
        previous_depth = depth
        if kind in HEADING_KINDS:
            headings.append((len(kind), _plain(kind, text), pieces[-1]))
    return "".join(pieces[1:]), headings
