"""`{{grammar:}}`: a word in another case, by the rules in grammar.toml."""

import re
from functools import cache
from pathlib import Path
from typing import Any

LONGEST_WORD = 300  # a longer text is no word, and stays as it is


@cache
def _languages() -> dict[str, Any]:
    import tomllib

    return tomllib.loads(Path(__file__).with_name("grammar.toml").read_text("utf-8"))


def inflect(code: str, fallbacks: list[str], word: str, case: str) -> str:
    lenders = (rules for fallback in fallbacks if (rules := _languages().get(fallback, {})).get("inherited"))
    rules = _languages().get(code) or next(lenders, None)
    if rules is None or len(word) + len(case) > LONGEST_WORD:
        return word
    cases: dict[str, dict[str, str]] = rules["cases"]
    endings = next((endings for name, endings in cases.items() if re.fullmatch(name, case)), {})
    for pattern, replacement in endings.items():
        if ending := re.search(rf"(?:{rules.get('letters', {}).get(pattern, pattern)})\Z", word):
            form = _form_for(word, replacement.split("/"), rules.get("classes", []))
            return word[: ending.start()] + ending.expand(form.replace("~", r"\g<0>"))
    return word


def _form_for(word: str, forms: list[str], classes: list[str]) -> str:
    if len(forms) == 1:
        return forms[0]
    return next((form for form, pattern in zip(forms, classes, strict=True) if re.search(pattern, word)), "~")
