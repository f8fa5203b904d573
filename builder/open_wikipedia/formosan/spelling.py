"""What a word is in these languages, and which letters each uses."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import regex

from open_wikipedia.wikis.wikipedias import FORMOSAN, wikipedia

APOSTROPHES = "'’ʼ‘"
SIGNS = APOSTROPHES + "^:_"  # glottal stops and length marks: parts of words
SHARED_LETTERS = "ʉɨéṟ"
_LETTER = r"[\p{Latin}\p{Mn}]"
WORD = regex.compile(rf"(?<![{SIGNS}])[{SIGNS}]*+\p{{Latin}}(?:{_LETTER}|[{SIGNS}])*+")
OTHER_SCRIPT = r"[[\p{L}ー]--[\p{Latin}[\p{Common}--ー]]]"
_PLAIN_APOSTROPHES = str.maketrans(APOSTROPHES, "'" * len(APOSTROPHES))


@cache
def _facts() -> Any:
    return json.loads(Path(__file__).with_name("languages.json").read_text("utf-8"))


def letters(code: str) -> frozenset[str]:
    return frozenset(_facts()[code]["letters"] + SHARED_LETTERS + SIGNS)


def standard_letters(code: str) -> dict[str, str]:
    return dict(_facts()[code]["standard"])


def word_key(word: str) -> str:
    """The form under which a word is counted. A colon at its edge is punctuation as often as not."""
    return word.lower().translate(_PLAIN_APOSTROPHES).strip(":")


def word_keys(text: str) -> list[str]:
    return [word_key(word) for word in WORD.findall(text)]


def language_code(name: str) -> str | None:
    """The code of the Formosan Wikipedia that a person calls `name`."""
    names = {wikipedia(code).name.lower(): code for code in FORMOSAN} | {code: code for code in FORMOSAN}
    return names.get(name.strip().lower())
