"""The standard tier: one spelling of punctuation and apostrophes, and the language's letter table."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

import regex

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.formosan.lexicon import Lexicon
from open_wikipedia.formosan.spelling import WORD, language_code, standard_letters, word_key
from open_wikipedia.formosan.spreadsheets import read_records
from open_wikipedia.markup.entities import decode_entities

PUNCTUATION = str.maketrans(
    {
        **{chr(wide): chr(wide - 0xFEE0) for wide in range(ord("！"), ord("～") + 1)},
        **dict.fromkeys("’ʼ‘`´ʻ", "'"),
        **dict.fromkeys("“”„«»「」『』《》〈〉〝〞", '"'),
        **{mark: plain + " " for mark, plain in zip("，﹐、﹑。；！？：）】", ",,,,.;!?:)]", strict=True)},
        **dict(zip("–—ˆ", "--^", strict=True)),
        "（": " (",
        "【": " [",
        "…": "...",
    }
)
SPACE_BEFORE_MARK = re.compile(r' (?=[,.;!?)\]](?!\d)|"$)')
SPACE_LEFT_OUT = re.compile(r"[,;](?=[^\W\d]|['(])|(?<=\D)[,;](?=\d)")
SINGLE_QUOTATION = re.compile(r"(?<![^\s(（:：,，])‘([^‘’]{0,80}?[^‘’\s])’(?!\w)")


def letter_table(code: str, path: Path | None) -> dict[str, str]:
    """The user's table for the language or, if the file has no row for it, the built-in one."""
    rows = []
    for place, row in read_records(path, ("language", "from", "to")) if path else ():
        if row["language"] and language_code(row["language"]) is None:
            raise OpenWikipediaError(f"{place}: {row['language']!r} is none of the languages. A row reads ami,u,o.")
        if not row["language"] or not row["from"] or not row["to"]:
            raise OpenWikipediaError(f"{place}: a row needs a language, a letter and what it becomes, as in ami,u,o.")
        if language_code(row["language"]) == code:
            rows.append([unicodedata.normalize("NFC", row[side].lower()) for side in ("from", "to")])
    return dict(map(tuple, rows)) or standard_letters(code)  # type: ignore[arg-type]


class Standardiser:
    def __init__(self, lexicon: Lexicon, table: dict[str, str]) -> None:
        self._lexicon = lexicon
        self._table = table
        choices = "|".join(map(regex.escape, sorted(table, key=len, reverse=True)))
        self._letters = regex.compile(rf"(?:{choices})(?!\p{{M}})", regex.IGNORECASE)
        self._word = lru_cache(None)(self._standard_word)

    def standardise(self, sentence: str) -> str:
        text = SINGLE_QUOTATION.sub(self._quotation, unicodedata.normalize("NFC", decode_entities(sentence)))
        text = SPACE_LEFT_OUT.sub(r"\g<0> ", text.translate(PUNCTUATION))
        return WORD.sub(lambda word: self._word(word[0]), SPACE_BEFORE_MARK.sub("", " ".join(text.split())))

    def _quotation(self, marked: re.Match[str]) -> str:
        """The same marks are glottal stops where the wiki spells the first or the last word with one."""
        words = WORD.findall(marked[0])
        edges = [word_key(word) for word in words[:1] + words[-1:]]
        are_letters = any(self._lexicon.has_glottal_stop(key) for key in edges if key != key.strip("'"))
        return marked[0] if are_letters else f"“{marked[1]}”"

    def _standard_word(self, word: str) -> str:
        """The same wherever in the wiki the word stands."""
        return word if self._lexicon.is_foreign_word(word_key(word)) else self._letters.sub(self._respelled, word)

    def _respelled(self, letters: regex.Match[str]) -> str:
        replacement = self._table.get(letters[0].lower(), letters[0])
        return replacement if letters[0].islower() else replacement.capitalize()
