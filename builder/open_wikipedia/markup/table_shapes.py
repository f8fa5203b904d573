"""What a table's cells look like in its source: the evidence for the kind of a table that has no class."""

import re
from itertools import pairwise

from open_wikipedia.markup.cells import SourceCell, SourceTable
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.html_tags import ANY_TAG
from open_wikipedia.markup.markers import HELD, SEAM

FRAMED = re.compile(
    r"toccolours|border\s*:[^;]{0,30}(?:solid|dashed)|background(?:-color)?\s*:\s*#|bgcolor", re.IGNORECASE
)
LINE_BREAK = re.compile(r"<br\b", re.IGNORECASE)
FORMULA = re.compile("\x7fUNIQ--(?:math|chem)-[^\x7f]*+\x7f")
PICTURE = re.compile(r"\[\[[^\[\]|:]++:[^\[\]|]*?\.(?i:svg|png|jpe?g|gif)\s*+(?:\|[^\[\]]*+)?\]\]")
LINK = re.compile(r"\[\[[^\[\]]*+\]\]")
RUN_OF_LINKS = re.compile(r"\]\](?:\s*+[|·•]\s*+\[\[[^\[\]]*+\]\]){2}")
TAG_OR_ENTITY = re.compile(rf"{ANY_TAG.pattern}|&#?\w++;")
LETTER = re.compile(r"[^\W\d_]")
WORD_CHARACTER = re.compile(r"[^\W_]")
PARAGRAPHS = re.compile(r"[.!?。] *+\n\n++['\[]*+\w")
QUOTATION_MARKS = frozenset("“”„«»❝❞")
SHORTEST_STANZA = 4  # lines
LONGEST_DRESS = 2000  # characters of tags and pictures before a cell's first word
FEWEST_LINKS = 5  # in a navigation box
LONGEST_NOTICE = 3  # cells: an icon, the words, another icon


def is_ornament(cell: SourceCell) -> bool:
    """Whether it holds nothing but a quotation mark."""
    return decode_entities(ANY_TAG.sub("", cell.content)).strip(f"{SEAM}\n \xa0'") in QUOTATION_MARKS


def _bare(content: str) -> str:
    return TAG_OR_ENTITY.sub(" ", PICTURE.sub(" ", content))


def shows_words(content: str) -> bool:
    return content[1:2].isalnum() or "{|" in content or bool(WORD_CHARACTER.search(_bare(content[:LONGEST_DRESS])))


def is_a_table(content: str) -> bool:
    return content.lstrip(f"{SEAM}\n :").startswith("{|") and content.rstrip(f"{SEAM}\n ").endswith("|}")


def is_numbered_formula(filled: list[str]) -> bool:
    return HELD in filled[0] and all(not LETTER.search(_bare(FORMULA.sub("", content))) for content in filled)


def is_stanza(content: str) -> bool:
    return len(LINE_BREAK.findall(content)) + 1 >= SHORTEST_STANZA


def is_verse(table: SourceTable, filled: list[str]) -> bool:
    """Stanzas side by side, as of a song and its translation."""
    return not FRAMED.search(table.attributes) and all(is_stanza(content) and "[[" not in content for content in filled)


def is_prose(table: SourceTable, filled: list[str]) -> bool:
    """Paragraphs in columns, or before a picture. After one, or in a frame, they are a notice."""
    rows = [row.cells for row in table.rows if row.cells]
    is_plain = len(rows) == 1 and not is_notice(rows) and not FRAMED.search(table.attributes)
    return is_plain and all(map(PARAGRAPHS.search, map(_bare, filled)))


def has_column_heads(rows: list[list[SourceCell]]) -> bool:
    """In an infobox, two header cells side by side stand over pictures, such as a flag and a coat of arms."""
    for heads, below in pairwise(rows[:3]):
        if len(heads) > 1:
            return (
                all(cell.mark == "!" for cell in heads)
                and sum(shows_words(cell.content) for cell in heads) > 1
                and any(shows_words(cell.content) for row in rows[1:4] if len(row) > 1 for cell in row)
                and (len(heads) > 2 or (len(below) > 1 and any(shows_words(cell.content) for cell in below)))
            )
    return False


def is_titled_form(table: SourceTable, rows: list[list[SourceCell]]) -> bool:
    """A title, and under it labels with their values."""
    has_title = len(rows) > 2 and (len(rows[0]) == 1 or any(cell.mark == "+" for cell in table.cells))
    has_title_under_pictures = len(rows) > 4 and len(rows[2]) == 1 and are_pictures(rows[1])
    return (has_title or has_title_under_pictures) and max(map(len, rows)) == 2


def are_pictures(cells: list[SourceCell]) -> bool:
    return all(PICTURE.search(cell.content) and not shows_words(cell.content) for cell in cells)


def is_notice(rows: list[list[SourceCell]]) -> bool:
    """One row, in which an icon stands beside the words."""
    if len(rows) != 1 or len(rows[0]) > LONGEST_NOTICE:
        return False
    return are_pictures(rows[0][:1])


def is_title_over_links(rows: list[list[SourceCell]]) -> bool:
    """A header, and under it nothing but runs of links such as `[[a]] · [[b]] · [[c]]`."""
    if len(rows) < 2 or rows[0][0].mark != "!":
        return False
    contents = (cell.content for row in rows[1:] for cell in row if cell.mark == "|")
    return bool(RUN_OF_LINKS.search(rows[1][-1].content + rows[1][0].content)) and all(
        RUN_OF_LINKS.search(content) or not shows_words(content) for content in contents
    )


def is_navigation(table: SourceTable) -> bool:
    """Links with little between them, in a frame."""
    text = _bare(" ".join([cell.content for cell in table.cells if cell.mark == "|"]))
    between, links = LINK.subn("", text)
    if links < FEWEST_LINKS or 2 * len(WORD_CHARACTER.findall(between)) > len(text) - len(between):
        return False
    filled = sum(shows_words(cell.content) for cell in table.cells)
    has_lists_of_links = links >= 2 * filled or "{|" in text
    is_framed = FRAMED.search(table.attributes) and (has_lists_of_links or not WORD_CHARACTER.search(between))
    return "toccolours" in table.attributes or bool(is_framed)
