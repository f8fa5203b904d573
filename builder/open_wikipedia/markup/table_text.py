"""The text that tables give: what a layout holds, and what stands between the rows of any table."""

import re
from collections.abc import Callable, Iterator

from open_wikipedia.markup.attributes import stand_in
from open_wikipedia.markup.cells import MAY_STRAY, SourceTable, read_table
from open_wikipedia.markup.markers import BREAK, start_block
from open_wikipedia.markup.table_kinds import (
    FLOATED,
    NO_SETTING,
    Setting,
    could_be_data,
    is_layout,
    is_quotation,
    kind_by_attributes,
    kind_of,
    rules_out_layout,
)
from open_wikipedia.markup.table_shapes import FORMULA, is_ornament
from open_wikipedia.markup.tables import DEEPEST, between_tables

DIV = re.compile(r"<(/?)(?i:div)\b([^<>]*+)>")
NOT_PROSE = re.compile(
    r"""\[\[ [^\[\]|:]++ : (?: [^\[\]]++ | \[\[[^\[\]]*+\]\] | \[[^\[\]]*+\] )*+ \]\]  # a picture or a category
      | \n[:']++[^\n]*+                                                     # a hatnote
      | <[^<>]*+> | &\#?\w++; | \x07[^\x07]*+\x07""",
    re.VERBOSE,
)
WORD_CHARACTER = re.compile(r"\w")


def running_text(text: str, set_aside: Callable[[SourceTable], str] | None, depth: int = 0) -> str:
    """Replace each table by the running text in it, and by what `set_aside` gives if it holds data."""
    pieces = between_tables(text)
    if len(pieces) == 1:
        return pieces[0]
    surroundings = Surroundings(opens_page=not depth)
    for place in range(1, len(pieces), 2):
        source, pieces[place] = pieces[place], BREAK
        setting = surroundings.after(pieces[place - 1]) if set_aside else NO_SETTING
        attributes = source[1:].partition("\n")[0]
        if (
            (set_aside and could_be_data(attributes, source))
            or not rules_out_layout(attributes)
            or MAY_STRAY.search(source)
        ):
            table = read_table(source)
            kind = kind_of(table, setting) if set_aside else "layout" if is_layout(table) else None
            shown = [*table.stray, *_laid_out(table)] if kind == "layout" else table.stray
            inner = "\n".join([BREAK, *shown, ""])
            if "{|" in inner:
                inner = running_text(inner, set_aside, depth + 1) if depth < DEEPEST else ""
            pieces[place] = inner + (set_aside(table) if set_aside and kind == "data" else "") + BREAK
    return "".join(pieces)


def _laid_out(table: SourceTable) -> Iterator[str]:
    """Each cell is a block, but a formula keeps its number on its line."""
    is_quoted = is_quotation(table)
    if is_quoted:
        yield start_block("@blockquote") + BREAK
    for row in table.rows:
        shown = () if stand_in(row.attributes) else (cell for cell in row.cells if not stand_in(cell.attributes))
        contents = [cell.content for cell in shown if not (is_quoted and is_ornament(cell))]
        is_formula = any(map(FORMULA.search, contents)) and not any("\n" in content.strip() for content in contents)
        yield BREAK + (" ".join(map(str.strip, contents)) if is_formula else f"\n{BREAK}".join(contents))
    if is_quoted:
        yield start_block("@/blockquote") + BREAK


class Surroundings:
    """Follows the text between a page's tables."""

    def __init__(self, *, opens_page: bool) -> None:
        self._opens_page = opens_page
        self._divs = [NO_SETTING]  # what each one that is open says, together with those around it

    def after(self, text: str) -> Setting:
        for closes, attributes in DIV.findall(text):
            if not closes:
                is_floated, _, within = self._divs[-1]
                is_floated = is_floated or bool(FLOATED.search(attributes))
                self._divs.append(Setting(is_floated, False, within or kind_by_attributes(attributes)))
            elif len(self._divs) > 1:
                self._divs.pop()
        is_floated, _, within = self._divs[-1]
        if self._opens_page and not is_floated:
            self._opens_page = not WORD_CHARACTER.search(NOT_PROSE.sub("", text))
        return Setting(is_floated, self._opens_page, within)
