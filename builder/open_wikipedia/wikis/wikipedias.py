"""The list of Wikipedias, by the code in their address. How one of them reads wikitext is its `Site`."""

import re
from dataclasses import dataclass
from functools import cache

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.wikis.records import record, records

FORMOSAN = ("ami", "tay", "szy", "trv", "pwn")
POSSIBLE_CODE = re.compile(r"[a-z]{2,3}(?:-[a-z]{1,9}){0,2}")


@dataclass(frozen=True)
class Wikipedia:
    code: str
    language: str  # differs from the code on a few wikis: `simple` is written in `en`
    name: str
    database: str
    closed: bool
    listed: bool = True  # if not, it is newer than this package or does not exist: only its source can tell

    @property
    def url(self) -> str:
        return f"https://{self.code}.wikipedia.org"


@cache
def _listed() -> tuple[Wikipedia, ...]:
    return tuple(Wikipedia(code, **facts) for code, facts in records("wikipedias").items())


def all_wikipedias() -> list[Wikipedia]:
    return list(_listed())


def wikipedia(code: str) -> Wikipedia:
    """Refuses a code that no Wikipedia can have, or that is another name for a listed one."""
    if (facts := record("wikipedias", code)) is not None:
        return Wikipedia(code, **facts)
    if _meant(code) or not POSSIBLE_CODE.fullmatch(code):
        raise unknown_code(code)
    return Wikipedia(code, code, code, f"{code.replace('-', '_')}wiki", closed=False, listed=False)


def unknown_code(code: str) -> OpenWikipediaError:
    hint = "The code starts the wiki's address: 'la' for la.wikipedia.org."
    if meant := _meant(code):
        hint = f"Did you mean {meant!r}?"
    elif POSSIBLE_CODE.fullmatch(code):
        hint += " A Wikipedia that is newer than this package builds from its dump, with --dump FILE."
    return OpenWikipediaError(f"Unknown Wikipedia code {code!r}. {hint}")


def _meant(code: str) -> str | None:
    return next((wiki.code for wiki in _listed() if code.lower() in _other_names(wiki)), None)


def _other_names(wiki: Wikipedia) -> set[str]:
    old_code = wiki.database.removesuffix("wiki").replace("_", "-")
    return {wiki.code, wiki.language, wiki.name.lower(), wiki.database, wiki.code.replace("-", "_"), old_code}
