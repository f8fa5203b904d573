"""How one wiki reads wikitext: its language, its settings, and what its dump's header or its API says."""

import re
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import Any, Literal
from unicodedata import normalize
from urllib.parse import urlsplit

from open_wikipedia.wikis.header import Header
from open_wikipedia.wikis.language import Language, language
from open_wikipedia.wikis.records import record
from open_wikipedia.wikis.titles import (
    ARTICLE,
    CATEGORY,
    FILE,
    LONGEST_TITLE,
    MEDIA,
    MESSAGES,
    MODULE,
    NEEDS_CARE,
    PROJECT,
    SPECIAL,
    TALK,
    TEMPLATE,
    USER,
    Target,
    Title,
    is_legal,
    tidy,
    url_escape,
)
from open_wikipedia.wikis.wikipedias import FORMOSAN, unknown_code, wikipedia

__all__ = [
    "ARTICLE", "CATEGORY", "FILE", "MEDIA", "MESSAGES", "MODULE", "PROJECT", "SPECIAL", "TEMPLATE",
    "Header", "Site", "Target", "Title", "is_case_sensitive", "site", "url_escape",
]  # fmt: skip

REDIRECT = re.compile(r"\s*+([^\[:]{1,60}+):?\s*+\[\[([^\[\]|]++)")
ALWAYS_CAPITALIZED = {SPECIAL, USER, USER + 1, MESSAGES, MESSAGES + 1}
NEW_WIKI: dict[str, Any] = {
    "name": "Wikipedia",
    "time_zone": "UTC",
    "case_sensitive": False,
    "western_digits": False,
    "namespaces": {},
    "canonical_names": {},
    "namespace_aliases": {"WP": PROJECT},
    "without_subpages": [MEDIA, SPECIAL, ARTICLE, FILE, CATEGORY],
    "content_namespaces": [ARTICLE],
}
NO_HEADER = Header()
LONGEST_CODE = 128  # as in MediaWiki
MOST_OWN_PREFIXES = 10  # as in `en:w:Rome` on English Wikipedia


def _by_number(names: dict[str, str]) -> dict[int, str]:
    return {int(number): name for number, name in names.items()}


class Site:
    def __init__(self, code: str, header: Header) -> None:
        wiki = wikipedia(code)
        if not wiki.listed and header.database != wiki.database:
            raise unknown_code(code)
        settings = record("sites", code) or NEW_WIKI
        self.code = code
        self.name: str = header.name or settings["name"]
        self.time_zone: str = settings["time_zone"]
        self.has_glottal_stops = code in FORMOSAN
        self.case_sensitive: bool = header.case_sensitive if header.namespaces else settings["case_sensitive"]
        self.content_namespaces: list[int] = settings["content_namespaces"]
        self._without_subpages = frozenset(settings["without_subpages"])
        self.article_url = header.article_url or f"{wiki.url}/wiki/"
        self.server = "{0.scheme}://{0.netloc}".format(urlsplit(self.article_url))
        self.language_prefixes = frozenset(record("interwikis", "languages")) - {code}
        self._own_prefixes = {code, "w"} if code == "en" else {code}

        own = language(wiki.language if wiki.listed else header.language.lower() or code)
        self._has_western_digits = settings["western_digits"]
        self.language = _with_western_digits(own) if self._has_western_digits else own

        usual, special = _by_number(own.namespaces), _by_number(settings["namespaces"])
        self.namespace_names = usual | special | dict(header.namespaces)
        self.canonical_names = self.namespace_names | _by_number(settings["canonical_names"])
        self.canonical_names |= _by_number(language("en").namespaces) | {
            PROJECT: "Project",
            PROJECT + 1: "Project talk",
        }
        self.namespace_aliases: dict[str, int] = own.namespace_aliases | settings["namespace_aliases"]
        aliases = [(number, name) for name, number in self.namespace_aliases.items()]
        known = (*usual.items(), *aliases, *special.items(), *self.canonical_names.items(), *header.namespaces)
        self._namespace_numbers = {_folded(name): number for number, name in known if name}

    def language_named(self, code: str) -> Language:
        """Any language as this wiki writes it."""
        if code == self.language.code:
            return self.language
        code = code[:LONGEST_CODE]
        return _with_western_digits(language(code)) if self._has_western_digits else language(code)

    def magic_words(self, word: str) -> list[str]:
        return self.language.magic_words[word]

    @property
    def switches(self) -> list[str]:
        """The magic words that are behaviour switches, such as `__NOTOC__`. Not every spelling has the underscores."""
        words: list[str] = record("magic_words", "switches")
        return words

    def namespace(self, prefix: str) -> int | None:
        return self._namespace_numbers.get(_folded(prefix))

    def has_subpages(self, namespace: int) -> bool:
        return namespace not in self._without_subpages

    def is_capitalized(self, namespace: int) -> bool:
        return not self.case_sensitive or namespace in ALWAYS_CAPITALIZED

    @cached_property
    def interwikis(self) -> dict[str, str]:
        """The address for each prefix that is no language's, with `$1` for the title."""
        return {prefix: url.replace("$2", self.code) for prefix, url in record("interwikis", "urls").items()}

    def interwiki_url(self, prefix: str) -> str:
        return self.interwikis.get(prefix) or f"https://{prefix}.wikipedia.org/wiki/$1"

    def is_local_interwiki(self, prefix: str) -> bool:
        """Whether the prefix leads to one of Wikimedia's wikis."""
        return prefix not in self.interwikis or prefix in _listed("interwikis", "local")

    def _is_interwiki(self, prefix: str) -> bool:
        return prefix in self.language_prefixes or prefix in self.interwikis or prefix in self._own_prefixes

    def title(self, text: str, namespace: int = ARTICLE) -> Title | None:
        """The page that `text` names, in `namespace` unless it has a prefix; None if no page here can have the name."""
        name = tidy(text.strip())
        if not NEEDS_CARE.search(name) and name.isprintable() and name.strip(".") and len(name) * 4 <= LONGEST_TITLE:
            return Title(namespace, self._capitalized(namespace, normalize("NFC", name)))
        target = self.target(name, namespace)
        return Title(target.namespace, target.name) if target and target.name and not target.interwiki else None

    def target(self, text: str, namespace: int = ARTICLE) -> Target | None:
        """What `text` leads to as a link; None if it is illegal. Character references must have been decoded."""
        name = tidy(text)
        if name.startswith(":"):
            namespace, name = ARTICLE, name[1:].lstrip(" ")
        if not name or (parts := self._split_prefix(name, namespace)) is None:
            return None
        interwiki, namespace, name = parts
        name, _, fragment = name.partition("#")
        if not is_legal(namespace, name := name.rstrip(" ")) or not (name or interwiki or namespace == ARTICLE):
            return None
        name = normalize("NFC", name)
        return Target(interwiki, namespace, name if interwiki else self._capitalized(namespace, name), fragment)

    def _split_prefix(self, name: str, namespace: int) -> tuple[str, int, str] | None:
        for _ in range(MOST_OWN_PREFIXES):
            prefix, colon, rest = name.partition(":")
            if not colon:
                break
            prefix, rest = _folded(prefix), rest.lstrip(" ")
            if (number := self._namespace_numbers.get(prefix)) is not None:
                inner = _folded(rest.partition(":")[0]) if number == TALK and ":" in rest else ""
                return None if inner in self._namespace_numbers or self._is_interwiki(inner) else ("", number, rest)
            if not self._is_interwiki(prefix):
                break
            if prefix not in self._own_prefixes:
                return (prefix, ARTICLE, rest[1:].lstrip(" ")) if rest.startswith(":") else (prefix, namespace, rest)
            name = rest or self.language.phrases["mainpage"]
        return "", namespace, name

    def _capitalized(self, namespace: int, name: str) -> str:
        return self.language.upper_first(name) if self.is_capitalized(namespace) else name

    def full_name(self, title: Title | Target) -> str:
        name = f"{self.namespace_names.get(title.namespace, '')}:{title.name}" if title.namespace else title.name
        return f"{title.interwiki}:{name}" if isinstance(title, Target) and title.interwiki else name

    def url(self, title: str) -> str:
        return self.article_url + url_escape(title)

    def page_url(self, kind: Literal["local", "full", "canonical"], target: Target, query: str = "") -> str:
        """The address as `{{localurl:}}`, `{{fullurl:}}` or `{{canonicalurl:}}` gives it."""
        page = self.full_name(Title(target.namespace, target.name))
        if target.interwiki:
            url = self.interwiki_url(target.interwiki).replace("$1", url_escape(page))
            url += f"{'&' if '?' in url else '?'}{query}" if query else ""
        else:
            script = f"{self.server}/w/index.php?title={url_escape(page)}&{'' if query == '-' else query}"
            url = (script if query else self.url(page)).removeprefix(self.server if kind == "local" else "")
        return url if kind == "local" or not target.fragment else f"{url}#{target.fragment.replace(' ', '_')}"

    def redirect_target(self, wikitext: str) -> str | None:
        match = REDIRECT.match(wikitext)
        is_redirect = match and match[1].rstrip().lower() in map(str.lower, self.magic_words("redirect"))
        return match[2] if match and is_redirect else None


def _folded(prefix: str) -> str:
    return tidy(prefix.strip()).lower()


@lru_cache(maxsize=64)
def _with_western_digits(own: Language) -> Language:
    return replace(own, numbers=own.numbers.with_western_digits())


@cache
def _listed(file: str, key: str) -> frozenset[str]:
    return frozenset(record(file, key))


def is_case_sensitive(magic_word: str) -> bool:
    return magic_word in _listed("magic_words", "case_sensitive")


@lru_cache(maxsize=16)
def site(code: str, header: Header = NO_HEADER) -> Site:
    return Site(code, header)
