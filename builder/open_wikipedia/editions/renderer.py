"""A page's wikitext, through every pass, to one edition's text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from open_wikipedia.editions.markdown import MarkdownWriter
from open_wikipedia.editions.plain_text import Heading, write_text
from open_wikipedia.expansion.article import ArticleExpander
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.expanded import Expanded
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup.document import Detail, Document
from open_wikipedia.markup.extension_tags import strip_tags
from open_wikipedia.markup.parser import Markup
from open_wikipedia.options import Options

HEADING_LINE = re.compile(r"^=.*", re.MULTILINE)


@dataclass(slots=True)
class Rendered:
    text: str
    headings: list[Heading]  # none for the wikitext edition
    failed_templates: list[str]
    expanded: Expanded | None = None
    document: Document | None = None
    plain: str = ""  # the text edition, by which every edition is measured

    def __iter__(self) -> Iterator[object]:
        """Until no caller unpacks it."""
        return iter((self.text, self.headings, self.failed_templates, self.expanded))


class Renderer:
    """With `whole`, the Document has its links and categories in every edition."""

    def __init__(self, wiki: Wiki, options: Options, whole: bool = False) -> None:
        self._edition = options.format
        self._parses = whole or options.format != "wikitext" or options.min_bytes > 0
        detail = Detail.MARKS | Detail.TABLES if options.format == "markdown" else Detail.NONE
        detail |= Detail.LINKS | Detail.CATEGORIES if whole else Detail.NONE
        self._expander = ArticleExpander(wiki, keeps_tables=Detail.TABLES in detail, shortcuts=options.shortcuts)
        self._markup = Markup(wiki.site, detail, options.variant)
        self._classifier = Markup(wiki.site, Detail.CATEGORIES)
        self._markdown = MarkdownWriter(wiki.site, options.links)

    def render(self, wikitext: str, page: PageFacts) -> Rendered:
        if not self._parses:
            return Rendered(wikitext, [], [])
        expanded = self._expander.expand(wikitext, page)
        failures = [name for reason, name in expanded.left_out if reason == "failed"]
        document = self._markup.parse(expanded.text)
        text, headings = plain, _ = write_text(document.blocks)
        if self._edition == "markdown":
            text, headings = self._markdown.write(document.blocks)
        elif self._edition == "wikitext":
            text, headings, failures = wikitext, [], []
        return Rendered(text, headings, failures, expanded, document, plain)

    def source_headings(self, wikitext: str) -> list[Heading]:
        """The headings of the wikitext edition, each with its line of source."""
        if self._edition != "wikitext":
            return []
        outside_tags = set(HEADING_LINE.findall(strip_tags(wikitext)))
        return [
            (block.level, block.text, line)
            for line in HEADING_LINE.findall(wikitext)
            if (stripped := strip_tags(line)) in outside_tags
            for block in self._markup.parse(self._expander.expand(stripped, PageFacts()).text).blocks[:1]
            if block.level
        ]

    def classify(self, wikitext: str, page: PageFacts) -> tuple[list[str], bool]:
        """The page's categories, and whether it is a disambiguation page. Boxes set these, so all is rendered."""
        expanded = self._expander.expand(wikitext, page, thorough=True)
        text = "\n".join([expanded.text, expanded.footnotes, *(call.output for call in expanded.made)])
        document = self._classifier.parse(text)
        return list(document.categories), "disambiguation" in document.switches
