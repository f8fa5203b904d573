"""The user's decisions, which override the rules, and review.csv, where they are kept from one run to the next."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.formosan.log import Entry
from open_wikipedia.formosan.spelling import language_code
from open_wikipedia.formosan.spreadsheets import read_records, write_rows

REVIEW = "review.csv"
COLUMNS = ("decision", "language", "page", "text", "id")
CONTEXT_COLUMNS = ("rule", "doubtful", "before", "after")
KNOWN_COLUMNS = frozenset(COLUMNS + CONTEXT_COLUMNS)
RESTORE, REMOVE = "restore", "remove"
VERDICTS = {RESTORE: RESTORE, "keep": RESTORE, "保留": RESTORE, "還原": RESTORE, REMOVE: REMOVE, "刪除": REMOVE, "": ""}
ID = re.compile(r"r[0-9a-f]{10}")


class Decision(NamedTuple):
    verdict: str  # empty if the user has only made a note
    page: str  # empty for every page
    text: str
    id: str  # counts instead of page and text, which a spreadsheet may have changed
    note: str  # what stood in columns of the user's own
    place: str  # in the file

    @property
    def subject(self) -> tuple[str, ...]:
        return (self.id,) if self.id else (self.page, self.text)


def decisions_in_force(code: str, logs: Path | None, given: Path | None) -> tuple[Decision, ...]:
    """Those that the review among `logs` holds and, over them, those of a file that is given."""
    kept = [logs / REVIEW] if logs and (logs / REVIEW).exists() else []
    decisions: dict[tuple[str, ...], Decision] = {}
    for path in kept + ([given] if given else []):
        for new in read_decisions(path, code):
            old = decisions.get(new.subject, new)
            decisions[new.subject] = new._replace(verdict=new.verdict or old.verdict, note=new.note or old.note)
    return tuple(decisions.values())


def read_decisions(path: Path, code: str) -> list[Decision]:
    decisions: dict[tuple[str, ...], Decision] = {}
    for place, row in read_records(path, COLUMNS):
        note = _note(row)
        if not (row["decision"] or (note and (row["id"] or row["text"]))):
            continue
        decision = _decision(row, note, place)
        if language_code(row["language"]) in (None, code):
            earlier = decisions.get(decision.subject, decision)
            if {earlier.verdict, decision.verdict} == {RESTORE, REMOVE}:
                raise OpenWikipediaError(f"{place} says the opposite of {earlier.place}.")
            note = "; ".join(filter(None, dict.fromkeys([*earlier.note.split("; "), *note.split("; ")])))
            decisions[decision.subject] = (earlier if earlier.verdict else decision)._replace(note=note)
    return list(decisions.values())


def has_other_work(path: Path, code: str) -> bool:
    """Whether a row was filled in that gives no Decision: one for another language, or a note on no text."""
    filled = (row for _, row in read_records(path, COLUMNS) if row["decision"] or _note(row)) if path.exists() else ()
    return any(language_code(row["language"]) not in (None, code) or not (row["id"] or row["text"]) for row in filled)


def _note(row: dict[str, str]) -> str:
    return "; ".join([cell for name, cell in row.items() if name not in KNOWN_COLUMNS and cell])


def _decision(row: dict[str, str], note: str, place: str) -> Decision:
    page, text = (unicodedata.normalize("NFC", row[column]) for column in ("page", "text"))
    # A keyboard that is set for Chinese types full-width letters.
    verdict, name, number = (unicodedata.normalize("NFKC", row[column]) for column in ("decision", "language", "id"))
    if verdict.lower() not in VERDICTS:
        raise OpenWikipediaError(f"{place}: the decision is {verdict!r}, but must be restore or remove.")
    if language_code(name) is None and name not in ("", "*"):
        raise OpenWikipediaError(f"{place}: {name!r} is none of the languages. The columns are {', '.join(COLUMNS)}.")
    if number and not ID.fullmatch(number.lower()):
        raise OpenWikipediaError(f"{place}: {number!r} is no id from a log. Put text with a comma in quotation marks.")
    if not text and not number:
        raise OpenWikipediaError(f"{place}: give the text, or its id. The columns are {', '.join(COLUMNS)}.")
    return Decision(VERDICTS[verdict.lower()], "" if page == "*" else page, text, number.lower(), note, place)


def review(code: str, decisions: Iterable[Decision], entries: Iterable[Entry]) -> tuple[bytes, int]:
    """The sheet and its number of rows: the decisions, then the doubtful places, then the other removals."""
    by_id: dict[str, Entry] = {}
    for entry in sorted(entries, key=lambda entry: not entry.doubtful):
        by_id.setdefault(entry.id, entry)
    rows = []
    for decision in decisions:
        found = by_id.pop(decision.id, None)
        cells = _cells(decision.id, found) if found else [decision.page, decision.text, decision.id, "", "", "", ""]
        rows.append([decision.verdict, code, *cells, decision.note])
    rows += [["", code, *_cells(number, entry), ""] for number, entry in by_id.items()]
    return write_rows([[*COLUMNS, *CONTEXT_COLUMNS, "note"], *rows]), len(rows)


def _cells(number: str, entry: Entry) -> list[str]:
    return [entry.page, entry.removed.strip(), number, entry.rule, "yes" * entry.doubtful, entry.before, entry.after]
