"""Files that people save by hand, and tables that they open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from open_wikipedia.errors import OpenWikipediaError

DELIMITERS = ",;\t"
DELIMITER_LINE = re.compile(r"sep=(.)\r?\n")  # Excel's
LONGEST_CELL = 30_000  # characters; Excel takes 32,767
FORMULA_STARTS = tuple("=+-@\t\r\n")
GUARD = re.compile(r"^'(?= *[=+@-])")  # what `write_rows` puts before a cell that would be a formula


def read_text(path: Path) -> str:
    try:
        text = path.read_text("utf-8-sig")
    except OSError as error:
        raise OpenWikipediaError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise OpenWikipediaError(f'{path} is not text in UTF-8. In a spreadsheet, save it as "CSV UTF-8".')
    return text


def read_rows(path: Path) -> list[tuple[int, list[str]]]:
    """The rows that are not blank, each with the number of its first line."""
    text = read_text(path)
    declared = DELIMITER_LINE.match(text)
    if declared:
        text = "\n" + text[declared.end() :]
    # The right delimiter is the one that comes first on most lines: later cells can hold the others.
    firsts = re.findall(rf'^(?:"(?:[^"]|"")*+"|[^{DELIMITERS}\n]*+) *([{DELIMITERS}])', text, re.MULTILINE)
    delimiter = declared[1] if declared else max(DELIMITERS, key=firsts.count)
    lines, read = io.StringIO(text).readlines(), partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    reader = read(lines)
    rows, line = [], 1
    try:
        for row in reader:
            if reader.line_num > line:  # a cell with a line break, or a quotation mark that swallows the next rows
                list(read(lines[line - 1 : reader.line_num], strict=True))
            rows.append((line, [GUARD.sub("", cell) if cell[:1] == "'" else cell for cell in map(str.strip, row)]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise OpenWikipediaError(f"{path}, line {line}: {error}. Is a quotation mark missing?") from error
    rows = [(line, row) for line, row in rows if any(row) and not row[0].startswith("#")]
    margin = min((next(index for index, cell in enumerate(row) if cell) for _, row in rows), default=0)
    return [(line, row[margin:]) for line, row in rows]


def read_records(path: Path, columns: Sequence[str]) -> list[tuple[str, dict[str, str]]]:
    """Each row by column, with its place for messages. Without a header row, the order is that of `columns`."""
    rows, names = read_rows(path), list(columns)
    for index, (_, row) in enumerate(rows):
        if len(set(columns) & {cell.lower() for cell in row}) >= min(len(columns), 3):
            rows, names = rows[index + 1 :], [cell.lower() for cell in row]
            break
    if names and columns[0] not in names:
        raise OpenWikipediaError(f"{path} has no column {columns[0]!r} in its header row.")
    keys = [
        name if name in columns or names.index(name) == place else f"{name} {place}" for place, name in enumerate(names)
    ]
    return [
        (f"{path}, line {line}", dict.fromkeys(columns, "") | dict(zip(keys, row, strict=False)))
        for line, row in rows
        if [cell.lower() for cell in row] != names
    ]


def write_rows(rows: Iterable[Sequence[str | int]]) -> bytes:
    """A CSV file in which no cell is taken for a formula. The byte-order mark makes Excel read it as UTF-8."""
    output = io.StringIO()
    csv.writer(output, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded, row) for row in rows)
    return output.getvalue().encode("utf-8-sig")


def _guarded(cell: str | int) -> str | int:
    if isinstance(cell, int):
        return cell
    return ("'" + cell if cell.lstrip(" ").startswith(FORMULA_STARTS) else cell)[:LONGEST_CELL]
