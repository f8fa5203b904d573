"""The Wikipedias, by the code in their address."""

from dataclasses import dataclass

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.wikis.records import keys, record

FORMOSAN = ("ami", "tay", "szy", "trv", "pwn")


@dataclass(frozen=True)
class Wikipedia:
    code: str
    language: str  # differs from the code on a few wikis: `simple` is written in `en`
    name: str
    database: str
    closed: bool

    @property
    def url(self) -> str:
        return f"https://{self.code}.wikipedia.org"


def all_wikipedias() -> list[Wikipedia]:
    return [wikipedia(code) for code in keys("wikipedias")]


def wikipedia(code: str) -> Wikipedia:
    if (facts := record("wikipedias", code)) is not None:
        return Wikipedia(code, **facts)
    meant = [wiki.code for wiki in all_wikipedias() if code.lower() in _other_names(wiki)]
    hint = f"Did you mean {meant[0]!r}?" if meant else "The code starts the wiki's address: 'la' for la.wikipedia.org."
    raise OpenWikipediaError(f"Unknown Wikipedia code {code!r}. {hint}")


def _other_names(wiki: Wikipedia) -> set[str]:
    return {wiki.code, wiki.language, wiki.name.lower(), wiki.database, wiki.code.replace("-", "_")}
