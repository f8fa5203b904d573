"""Tables, in wiki markup or HTML: where they start and end, and their cells."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate

from open_wikipedia.markup.html_tags import stand_in
from open_wikipedia.markup.markers import BREAK, GAP, start_block

HTML_TABLE = re.compile(r"<(/?)(?i:table)((?:\s[^<>]*+)?)>")
HTML_PART = re.compile(r"<(/?)(?i:(tr|td|th|caption))((?:\s[^<>]*+)?)>")
HTML_PART_MARKUP = {"tr": "\n|-{}\n", "td": "\n|{} |", "th": "\n!{} |", "caption": "\n|+{} |"}
EDGE_MARK = r"[ \t:\x02]*+(\{\|)|[ \t]*+\|\}"
EDGE = re.compile(rf"\n(?:{EDGE_MARK})")
# A template that was dropped can have opened or closed a table, which the lines after it give away.
LAST_GAP_LINE = r"(\x02)[\x02 \t]*+\s*+(?<=\n)"  # the last of a run, so that no run is read twice
EDGE_OR_LOST_START = re.compile(rf"\n(?:{EDGE_MARK}|{LAST_GAP_LINE}(?=!|\|[^\n}}]))")
LOST_END = re.compile(rf"\n(?:{LAST_GAP_LINE}(?![|!\x02])|(?==[^\n]*=[ \t]*\n))")
CELL_ATTRIBUTES = re.compile(r"(?:[^|\[]|\[(?!\[))*+\|(?!\|)")
SPAN = re.compile(r"""\b(col|row)span\s*=\s*["']?(\d{1,2})""", re.IGNORECASE)


def in_wiki_markup(text: str) -> str:
    """Rewrite the edges of HTML tables as `{|` and `|}`. Templates mix the two."""
    return HTML_TABLE.sub(lambda tag: "\n|}" if tag[1] else "\n{|" + tag[2].replace("\n", " ") + "\n", text)


def edges(text: str) -> list[int]:
    """1 for each table that opens in `text` and -1 for each that closes. A line starts after a newline only."""
    return [1 if opening else -1 for opening in EDGE.findall(in_wiki_markup(text))]


def is_balanced(text: str) -> bool:
    depths = [0, *accumulate(edges(text))]
    return min(depths) == depths[-1] == 0


def _outermost(text: str) -> Iterator[tuple[int, int]]:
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
        return text
    pieces: list[str] = []
    done = 0
    for start, end in _outermost(text):
        pieces += text[done:start], "\n", replace(text[start:end]), "\n" if text[end - 1] == "\n" else ""
        done = end
    pieces.append(text[done:])
    return "".join(pieces)


def remove(_table: str) -> str:
    return BREAK


def mark_cells(table: str) -> str:
    """Put block markers in the place of a table's markup. A nested table's cells run on in the outer cell."""
    table = HTML_PART.sub(_html_part, table)
    first, *lines = table.strip().split("\n")
    if stand_in(first):
        return BREAK
    marked, depth = [start_block("@table")], 1
    for line in lines:
        markup = line.strip()
        if edge := EDGE.match("\n" + markup):
            depth += 1 if edge[1] else -1
            marked.append(BREAK)
        elif markup.startswith("|-"):
            marked.append(start_block("@tr") if depth == 1 else BREAK)
        elif markup.startswith(("|", "!")):
            marked += _cells(markup, nested=depth > 1)
        else:
            marked.append(line)
    return "\n".join(marked) + f"\n{start_block('@/table')}{BREAK}"


def _html_part(tag: re.Match[str]) -> str:
    return "" if tag[1] else HTML_PART_MARKUP[tag[2].lower()].format(tag[3].replace("\n", " "))


def _cells(line: str, *, nested: bool) -> Iterator[str]:
    kind = "caption" if line.startswith("|+") else "th" if line[0] == "!" else "td"
    row = line[2:] if kind == "caption" else line[1:].replace("!!", "||") if kind == "th" else line[1:]
    for cell in row.split("||"):
        attributes = CELL_ATTRIBUTES.match(cell)
        spans = {side.lower(): count for side, count in SPAN.findall(attributes[0])} if attributes else {}
        start = BREAK if nested else start_block(f"@{kind} {spans.get('col', 1)} {spans.get('row', 1)}") + BREAK
        yield start + cell[attributes.end() if attributes else 0 :]
