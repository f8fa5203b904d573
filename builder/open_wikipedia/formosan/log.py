"""The record of what cleaning did, from which it can be undone."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any, NamedTuple

RULES = """link_removal citations_remove citation_marker_removal remove_possible_citations encoding_detection
    remove_Annotations remove_large_blocks remove_character_strings remove_empty_parentheses remove_markup
    remove_orphan_headings remove_mixed_sentences""".split()
DECIDED, KEPT = "decisions", "kept_in_doubt"  # logs of what the user removed, and of what no rule dared to
LOGS = (*RULES, DECIDED, KEPT)
_JSON = json.JSONEncoder(ensure_ascii=False)


class Entry(NamedTuple):
    id: str  # of `removal_id`
    rule: str
    page_id: int
    page: str
    start: int  # in characters of the uncleaned text
    removed: str
    replacement: str
    doubtful: bool
    before: str  # context, for the reader
    after: str


def removal_id(page: str, text: str) -> str:
    """Lasts while the page keeps its title and the text. The letter keeps a spreadsheet from reading a number."""
    return "r" + hashlib.sha256(f"{page}\n{text.strip()}".encode()).hexdigest()[:10]


def places(entries: Iterable[Entry]) -> list[tuple[int, Entry]]:
    """Where each of a page's changes stands in its cleaned text."""
    placed, shift = [], 0
    for entry in _changes(entries):
        placed.append((entry.start + shift, entry))
        shift += len(entry.replacement) - len(entry.removed)
    return placed


def restore(cleaned: str, entries: Iterable[Entry]) -> str:
    """A page's uncleaned text, from its cleaned text and its entries in all the logs."""
    pieces: list[str] = []
    done = 0
    for place, entry in places(entries):
        pieces += cleaned[done:place], entry.removed
        done = place + len(entry.replacement)
    return "".join(pieces) + cleaned[done:]


def _changes(entries: Iterable[Entry]) -> list[Entry]:
    return sorted((entry for entry in entries if entry.rule != KEPT), key=lambda entry: entry.start)


def json_lines(records: Iterable[dict[str, Any]]) -> bytes:
    return "".join([_JSON.encode(record) + "\n" for record in records]).encode()


def log_files(entries: list[Entry]) -> dict[str, tuple[bytes, int]]:
    """Each log's content and number of entries, by file name."""
    records: dict[str, list[dict[str, Any]]] = {rule: [] for rule in LOGS}
    for entry in entries:
        records[entry.rule].append(entry._asdict())
    return {f"{rule}.jsonl": (json_lines(own), len(own)) for rule, own in records.items()}


def read_log(data: bytes) -> list[Entry]:
    records = (json.loads(line) for line in data.splitlines() if line.strip())
    return [Entry(*(record[field] for field in Entry._fields)) for record in records]
