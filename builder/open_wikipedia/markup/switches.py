"""Behaviour switches such as `__NOTOC__`, in all their local spellings."""

import re

from open_wikipedia.markup.markers import follows
from open_wikipedia.wikis.site import Site, is_case_sensitive


class Switches:
    def __init__(self, site: Site) -> None:
        spellings = [(word, name) for name in site.switches for word in site.magic_words(name)]
        self._names = {word.lower(): name for word, name in spellings}
        self._odd = [word for word, _ in spellings if "__" not in word and "＿＿" not in word]
        self._choices = [
            re.escape(word) if is_case_sensitive(name) or word in self._odd else f"(?i:{re.escape(word)})"
            for word, name in sorted(spellings, key=lambda spelling: -len(spelling[0]))
        ]
        self._starts = re.escape("".join({word[0] for word, _ in spellings}))

    def remove(self, text: str) -> tuple[str, frozenset[str]]:
        """The text without them, and the names of those that it had."""
        is_doubled = ("_" in text and follows("_", "_", text)) or ("＿" in text and follows("＿", "＿", text))
        if not is_doubled and not (self._odd and any(map(text.__contains__, self._odd))):
            return text, frozenset()
        pieces = re.split(f"(?=[{self._starts}])({'|'.join(self._choices)})", text)
        return "".join(pieces[::2]), frozenset(self._names.get(word.lower(), "") for word in pieces[1::2])
