"""What a source says of its wiki."""

import re
from dataclasses import dataclass

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.wikis.wikipedias import all_wikipedias, wikipedia

ARTICLE_URL = re.compile(r"https?://[^/]+(?:/wiki/|.*?index\.php(?:/|\?title=)|.*/)")
INSECURE_WIKIPEDIA = re.compile(r"^http(?=://[^/]+\.wikipedia\.org/)")
DOMAIN = re.compile(r"https?://([\w.-]+\.[a-z]{2,})(?::\d+)?")
WIKIMEDIA_PROJECT = re.compile(r".*\.(wik(?:ipedia|ibooks|inews|iquote|isource|iversity|ivoyage|tionary))\.org")


@dataclass(frozen=True)
class Header:
    """An empty field is one that the source does not give."""

    name: str = ""
    database: str = ""
    language: str = ""
    main_page_url: str = ""
    case_sensitive: bool = False
    namespaces: tuple[tuple[int, str], ...] = ()

    def check_is(self, code: str, source: str) -> None:
        """Refuse a source that belongs to another wiki than `code`."""
        wiki = wikipedia(code)
        if self.database == wiki.database:
            return
        owner = next((other.code for other in all_wikipedias() if other.database == self.database), None)
        # The export of a sister project, or of a private wiki, is judged by its language alone.
        speaks_it = not self.language or _main_tag(self.language) in (_main_tag(code), _main_tag(wiki.language))
        if owner is None and wiki.listed and speaks_it:
            return
        problem = (
            f"{source} is from the wiki {owner or self.language!r} ({self.database or self.name}), not from {code!r}."
        )
        raise OpenWikipediaError(problem if wiki.listed else f"Unknown Wikipedia code {code!r}: {problem}")

    @property
    def article_url(self) -> str:
        """What stands before the title in an article's address."""
        match = ARTICLE_URL.match(self.main_page_url)
        return INSECURE_WIKIPEDIA.sub("https", match[0]) if match else ""


def project_at(server: str) -> str:
    """Its name, or the domain of a wiki that is not Wikimedia's. One without a domain is a copy of Wikipedia."""
    if not (domain := DOMAIN.fullmatch(server)):
        return "Wikipedia"
    return known[1].title() if (known := WIKIMEDIA_PROJECT.fullmatch(domain[1])) else domain[1]


def _main_tag(code: str) -> str:
    return code.partition("-")[0].lower()
