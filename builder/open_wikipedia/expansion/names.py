"""What a call's name stands for: a parser function, a variable or a template."""

from collections.abc import Iterable, Mapping

from open_wikipedia.expansion.frame import SPACE
from open_wikipedia.expansion.memo import AS_TEXT, Memo
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.wikis.site import Site, is_case_sensitive

# What a name can be, apart from a parser function's magic word. Braces around an invalid name are text.
TEMPLATE, VARIABLE, UNKNOWN_FUNCTION, INVALID = "(template)", "(variable)", "(unknown function)", "(invalid)"
NOT_FUNCTIONS = frozenset({TEMPLATE, VARIABLE, UNKNOWN_FUNCTION, INVALID})
MODIFIERS = ("subst", "safesubst", "msg", "raw")
MOST_MODIFIERS = 3


class MagicWords:
    """Finds which of some magic words a name is, in any of its local spellings."""

    def __init__(self, site: Site, prefixes: Mapping[str, str]) -> None:
        """`prefixes` maps each word to what must precede it."""
        self._exact: dict[str, str] = {}
        self._any_case: dict[str, str] = {}
        for word, prefix in prefixes.items():
            for spelling in site.language.magic_words.get(word, ()):
                spelling = prefix + spelling.rstrip(":：")
                if is_case_sensitive(word):
                    self._exact[spelling] = word
                else:
                    self._any_case[spelling.lower()] = word

    def find(self, name: str) -> str | None:
        return self._exact.get(name) or self._any_case.get(name.lower())


class Names:
    def __init__(self, wiki: Wiki, functions: Mapping[str, str], variables: Iterable[str]) -> None:
        self._wiki = wiki
        self._variable = MagicWords(wiki.site, dict.fromkeys(variables, "")).find
        self._function = MagicWords(wiki.site, {**dict.fromkeys(MODIFIERS, ""), **functions}).find
        self._known: Memo[tuple[str, bool], tuple[str, str]] = Memo(8, AS_TEXT)

    def split(self, written: str, has_parts: bool) -> tuple[str, str]:
        """A function and its first argument, untrimmed; or what else `written` is, and its name."""
        key = written, has_parts
        return self._known.get(key) or self._known.keep(key, self._split(written, has_parts), 2 * len(written))

    def _split(self, written: str, has_parts: bool) -> tuple[str, str]:
        name = written.lstrip(SPACE)
        for _ in range(MOST_MODIFIERS + 1):
            prefix, colon, first = name.partition(":")
            if not (word := colon and self._function(prefix)):
                break
            if word == "subst":  # it works only as a page is saved
                return INVALID, written
            if word not in MODIFIERS:
                return word, first
            name = first.lstrip(SPACE)
        name = name.rstrip(SPACE)
        if not has_parts and (word := self._variable(name)):
            return VARIABLE, word
        if colon and name.startswith("#"):
            return UNKNOWN_FUNCTION, prefix
        if len(name) < 1000 and self._wiki.template_title(name):
            return TEMPLATE, name
        return INVALID, written
