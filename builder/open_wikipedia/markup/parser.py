"""The passes that follow template expansion, in MediaWiki's order. Each is linear in the page's size."""

import re

from open_wikipedia.markup import tables
from open_wikipedia.markup.blocks import Block, break_poems, split_definitions, to_blocks
from open_wikipedia.markup.html_tags import resolve_html
from open_wikipedia.markup.links import Links
from open_wikipedia.markup.markers import POEM, POEM_END
from open_wikipedia.markup.quotes import resolve_quotes
from open_wikipedia.markup.variants import Converter
from open_wikipedia.wikis.site import Site, is_case_sensitive


def switch_pattern(site: Site, *names: str) -> re.Pattern[str]:
    """Matches the behaviour switches with these names, such as `__NOTOC__`, in all their local spellings."""
    choices = (
        re.escape(word) if is_case_sensitive(name) else f"(?i:{re.escape(word)})"
        for name in names
        for word in sorted(site.magic_words(name), key=len, reverse=True)
        if word.startswith(("_", "＿"))
    )
    return re.compile(f"(?=[_＿])(?:{'|'.join(choices)})")


def _has_doubled(text: str, rare: str) -> bool:
    """`rare * 2 in text`, but one character is found much faster than two."""
    at = -1
    while (at := text.find(rare, at + 1)) >= 0:
        if text[at + 1 : at + 2] == rare:
            return True
    return False


class Markup:
    """Parses expanded wikitext into blocks. With `marks`, emphasis, links and tables leave markers in them."""

    def __init__(self, site: Site, *, marks: bool = False) -> None:
        self._site = site
        self._marks = marks
        self._switches: re.Pattern[str] | None = None
        self.links = Links(site, marks=marks)
        self._converter = Converter(site.language.variants) if site.language.variants else None

    def parse(self, text: str) -> list[Block]:
        text = f"\n{text}\n"
        if _has_doubled(text, "_") or _has_doubled(text, "＿"):
            self._switches = self._switches or switch_pattern(self._site, *self._site.language.magic_words)
            text = self._switches.sub("", text)
        text = tables.replace_tables(text, tables.mark_cells if self._marks else tables.remove)
        if POEM in text or POEM_END in text:  # a table can have taken one half along
            text = break_poems(text)
        text = split_definitions(text)
        if "<" in text:
            text = resolve_html(text, marks=self._marks)
        text = self.links.resolve(text)
        text = resolve_quotes(text, marks=self._marks, glottal_stops=self._site.has_glottal_stops)
        if "[" in text:
            text = self.links.resolve_external(text)
        if self._converter and "-{" in text:
            text = self._converter.resolve(text)
        return to_blocks(text)
