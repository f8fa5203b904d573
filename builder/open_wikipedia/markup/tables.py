"""Tables, in wiki markup or HTML: where they start and end, and their cells."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate

from open_wikipedia.markup.attributes import stand_in
from open_wikipedia.markup.cells import SourceTable, read_table
from open_wikipedia.markup.markers import BREAK, GAP, SEAM, SHOWN
from open_wikipedia.markup.table_kinds import kind_by_attributes, kind_of

DEEPEST = 12  # tables within tables; deeper ones are left out
HTML_TABLE = re.compile(r"<(/?)(?i:table)((?:\s[^<>]*+)?)>")
HTML_END = "\n|}" + SEAM  # unlike a typed `|}`, it shows nothing where it closes nothing
EDGE_MARK = r"[ \t:\x02]*+(\{\|)|[ \t]*+\|\}"
EDGE = re.compile(rf"\n(?:{EDGE_MARK})")
# A template that was dropped can have opened or closed a table, which the lines after it give away.
LAST_GAP_LINE = r"(\x02)[\x02 \t]*+\s*+(?<=\n)"  # the last of a run, so that no run is read twice
EDGE_OR_LOST_START = re.compile(rf"\n(?:{EDGE_MARK}|{LAST_GAP_LINE}(?=!|\|[^\n}}]))")
LOST_END = re.compile(rf"\n(?:{LAST_GAP_LINE}(?![|!\x02])|(?==[^\n]*=[ \t]*\n))")


def in_wiki_markup(text: str) -> str:
    """Rewrite the edges of HTML tables as `{|` and `|}`. Templates mix the two."""
    return HTML_TABLE.sub(lambda tag: HTML_END if tag[1] else "\n{|" + tag[2].replace("\n", " ") + "\n", text)


def edges(text: str) -> list[int]:
    """1 for each table that opens in `text` and -1 for each that closes. A line starts after a newline only."""
    return [1 if opening else -1 for opening in EDGE.findall(in_wiki_markup(text))]


def is_balanced(text: str) -> bool:
    depths = [0, *accumulate(edges(text))]
    return min(depths) == depths[-1] == 0


def outermost(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each table. One that is never closed ends with its section, not with the page."""
    starts: list[int] = []
    spans: list[tuple[int, int]] = []
    for edge in (EDGE_OR_LOST_START if GAP in text else EDGE).finditer(text):
        if edge[1] or (edge.lastindex and not starts):
            starts.append(edge.start())
        elif starts and not edge.lastindex:
            spans.append((starts.pop(), edge.end()))
    end = 0
    for start in starts:
        if start >= end:
            lost_end = LOST_END.search(text, start + 1)
            end = lost_end.end() if lost_end else len(text)
            spans.append((start, end))
    done = 0
    for start, end in sorted(spans):
        if end > done:
            yield max(start, done), end
            done = end


def replace_tables(text: str, replace: Callable[[str], str]) -> str:
    text = in_wiki_markup(text) if "<" in text else text
    if "{" not in text and GAP not in text:
        return text.replace(HTML_END, SEAM) if SEAM in text else text
    pieces: list[str] = []
    done = 0
    for start, end in outermost(text):
        pieces += text[done:start], "\n", replace(text[start:end]), "\n" if text[end - 1] == "\n" else ""
        done = end
    pieces.append(text[done:])
    return "".join(pieces).replace(HTML_END, SEAM)


def remove(_table: str) -> str:
    return BREAK


def gives_no_text(source: str) -> bool:
    """Whether a closed table gives no running text, whatever the calls in it give inside their cells."""
    table = read_table(in_wiki_markup(source))
    if "{{" in table.attributes or "".join(table.stray).strip(" \t" + SHOWN + SEAM):
        return False
    if kind := kind_by_attributes(table.attributes):
        return kind != "layout"
    return any(cell.mark == "!" for cell in table.cells)


def running_text(text: str, set_aside: Callable[[SourceTable], str] | None, depth: int = 0) -> str:
    """Replace each table by the running text in it, and by what `set_aside` gives if it holds data."""

    def replace(source: str) -> str:
        table = read_table(source)
        kind = kind_of(table)
        shown = [*table.stray]
        if kind == "layout":
            rows = (row for row in table.rows if not stand_in(row.attributes))
            shown += [BREAK + cell.content for row in rows for cell in row.cells if not stand_in(cell.attributes)]
        inner = running_text("\n".join([BREAK, *shown, ""]), set_aside, depth + 1) if depth < DEEPEST else ""
        return inner + (set_aside(table) if set_aside and kind == "data" else "") + BREAK

    return replace_tables(text, replace)


def flattened(text: str, depth: int = 0) -> str:
    """Replace each table by the content of its cells, for a table that stands in a cell itself."""

    def replace(source: str) -> str:
        table = read_table(source)
        if depth >= DEEPEST or kind_by_attributes(table.attributes) == "box":
            return BREAK
        cells = (BREAK + cell.content for cell in table.cells)
        return flattened("\n".join([BREAK, *table.stray, *cells, BREAK]), depth + 1)

    return replace_tables(text, replace)
