"""Language codes, and the names of languages."""

import re
from functools import cache, lru_cache

from open_wikipedia.wikis.records import record

SCRIPT_OR_REGION = re.compile(r"(?<!-x)(?<!^x)-(?:([^-]{4})|([^-]{2}))(?![^-])")


@cache
def _table(name: str) -> dict[str, str]:
    table: dict[str, str] = record("language_codes", name)
    return table


def autonyms() -> dict[str, str]:
    """Each language's name in itself."""
    return _table("autonyms")


def is_supported(code: str) -> bool:
    """Whether MediaWiki has messages in the language."""
    return code in _table("supported")


def current_code(code: str) -> str:
    """The code under which MediaWiki files the language today: `yue` for `zh-yue`."""
    return _table("renamed").get(code, code)


def bcp47(code: str) -> str:
    """The standard tag for one of MediaWiki's codes: `sr-Cyrl` for `sr-ec`."""
    tag = _table("bcp47").get(code.lower(), code).lower()
    return SCRIPT_OR_REGION.sub(lambda part: "-" + (part[1].capitalize() if part[1] else part[2].upper()), tag)


def from_bcp47(tag: str) -> str:
    tag = tag.lower()
    return next((current_code(code) for code, own in _table("bcp47").items() if own.lower() == tag), tag)


@lru_cache(maxsize=16)
def language_names(reader: str) -> dict[str, str]:
    """Each language's name in the language `reader`, from CLDR as on Wikipedia, or else in itself."""
    from babel import Locale, UnknownLocaleError

    if reader not in autonyms():
        return autonyms()
    try:
        translated = Locale.parse(bcp47(reader).partition("-x-")[0], sep="-").languages
    except (UnknownLocaleError, ValueError):
        return autonyms()
    names = {code.lower().replace("_", "-"): name for code, name in translated.items()}
    return {**autonyms(), **names, reader: autonyms()[reader]}
