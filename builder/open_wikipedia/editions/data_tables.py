"""A page's tables as records."""

from typing import Any

from open_wikipedia.editions.sections import Section
from open_wikipedia.markup.document import Table

MOST_GROWTH = 100  # times a table's own size; spans that would make it larger than that are not laid out


def table_records(sections: list[Section]) -> list[dict[str, Any]]:
    records = (_record(block.table, section) for section in sections for block in section.blocks if block.table)
    return [record for record in records if record["header"] or record["rows"]]


def _record(table: Table, section: Section) -> dict[str, Any]:
    rows = _texts(table)
    has_header = bool(rows) and any(rows[0]) and all(cell.is_header or not cell.text for cell in table.rows[0])
    return {
        "caption": table.caption.text or None,
        "section": section.heading or None,
        "header": rows[0] if has_header else [],
        "rows": [row for row in rows[has_header:] if any(row)],
    }


def _texts(table: Table) -> list[list[str]]:
    """The text at each place, in rows of one length."""
    texts = {id(cell): cell.text for row in table.rows for cell in row}
    grid = table.grid()
    width, written = max(map(len, grid), default=0), sum(len(text) + 1 for text in texts.values())
    if width * len(grid) + sum(len(texts.get(id(cell), "")) for row in grid for cell in row) > MOST_GROWTH * written:
        return [[texts[id(cell)] for cell in row] for row in table.rows]
    return [[texts.get(id(cell), "") for cell in row] + [""] * (width - len(row)) for row in grid]
