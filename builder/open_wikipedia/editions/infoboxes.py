"""A page's infoboxes, from its thorough expansion."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from open_wikipedia.editions.calls import Pair, call_at, parameters, written_calls
from open_wikipedia.expansion.expanded import Expanded, Made
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup import tables
from open_wikipedia.markup.attributes import stand_in
from open_wikipedia.markup.cells import SourceCell, SourceTable, read_table
from open_wikipedia.markup.parser import Markup
from open_wikipedia.markup.table_kinds import FLOATED, kind_by_attributes, kind_of
from open_wikipedia.markup.table_shapes import are_pictures
from open_wikipedia.markup.table_text import Surroundings

FIELD = re.compile(r"\|\||!\|+")  # the marks of its cells: two of data, or a header and any number
BULLETS = frozenset("-–•·")  # in a cell of their own, before a label
HEADING = re.compile(r"\n=.*=\s*\n")
FEWEST_FIELDS = 2  # where no class says that the table is an infobox
CACHED_CELLS = 5_000


class Infoboxes:
    """An infobox is a table of labels and values that has the class of one, floats beside the lead or opens it."""

    def __init__(self, wiki: Wiki, variant: str | None) -> None:
        self._wiki = wiki
        self._markup = Markup(wiki.site, variant=variant)
        self._text = lru_cache(CACHED_CELLS)(self._visible_text)

    def records(self, wikitext: str, expanded: Expanded) -> list[dict[str, Any]]:
        """The tables that one call makes are one infobox."""
        boxes: list[tuple[Made | None, list[Pair]]] = []
        for call, has_class, table in _boxes(expanded):
            fields = list(self._fields(table))
            if len(fields) < FEWEST_FIELDS and not (has_class and (call or fields)):
                continue
            if call and boxes and boxes[-1][0] is call:
                boxes[-1][1].extend(fields)
            else:
                boxes.append((call, fields))
        written = self._written(wikitext, expanded.made, {call.name for call, _ in boxes if call})
        records = (
            {
                "template": call.name if call else None,
                "fields": fields,
                "parameters": parameters(written.get(call, call.source)) if call else [],
            }
            for call, fields in boxes
        )
        return [record for record in records if record["fields"] or record["parameters"]]

    def _fields(self, table: SourceTable, depth: int = 0) -> Iterator[Pair]:
        """A field is a row that shows a label and a value. A row that holds only tables gives theirs."""
        rows = [row for row in table.rows if row.cells]
        if depth and len(rows) == 2 and are_pictures(rows[0].cells):  # with their captions, as of a flag and arms
            return
        for row in rows:
            cells = [] if stand_in(row.attributes) else [cell for cell in row.cells if _is_shown(cell)]
            if len(cells) == 1 and depth < tables.DEEPEST:
                for inner in _tables(cells[0].content):
                    yield from self._fields(inner, depth + 1)
            elif field := self._field(cells):
                yield field

    def _field(self, cells: list[SourceCell]) -> Pair | None:
        shown = [(cell.mark, text) for cell in cells if (text := self._text(cell.content))]
        if shown and shown[0][1] in BULLETS:
            del shown[0]
        if not FIELD.fullmatch("".join(mark for mark, _ in shown)):
            return None
        label, *values = (text for _, text in shown)
        return {"name": label, "value": "\n".join(values)}

    def _visible_text(self, content: str) -> str:
        return "\n".join(block.text for block in self._markup.parse(tables.flattened(f"\n{content}\n")).blocks)

    def _written(self, wikitext: str, made: Sequence[Made], names: set[str]) -> dict[Made, str]:
        """The calls of these templates with the footnotes and comments that expansion takes out of them."""
        starts, calls = defaultdict(list), defaultdict(list)
        for name, start in written_calls(wikitext, lambda name: self._template(name) in names) if names else ():
            starts[self._template(name)].append(start)
        for call in made:
            calls[call.name].append(call)
        plain = (name for name in names if len(starts[name]) == len(calls[name]))  # none stands inside another call
        return {
            call: call_at(wikitext, at) for name in plain for call, at in zip(calls[name], starts[name], strict=True)
        }

    def _template(self, written: str) -> str | None:
        return self._wiki.template_name(title) if (title := self._wiki.template_title(written)) else None


def _boxes(expanded: Expanded) -> Iterator[tuple[Made | None, bool, SourceTable]]:
    """Each table that may be an infobox, after the call that opens it and whether its class says so."""
    text, starts, owners = _in_wiki_markup(expanded)
    surroundings, done = Surroundings(opens_page=True), 0
    lead_end = heading.start() if (heading := HEADING.search(text)) else len(text)
    for start, end in tables.outermost(text):
        setting, done, opening = surroundings.after(text[done:start]), end, text.find("{|", start, end)
        attributes = text[opening : text.find("\n", opening)]
        kinds = setting.within, kind_by_attributes(attributes)
        stands_beside = start < lead_end and (setting.is_floated or setting.opens_page or FLOATED.search(attributes))
        if opening >= 0 and "box" not in kinds and ("infobox" in kinds or stands_beside):
            table = read_table(text[start:end])
            if "infobox" in kinds or kind_of(table, setting) == "infobox":
                yield owners[bisect_right(starts, opening) - 1], "infobox" in kinds, table


def _in_wiki_markup(expanded: Expanded) -> tuple[str, list[int], list[Made | None]]:
    """The page with all tables in wiki markup, where each of its stretches starts, and the call that made it."""
    stretches: list[tuple[str, Made | None]] = []
    done = 0
    for call in expanded.made:
        stretches += (expanded.whole[done : call.start], None), (call.output, call)
        done = call.start + len(call.output)
    stretches.append((expanded.whole[done:], None))
    pieces, starts = ["\n"], [1]
    for text, _ in stretches:
        pieces.append(tables.in_wiki_markup(text) if "<" in text else text)
        starts.append(starts[-1] + len(pieces[-1]))
    return "".join(pieces), [0, *starts[1:-1]], [call for _, call in stretches]


def _is_shown(cell: SourceCell) -> bool:
    return cell.mark != "+" and not stand_in(cell.attributes)


def _tables(content: str) -> Iterator[SourceTable]:
    found = (read_table(content[start:end]) for start, end in tables.outermost(content)) if "{|" in content else ()
    return (table for table in found if kind_by_attributes(table.attributes) != "box")
