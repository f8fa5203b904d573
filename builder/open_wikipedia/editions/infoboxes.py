"""A page's infoboxes, from its thorough expansion."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from open_wikipedia.editions.calls import written_calls
from open_wikipedia.expansion.expanded import Expanded, Made
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup import tables
from open_wikipedia.markup.attributes import stand_in
from open_wikipedia.markup.cells import SourceCell, SourceTable, read_table
from open_wikipedia.markup.parser import Markup
from open_wikipedia.markup.table_kinds import kind_by_attributes, kind_of

Pair = dict[str, str]  # a `name` and a `value`

DIV = re.compile(r"<(/?)(?i:div)((?:\s[^<>]*+)?)>")
FLOATED = re.compile(r"""(?:\balign\s*=\s*["']?|float\s*:?\s*)(?:right|left)""", re.IGNORECASE)
FEWEST_FIELDS = 2  # where no class says that the table is an infobox
CACHED_CELLS = 5_000


class Infoboxes:
    """An infobox is a table of labels and values that has the class of one, or that floats beside the text."""

    def __init__(self, wiki: Wiki, variant: str | None) -> None:
        self._wiki = wiki
        self._markup = Markup(wiki.site, variant=variant)
        self._text = lru_cache(CACHED_CELLS)(self._visible_text)

    def records(self, wikitext: str, expanded: Expanded) -> list[dict[str, Any]]:
        records: list[dict[str, Any]] = []
        for call, has_class, table in _boxes(expanded):
            fields = list(self._fields(table))
            if has_class or len(fields) >= FEWEST_FIELDS:
                if call and records and records[-1]["call"] is call:
                    records[-1]["fields"] += fields
                elif call or fields:
                    records.append({"call": call, "fields": fields})
        sources = self._sources(wikitext, expanded.made) if records else {}
        return [
            {
                "template": record["call"] and record["call"].name,
                "fields": record["fields"],
                "parameters": _parameters(sources.get(record["call"], "")),
            }
            for record in records
        ]

    def _fields(self, table: SourceTable, depth: int = 0) -> Iterator[Pair]:
        """A field is a row that shows a label and a value. A row that holds only tables gives theirs."""
        for row in table.rows:
            cells = [] if stand_in(row.attributes) else [cell for cell in row.cells if _is_shown(cell)]
            if len(cells) == 1 and depth < tables.DEEPEST:
                for inner in _tables(cells[0].content):
                    yield from self._fields(inner, depth + 1)
            elif field := self._field(cells):
                yield field

    def _field(self, cells: list[SourceCell]) -> Pair | None:
        shown = [(cell.mark, text) for cell in cells if (text := self._text(cell.content))]
        marks = "".join(mark for mark, _ in shown)
        if marks != "||" and not re.fullmatch(r"!\|+", marks):
            return None
        label, *values = (text for _, text in shown)
        return {"name": label, "value": "\n".join(values)}

    def _visible_text(self, content: str) -> str:
        return "\n".join(block.text for block in self._markup.parse(tables.flattened(f"\n{content}\n")).blocks)

    def _sources(self, wikitext: str, made: Sequence[Made]) -> dict[Made | None, str]:
        """Each call as the page has it: expansion sees it without its footnotes and comments."""
        written: dict[str, list[slice]] = {}
        for name, place in written_calls(wikitext):
            if title := self._wiki.template_title(name):
                written.setdefault(self._wiki.template_name(title), []).append(place)
        counts, seen = Counter(call.name for call in made), Counter[str]()
        sources: dict[Made | None, str] = {}
        for call in made:
            places = written.get(call.name, [])
            sources[call] = wikitext[places[seen[call.name]]] if len(places) == counts[call.name] else call.source
            seen[call.name] += 1
        return sources


def _boxes(expanded: Expanded) -> Iterator[tuple[Made | None, bool, SourceTable]]:
    """Each table that may be an infobox, after the call that opens it and whether its class says so."""
    text, starts, owners = _in_wiki_markup(expanded)
    around: list[str] = []  # the attributes of the `div`s that are open
    done = 0
    for start, end in tables.outermost(text):
        for closes, attributes in DIV.findall(text, done, start):
            around = around[:-1] if closes else [*around[-tables.DEEPEST :], attributes]
        done, table = end, read_table(text[start:end])
        kinds = [kind_by_attributes(attributes) for attributes in (*around, table.attributes)]
        is_floated = kind_of(table) == "infobox" or (not any(kinds) and FLOATED.search(" ".join(around)))
        if "box" not in kinds and ("infobox" in kinds or is_floated):
            yield owners[bisect_right(starts, text.find("{|", start, end)) - 1], "infobox" in kinds, table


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
        pieces.append(tables.in_wiki_markup(text))
        starts.append(starts[-1] + len(pieces[-1]))
    return "".join(pieces), [0, *starts[1:-1]], [call for _, call in stretches]


def _is_shown(cell: SourceCell) -> bool:
    return cell.mark != "+" and not stand_in(cell.attributes)


def _tables(content: str) -> Iterator[SourceTable]:
    found = (read_table(content[start:end]) for start, end in tables.outermost(content)) if "{|" in content else ()
    return (table for table in found if kind_by_attributes(table.attributes) != "box")


def _parameters(call: str) -> list[Pair]:
    if "|" not in call:
        return []
    import mwparserfromhell  # only this column pays for the import

    templates = mwparserfromhell.parse(call, skip_style_tags=True).filter_templates(recursive=False)
    parameters = templates[0].params if templates else []
    return [{"name": _bare(parameter.name), "value": str(parameter.value).strip()} for parameter in parameters]


def _bare(name: Any) -> str:
    """A parameter's name without the comments before it."""
    return str(name.strip_code()).strip()
