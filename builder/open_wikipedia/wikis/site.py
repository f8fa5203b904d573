"""One wiki: its language's data merged with what its dump's header or its API says."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.wikis.language import language
from open_wikipedia.wikis.records import record
from open_wikipedia.wikis.wikipedias import FORMOSAN, all_wikipedias, wikipedia

MEDIA, ARTICLE, PROJECT, FILE, TEMPLATE, CATEGORY, MODULE = -2, 0, 4, 6, 10, 14, 828
LONGEST_TITLE = 255
TITLE_SPACE = re.compile(r"[ _\xa0\u1680\u180e\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
DIRECTION_MARK = re.compile(r"[\u200e\u200f\u202a-\u202e]")
REDIRECT = re.compile(r"\s*+(#?[^\s:\[]++)\s*+:?\s*+\[\[([^\[\]|]++)")
NOT_IN_TITLE = re.compile(r"[<>\[\]|{}\x00-\x1f\x7f]")
ESCAPED_BYTES = [quote(bytes([byte]).replace(b" ", b"_"), safe=";@$!*(),/~:") for byte in range(256)]


@dataclass(frozen=True)
class Header:
    """What a source says of its wiki. An empty field is one that it does not give."""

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
        if owner is None and (not self.language or self.language.split("-")[0].lower() in _tags(code, wiki.language)):
            return
        raise OpenWikipediaError(
            f"{source} is from the wiki {owner or self.language!r} ({self.database or self.name}), not from {code!r}."
        )


def _tags(*codes: str) -> set[str]:
    return {code.split("-")[0] for code in codes}


class Title(NamedTuple):
    namespace: int
    name: str  # without the namespace


def url_escape(title: str) -> str:
    return title.encode("utf-8", "replace").decode("latin-1").translate(ESCAPED_BYTES)


class Site:
    def __init__(self, code: str, header: Header) -> None:
        wiki = wikipedia(code)
        self.code = code
        self.name = header.name or "Wikipedia"
        self.language = language(wiki.language)
        self.has_glottal_stops = code in FORMOSAN
        self.case_sensitive = header.case_sensitive
        self.article_url = _article_url(header.main_page_url) or f"{wiki.url}/wiki/"
        self.server = "{0.scheme}://{0.netloc}".format(urlsplit(self.article_url))
        self.language_prefixes = frozenset(record("common", "language_prefixes")) - {code}
        self.interwikis: dict[str, str] = record("common", "interwikis")

        self.canonical_names = {int(number): name for number, name in language("en").namespaces.items()}
        self.canonical_names |= {PROJECT: "Project", PROJECT + 1: "Project talk"}
        local = {int(number): name for number, name in self.language.namespaces.items()}
        self.namespace_names = local | dict(header.namespaces)
        known = [(6, "Image"), (7, "Image talk"), *self.canonical_names.items(), *local.items()]
        known += [(number, name) for name, number in self.language.namespace_aliases.items()]
        self._namespace_numbers = {name.lower(): number for number, name in (*known, *header.namespaces) if name}

    def namespace(self, prefix: str) -> int | None:
        return self._namespace_numbers.get(_tidy(prefix).lower())

    def title(self, text: str, namespace: int = ARTICLE) -> Title | None:
        """The page that `text` names, in `namespace` unless it has a prefix; None if no page can have the name."""
        name = _tidy(text.partition("#")[0])
        if name.startswith(":"):
            namespace, name = ARTICLE, name[1:].lstrip()
        prefix, colon, rest = name.partition(":")
        if colon and (number := self.namespace(prefix)) is not None:
            namespace, name = number, rest.lstrip()
        if not name or len(name) > LONGEST_TITLE or NOT_IN_TITLE.search(name):
            return None
        return Title(namespace, name if self.case_sensitive else self.language.upper_first(name))

    def full_name(self, title: Title) -> str:
        return f"{self.namespace_names.get(title.namespace, '')}:{title.name}" if title.namespace else title.name

    def url(self, title: str) -> str:
        return self.article_url + url_escape(title)

    def redirect_target(self, wikitext: str) -> str | None:
        match = REDIRECT.match(wikitext)
        return match[2] if match and match[1].lower() in map(str.lower, self.magic_words("redirect")) else None

    def magic_words(self, name: str) -> list[str]:
        return self.language.magic_words[name]


def is_case_sensitive(magic_word: str) -> bool:
    return magic_word in record("common", "case_sensitive_words")


def _tidy(text: str) -> str:
    if not text.isprintable() or "_" in text or "  " in text:  # of the spaces, only the ordinary one is printable
        text = TITLE_SPACE.sub(" ", DIRECTION_MARK.sub("", text))
    return text.strip()


def _article_url(main_page_url: str) -> str:
    """What stands before the title in an article's address."""
    match = re.match(r"https?://[^/]+(?:/wiki/|.*?index\.php(?:/|\?title=)|.*/)", main_page_url)
    return re.sub(r"^http(?=://[^/]+\.wikipedia\.org/)", "https", match[0]) if match else ""


@lru_cache(maxsize=16)
def site(code: str, header: Header = Header()) -> Site:
    return Site(code, header)
