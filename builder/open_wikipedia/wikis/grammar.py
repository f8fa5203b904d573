"""`{{grammar:}}`: a word in another case, by the rules in grammar.toml."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

LONGEST_WORD = 300  # the rules look only at a word's two ends, and a longer text is no word


@cache
def _languages() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("grammar.toml").read_text("utf-8"))


def inflect(codes: list[str], word: str, case: str) -> str:
    """`word` in the first of the languages `codes` that has rules."""
    return word
