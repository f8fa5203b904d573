"""A page's wikitext, through every pass, to one edition's text."""

import gc
import re
from functools import cached_property
from typing import NamedTuple

from open_wikipedia.editions.markdown import write_markdown
from open_wikipedia.editions.plain_text import visible_blocks, write_text
from open_wikipedia.expansion.article import ArticleExpander
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.expanded import Expanded
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup.blocks import HEADING_KINDS, Heading
from open_wikipedia.markup.extension_tags import strip_tags
from open_wikipedia.markup.parser import Markup, switch_pattern
from open_wikipedia.options import Options

HEADING_LINE = re.compile(r"^=.*", re.MULTILINE)
HUGE_PAGE = 1_000_000  # characters; the garbage collector would walk such a page's pieces again and again, in vain


class Rendered(NamedTuple):
    text: str
    headings: list[Heading]  # none for the wikitext edition, which is not parsed
    failed_templates: list[str]
    expanded: Expanded | None = None


class Renderer:
    def __init__(self, wiki: Wiki, options: Options) -> None:
        self._wiki = wiki
        self._edition = edition = options.format
        marks = edition == "markdown"
        self._expander = ArticleExpander(wiki, keeps_tables=marks, shortcuts=options.shortcuts)
        self._markup = Markup(wiki.site, marks=marks)
        self._write = write_markdown if marks else write_text

    def render(self, wikitext: str, page: PageFacts) -> Rendered:
        if self._edition == "wikitext":
            return Rendered(wikitext, [], [])
        if len(wikitext) > HUGE_PAGE and gc.isenabled():
            gc.disable()
            try:
                return self.render(wikitext, page)
            finally:
                gc.enable()
        expanded = self._expander.expand(wikitext, page)
        failures = [name for reason, name in expanded.left_out if reason == "failed"]
        return Rendered(*self._write(self._markup.parse(expanded.text)), failures, expanded)

    def source_headings(self, wikitext: str) -> list[Heading]:
        """The headings of the wikitext edition, each with its line of source."""
        if self._edition != "wikitext":
            return []
        outside_tags = set(HEADING_LINE.findall(strip_tags(wikitext)))
        return [
            (len(kind), title, line)
            for line in HEADING_LINE.findall(wikitext)
            if (stripped := strip_tags(line)) in outside_tags
            for kind, title in visible_blocks(self._markup.parse(self._expander.expand(stripped, PageFacts()).text))[:1]
            if kind in HEADING_KINDS
        ]

    def classify(self, wikitext: str, page: PageFacts) -> tuple[list[str], bool]:
        """The page's categories, and whether it is a disambiguation page. Boxes set these, so all is rendered."""
        expanded = self._expander.expand(wikitext, page, thorough=True)
        text = "\n".join([expanded.text, expanded.footnotes, *(call.output for call in expanded.made)])
        categories: list[str] = []
        self._markup.links.resolve(text, categories)
        return list(dict.fromkeys(categories)), bool(self._disambiguation.search(text))

    @cached_property
    def _disambiguation(self) -> re.Pattern[str]:
        return switch_pattern(self._wiki.site, "disambiguation")
