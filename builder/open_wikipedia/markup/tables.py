"""Tables, in wiki markup or HTML: where they start and end, and their cells."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise

from open_wikipedia.markup.cells import EDGE_MARK, MAY_STRAY, read_table
from open_wikipedia.markup.markers import BREAK, GAP, SEAM, SHOWN, follows
from open_wikipedia.markup.table_kinds import kind_by_attributes, rules_out_layout

DEEPEST = 12  # tables within tables; deeper ones are left out
HTML_TABLE = re.compile(r"<(/?)(?i:table)((?:\s[^<>]*+)?)>")
HTML_END = "\n|}" + SEAM  # unlike a typed `|}`, it shows nothing where it closes nothing
EDGE = re.compile(rf"\n(?:{EDGE_MARK})")
# A template that was dropped can have opened or closed a table, which the lines after it give away.
LAST_GAP_LINE = r"(\x02)[\x02 \t]*+\s*+(?<=\n)"  # the last of a run, so that no run is read twice
EDGE_OR_LOST_START = re.compile(rf"\n(?:{EDGE_MARK}|{LAST_GAP_LINE}(?=!|\|[^\n}}]))")
LOST_END = re.compile(rf"\n(?:{LAST_GAP_LINE}(?![|!\x02])|(?==[^\n]*=[ \t]*\n))")
MARKUP_LINE = re.compile(
    r"\n(?:[ \t:\x02]*+(?P<opens>\{\|)|[ \t]*+(?:(?P<closes>\|\})|[|!])|(?=[^\n]*?</?(?i:t[rdh])\b))[^\n]*+"
)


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
    """The start and end of each table. One that is never closed ends with its last cell, not with the page."""
    starts: list[int] = []
    spans: list[tuple[int, int]] = []
    for edge in (EDGE_OR_LOST_START if GAP in text else EDGE).finditer(text):
        if edge[1] or (edge.lastindex and not starts):
            starts.append(edge.start())
        elif starts and not edge.lastindex:
            spans.append((starts.pop(), edge.end()))
    end = -1
    for start, limit in pairwise([*starts, len(text)]):
        first = spans.pop()[0] if start == end else start  # with no text before it, it stands in the one before
        spans.append((first, end := _lost_end(text, start, limit)))
    done = 0
    for start, end in sorted(spans):
        if end > done:
            yield max(start, done), end
            done = end


def _lost_end(text: str, start: int, limit: int) -> int:
    """Where a dropped template stands for the end, or else after the last line of table markup in the section."""
    if (lost_end := LOST_END.search(text, start + 1, limit)) and lost_end[1]:
        return lost_end.end()
    end, depth = start + 1, 0
    for line in MARKUP_LINE.finditer(text, start, lost_end.start() if lost_end else limit):
        depth += bool(line["opens"] and line.start() > start)
        if not depth:
            end = line.end()
        depth -= bool(depth and line["closes"])
    return end


def between_tables(text: str) -> list[str]:
    """The text, a table, the text after it, and so on. The line break before a table stays in the text too."""
    text = in_wiki_markup(text) if "<" in text else text
    if "{" not in text and not (GAP in text and (follows("!", "\n", text) or "\n|" in text)):
        return [text.replace(HTML_END, SEAM) if SEAM in text else text]
    pieces: list[str] = []
    done = 0
    for start, end in outermost(text):
        pieces += text[done:start] + "\n", text[start:end]
        done = end - (text[end - 1] == "\n")
    pieces.append(text[done:])
    if SEAM in text:
        pieces[::2] = [piece.replace(HTML_END, SEAM) for piece in pieces[::2]]
    return pieces


def replace_tables(text: str, replace: Callable[[str], str]) -> str:
    pieces = between_tables(text)
    pieces[1::2] = map(replace, pieces[1::2])
    return "".join(pieces)


def gives_no_text(source: str) -> bool:
    """Whether a closed table gives no running text, whatever the calls in it give inside their cells."""
    source = in_wiki_markup(source)
    attributes = source.lstrip().partition("\n")[0]
    if "{{" not in attributes and rules_out_layout(attributes) and not MAY_STRAY.search(source):
        return True  # most tables, without reading their cells
    table = read_table(source)
    if "{{" in table.attributes or "".join(table.stray).strip(" \t" + SHOWN + SEAM):
        return False
    if rules_out_layout(table.attributes):
        return True
    return kind_by_attributes(table.attributes) is None and any(cell.mark == "!" for cell in table.cells)


def flattened(text: str, depth: int = 0) -> str:
    """Replace each table by the content of its cells, for a table that stands in a cell itself."""

    def replace(source: str) -> str:
        table = read_table(source)
        if depth >= DEEPEST or kind_by_attributes(table.attributes) == "box":
            return BREAK
        cells = (BREAK + cell.content for cell in table.cells)
        return flattened("\n".join([BREAK, *table.stray, *cells, BREAK]), depth + 1)

    return replace_tables(text, replace)
