"""A dump's `page_props` table: what the wiki has recorded of each page, such as its Wikidata item."""

import csv
import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from open_wikipedia.errors import OpenWikipediaError

WIKIDATA_ID, DISAMBIGUATION, DESCRIPTION = NAMES = "wikibase_item", "disambiguation", "wikibase-shortdesc"
STATEMENT = re.compile(r"(?:INSERT INTO|CREATE TABLE) `(\w+)` (?:VALUES\s*|.*)")
FILE_NAME = re.compile(r"(\w+wik[a-z]+)-(?:\d{8}|latest)-page_props")
FIELDS = 4  # the page id, the property's name, its value and a sort key


def check_is_of(database: str, path: Path) -> None:
    if database and (named := FILE_NAME.match(path.name)) and named[1] != database:
        raise OpenWikipediaError(f"{path} is from {named[1]}, but the dump is from {database}.")


def read(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each page id with those of its properties that are in NAMES. The file is SQL, with or without gzip."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", errors="replace") as lines:
            for page, rows in groupby(_rows(_lines_of_values(lines)), itemgetter(0)):
                yield page, {name: value for _, name, value in rows}
    except (ValueError, EOFError, csv.Error, gzip.BadGzipFile, zlib.error) as error:
        raise OpenWikipediaError(f"{path} is not a whole dump of the table page_props: {error}.") from error


def _lines_of_values(lines: Iterable[str]) -> Iterator[str]:
    """MySQL writes a statement on one line, and MariaDB each of its rows on a line of its own."""
    has_table = in_statement = False
    for line in lines:
        if statement := STATEMENT.match(line):
            if statement[1] != "page_props":
                raise ValueError(f"it holds the table {statement[1]}")
            has_table, in_statement, line = True, line.startswith("INSERT"), line[statement.end() :]
        if in_statement and (line := line.strip()):
            in_statement = not line.endswith(");")
            yield line.rstrip(",;")
    if in_statement or not has_table:
        raise ValueError("it is cut short" if has_table else "it holds no table, or is packed and not named .gz")


def _rows(lines: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    # mysqldump's lists of values are CSV, but for the brackets around each row.
    for fields in csv.reader(lines, quotechar="'", escapechar="\\", strict=True):
        if len(fields) % FIELDS:
            raise ValueError(f"a row does not have {FIELDS} values")
        for page, name, value in zip(fields[::FIELDS], fields[1::FIELDS], fields[2::FIELDS], strict=True):
            if name in NAMES:
                yield int(page.removeprefix("(")), name, value
