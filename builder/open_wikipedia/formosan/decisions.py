"""The user's file of decisions, which overrides the rules."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.formosan.spelling import language_code
from open_wikipedia.formosan.spreadsheets import read_records

COLUMNS = ("decision", "language", "page", "text", "id")
RESTORES = {"restore": True, "keep": True, "保留": True, "還原": True, "remove": False, "刪除": False}
ID = re.compile(r"r[0-9a-f]{10}")


class Decision(NamedTuple):
    restores: bool
    code: str | None  # None for every language
    page: str  # empty for every page
    text: str
    id: str  # counts instead of page and text, which a spreadsheet may have changed
    place: str  # in the file


def read_decisions(path: Path) -> list[Decision]:
    decisions: dict[tuple[object, ...], Decision] = {}
    for place, row in read_records(path, COLUMNS):
        verdict, name, page, text, number = (unicodedata.normalize("NFC", row[column]) for column in COLUMNS)
        if not verdict:
            continue
        code = language_code(name)
        if verdict.lower() not in RESTORES:
            raise OpenWikipediaError(f"{place}: the decision is {verdict!r}, but must be restore or remove.")
        if code is None and name not in ("", "*"):
            raise OpenWikipediaError(
                f"{place}: {name!r} is none of the languages. The columns are {', '.join(COLUMNS)}."
            )
        if number and not ID.fullmatch(number.lower()):
            raise OpenWikipediaError(
                f"{place}: {number!r} is no id from a log. Put text with a comma in quotation marks."
            )
        if not text and not number:
            raise OpenWikipediaError(f"{place}: give the text, or its id. The columns are {', '.join(COLUMNS)}.")
        decision = Decision(RESTORES[verdict.lower()], code, "" if page == "*" else page, text, number.lower(), place)
        earlier = decisions.setdefault((code, decision.id or (decision.page, text)), decision)
        if earlier.restores != decision.restores:
            raise OpenWikipediaError(f"{place} says the opposite of {earlier.place}.")
    return list(decisions.values())
