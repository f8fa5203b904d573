"""A table's source, cut into rows and cells."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from open_wikipedia.markup.markers import KIND, SEAM

HTML_PART = re.compile(r"<(/?)(?i:(t[rdh]|caption))((?:\s[^<>]*+)?)>")
HTML_PART_MARKUP = {"tr": "\n|-{}\n", "td": "\n| {} |\x13", "th": "\n! {} |\x13", "caption": "\n|+{} |\x13"}
CELL_END = f"|{KIND}"  # stands for `</td>`, which wiki markup has no word for
EDGE_MARK = r"[ \t:\x02]*+(\{\|)|[ \t]*+\|\}"
EDGE_LINE = re.compile(rf"\n(?:{EDGE_MARK})[^\n]*+")
# A line after `{|` or `|-` that starts no cell, or a tag that can end one.
MAY_STRAY = re.compile(r"\n[ \t:\x02]*+(?:\{\||\|-)[^\n]*+\s*+[^|!\s]|<(?i:/?t[rdh]|/caption)")
ATTRIBUTES = re.compile(r"(?:[^|\[-]++|\[(?!\[)|-(?!\{))*+\|")


class SourceCell(NamedTuple):
    mark: str  # "|" for data, "!" for a header, "+" for the caption
    attributes: str
    lines: list[str]  # with the tables inside it, as they are written

    @property
    def content(self) -> str:
        return "\n".join(self.lines)


class SourceRow(NamedTuple):
    attributes: str
    cells: list[SourceCell]


class SourceTable(NamedTuple):
    attributes: str
    rows: list[SourceRow]
    stray: list[str]  # the lines that stand in no cell, which a browser shows before the table

    @property
    def cells(self) -> list[SourceCell]:
        return [cell for row in self.rows for cell in row.cells]


def read_table(source: str) -> SourceTable:
    """`source` starts with the table's first line."""
    first, _, rest = (HTML_PART.sub(_html_part, source) if "<" in source else source).strip().partition("\n")
    table = SourceTable(first.partition("{|")[2], [SourceRow("", [])], [])
    current = table.stray
    for line in _lines(rest):
        markup = line.lstrip()
        if markup[:1] not in ("|", "!"):
            current.append(line)
        elif (start := markup[:2]) == "|-":
            table.rows.append(SourceRow(markup[2:], []))
            current = table.stray
        elif start in (CELL_END, "|}"):
            current = table.stray
            current.append(markup[2:].strip())
        else:
            table.rows[-1].cells.extend(_cells(markup))
            current = table.rows[-1].cells[-1].lines
    return table


def _lines(text: str) -> list[str]:
    """A table that stands in `text` counts as one line."""
    lines: list[str] = []
    text, done, depth = "\n" + text, 0, 0
    for edge in EDGE_LINE.finditer(text) if "{|" in text else ():
        if edge[1]:
            if not depth:
                lines += text[done : edge.start()].split("\n")[1:]
                done = edge.start()
            depth += 1
        elif depth and not (depth := depth - 1):
            lines.append(text[done + 1 : edge.end()])
            done = edge.end()
    return [*lines, text[done + 1 :]] if depth else lines + text[done:].split("\n")[1:]


def _html_part(tag: re.Match[str]) -> str:
    if tag[1]:
        return "\n" + CELL_END
    return HTML_PART_MARKUP[tag[2].lower()].format(tag[3].replace("\n", " ").replace("|", " "))


def _cells(line: str) -> Iterator[SourceCell]:
    mark = "+" if line.startswith("|+") else line[0]
    row = line[2:] if mark == "+" else line[1:].replace("!!", "||") if mark == "!" else line[1:]
    for cell in row.split("||"):
        end = attributes.end() if "|" in cell and (attributes := ATTRIBUTES.match(cell)) else 0
        yield SourceCell(mark, cell[:end].removesuffix("|"), [SEAM + cell[end:].strip()])
