"""What a word is in these languages, and the letters and dialects of each."""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import regex

from open_wikipedia.wikis.wikipedias import FORMOSAN, wikipedia

APOSTROPHES = "'’ʼ‘"
SIGNS = APOSTROPHES + "^:_"  # glottal stops and length marks: parts of words
UNKNOWN_DIALECT = "unknown"
SHARED_LETTERS = "ʉɨéṟ"
# Ranges for `re`, which finds words three times as fast as `regex` does with \p{Latin}.
LATIN = "A-Za-zÀ-ÖØ-öø-ʯḀ-ỿⁿＡ-Ｚａ-ｚ"
IN_WORD = rf"{LATIN}\u0300-\u036f{SIGNS}"
WORD = re.compile(rf"(?:[{LATIN}]|[{SIGNS}]{{1,9}}+[{LATIN}])[{IN_WORD}]*+")
# A Greek letter on its own, or inside a Latin word, is a phonetic or mathematical sign.
OTHER_SCRIPT = r"(?:[[\p{L}ー]--[\p{Latin}\p{Greek}[\p{Common}--ー]]]|\p{Greek}(?=\p{Greek})|(?<=\p{Greek})\p{Greek})"
_OTHER_LETTER = regex.compile(OTHER_SCRIPT, regex.V1)
_BEYOND_LATIN = re.compile(r"[^\0-\u036f\u2000-\u206f]+")
_PLAIN_APOSTROPHES = str.maketrans(APOSTROPHES, "'" * len(APOSTROPHES))


@cache
def _facts() -> Any:
    return json.loads(Path(__file__).with_name("languages.json").read_text("utf-8"))


def letters(code: str) -> frozenset[str]:
    return frozenset(_facts()[code]["letters"] + SHARED_LETTERS + SIGNS)


def standard_letters(code: str) -> dict[str, str]:
    return dict(_facts()[code]["standard"])


def dialect(code: str, categories: Iterable[str]) -> str:
    """The official name of the dialect that an article's categories name, if they agree on one."""
    names: dict[str, list[str]] = _facts()[code]["dialects"]
    words = {key.strip("'") for category in categories for key in word_keys(category)}
    named = [name for name, signs in names.items() if not signs or words.intersection(signs)]
    return named[0] if len(named) == 1 else UNKNOWN_DIALECT


def other_letters(text: str) -> int:
    """How many letters are of another script than the Latin."""
    return 0 if text.isascii() else sum(map(_other_letters_of_run, _BEYOND_LATIN.findall(text)))


@lru_cache(maxsize=1 << 14)
def _other_letters_of_run(run: str) -> int:
    return len(_OTHER_LETTER.findall(run))


def word_key(word: str) -> str:
    """The form under which a word is counted. A colon at its edge is punctuation as often as not."""
    return (word if word.isascii() else word.translate(_PLAIN_APOSTROPHES)).lower().strip(":")


def word_keys(text: str) -> list[str]:
    return list(map(word_key, WORD.findall(text)))


def language_code(name: str) -> str | None:
    """The code of the Formosan Wikipedia that a person calls `name`."""
    names = {wikipedia(code).name.lower(): code for code in FORMOSAN} | {code: code for code in FORMOSAN}
    return names.get(unicodedata.normalize("NFKC", name).strip().lower())
