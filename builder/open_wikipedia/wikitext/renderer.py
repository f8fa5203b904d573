"""A page's wikitext, through every pass, to one edition's text."""

import gc
import re
from functools import cached_property
from typing import NamedTuple

from open_wikipedia.options import Format
from open_wikipedia.wikitext.blocks import HEADING_KINDS, Heading
from open_wikipedia.wikitext.extension_tags import strip_tags
from open_wikipedia.wikitext.markdown import write_markdown
from open_wikipedia.wikitext.markers import without_reserved
from open_wikipedia.wikitext.markup import Markup, switch_pattern
from open_wikipedia.wikitext.plain_text import visible_blocks, write_text
from open_wikipedia.wikitext.templates.article import ArticleExpander
from open_wikipedia.wikitext.templates.braces import parse
from open_wikipedia.wikitext.templates.expansion import Expansion, PageFacts
from open_wikipedia.wikitext.templates.wiki import Wiki

HEADING_LINE = re.compile(r"^=.*", re.MULTILINE)
HUGE_PAGE = 1_000_000  # characters; the garbage collector would walk such a page's pieces again and again, in vain


class Rendered(NamedTuple):
    text: str
    headings: list[Heading]  # none for the wikitext edition, which is not parsed
    failed_templates: list[str]


class Renderer:
    def __init__(self, wiki: Wiki, edition: Format) -> None:
        self._wiki = wiki
        self._edition = edition
        marks = edition == "markdown"
        self._expander = ArticleExpander(wiki, keeps_tables=marks)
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
        text = "\n" + strip_tags(without_reserved(wikitext))
        failures: list[str] = []
        if "{" in text:
            expansion = Expansion(self._wiki, page)
            text, failures = self._expander.expand(text, expansion), expansion.failures
        return Rendered(*self._write(self._markup.parse(text)), failures if self._wiki.library else [])

    def source_headings(self, wikitext: str) -> list[Heading]:
        """The headings of the wikitext edition, each with its line of source."""
        if self._edition != "wikitext":
            return []
        outside_tags = set(HEADING_LINE.findall(strip_tags(wikitext)))
        return [
            (len(kind), title, line)
            for line in HEADING_LINE.findall(wikitext)
            if (stripped := strip_tags(line)) in outside_tags
            for kind, title in visible_blocks(self._markup.parse(self._expanded(stripped, PageFacts())))[:1]
            if kind in HEADING_KINDS
        ]

    def classify(self, wikitext: str, page: PageFacts) -> tuple[list[str], bool]:
        """The page's categories, and whether it is a disambiguation page. Boxes set these, so all is rendered."""
        text = self._expanded(strip_tags(without_reserved(wikitext)), page)
        categories: list[str] = []
        self._markup.links.resolve(text, categories)
        return list(dict.fromkeys(categories)), bool(self._disambiguation.search(text))

    def _expanded(self, text: str, page: PageFacts) -> str:
        expansion, nodes = Expansion(self._wiki, page), parse(text)
        if isinstance(nodes, str):
            return nodes
        return "".join(node if isinstance(node, str) else expansion.expand_top([node]) or "" for node in nodes)

    @cached_property
    def _disambiguation(self) -> re.Pattern[str]:
        return switch_pattern(self._wiki.site, "disambiguation")
