"""A page's wikitext, through every pass, to one edition's text and to what its columns are made from."""

import re
from typing import NamedTuple

from open_wikipedia.editions.habits import Habits
from open_wikipedia.editions.markdown import MarkdownWriter
from open_wikipedia.editions.outline import Heading, Outline, markdown_outline, plain_outline, source_outline
from open_wikipedia.editions.plain_text import write_text
from open_wikipedia.editions.section_kinds import with_kinds
from open_wikipedia.editions.sections import Section, blocks_of, split_sections, without_kinds
from open_wikipedia.expansion.article import ArticleExpander
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.expanded import Expanded
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup.document import Detail, Document
from open_wikipedia.markup.extension_tags import strip_tags
from open_wikipedia.markup.parser import Markup
from open_wikipedia.options import Options
from open_wikipedia.tuples import maker

HEADING_LINE = re.compile(r"^=.*", re.MULTILINE)
NEED_KINDS = frozenset({"sections", "drop_sections", "page_type"})
EVIDENCE = Detail.LINKS | Detail.TABLES  # of a section's kind
# What each format, column or filter needs of the parser. Plain text needs none of it.
DETAILS = {
    "markdown": Detail.MARKS | Detail.TABLES,
    "links": Detail.LINKS,
    "tables": Detail.TABLES,
    "gaps": Detail.GAPS,
    **dict.fromkeys(NEED_KINDS, EVIDENCE),
}
NEED_EVERY_CALL = frozenset({"categories", "infoboxes"})


class Rendered(NamedTuple):
    text: str
    plain: str  # the text edition, by which every edition is measured
    edges: list[int]  # of the blocks in Markdown
    expanded: Expanded | None  # this and the Document are None only for wikitext of which nothing is asked
    document: Document | None  # without the sections that are dropped
    sections: list[Section]  # the Document's, if any column or filter needs their kinds


_new_rendered = maker(Rendered)


def wanted(options: Options) -> frozenset[str]:
    """The format, the columns, and what the filters need."""
    filters = {"drop_sections": options.drop_sections, "page_type": "list" in options.exclude}
    return frozenset({options.format, *options.columns, *(name for name, is_on in filters.items() if is_on)})


class Renderer:
    """With `whole`, the Document has its links and categories in every edition."""

    def __init__(self, wiki: Wiki, options: Options, whole: bool = False, habits: Habits | None = None) -> None:
        self.wiki, self._options, self._habits = wiki, options, habits or {}
        needs = wanted(options)
        self._parses = whole or needs != {"wikitext"} or bool(options.min_bytes or options.exclude)
        self._needs_kinds, self._is_thorough = bool(needs & NEED_KINDS), bool(needs & NEED_EVERY_CALL)
        detail = Detail.LINKS | Detail.CATEGORIES if whole else Detail.NONE
        for name in needs:
            detail |= DETAILS.get(name, Detail.NONE)
        self.expander = ArticleExpander(wiki, keeps_tables=Detail.TABLES in detail, shortcuts=options.shortcuts)
        self._markup = Markup(wiki.site, detail, options.variant)
        self.markdown = MarkdownWriter(wiki.site, options.links)

    def render(self, wikitext: str, page: PageFacts) -> Rendered:
        return self.render_all([wikitext], [page])[0]

    def render_all(self, wikitexts: list[str], pages: list[PageFacts]) -> list[Rendered]:
        """Short pages are a tenth faster if each step is taken for many, while the processor has its code at hand."""
        if not self._parses:
            return [Rendered(wikitext, "", [], None, None, []) for wikitext in wikitexts]
        expand, parse, thorough = self.expander.expand, self._markup.parse, self._is_thorough
        expansions = [
            expand(wikitext, page, thorough=thorough) for wikitext, page in zip(wikitexts, pages, strict=True)
        ]
        documents = [parse(expanded.text) for expanded in expansions]
        return list(map(self._written, wikitexts, pages, expansions, documents))

    def _written(self, wikitext: str, page: PageFacts, expanded: Expanded, document: Document) -> Rendered:
        sections = []
        if self._needs_kinds:
            sections = with_kinds(split_sections(document.blocks), page.title, self._habits)
        if dropped := self._options.drop_sections:
            titled = (section for section in sections if section.heading or not section.headings)
            gaps = [count for count, section in zip(document.gaps, titled, strict=False) if section.kind not in dropped]
            sections = without_kinds(sections, dropped)
            document = document._replace(blocks=blocks_of(sections), gaps=gaps)
        text = plain = write_text(document.blocks)
        edges: list[int] = []
        if self._options.format == "markdown":
            text, edges = self.markdown.write(document.blocks)
        elif self._options.format == "wikitext":
            text = wikitext
        return _new_rendered((text, plain, edges, expanded, document, sections))

    def outline(self, rendered: Rendered, sections: list[Section]) -> Outline:
        """Where the sections and links stand in `rendered.text`."""
        if self._options.format == "wikitext":
            return source_outline(rendered.text, sections, self._source_headings(rendered.text), self._markup.target)
        if self._options.format == "markdown":
            return markdown_outline(rendered.text, sections, rendered.edges)
        return plain_outline(rendered.text, sections)

    def _source_headings(self, wikitext: str) -> list[Heading]:
        outside_tags = set(HEADING_LINE.findall(strip_tags(wikitext)))
        return [
            (block.level, block.text, line)
            for line in HEADING_LINE.findall(wikitext)
            if (stripped := strip_tags(line)) in outside_tags
            for block in self._markup.parse(self.expander.expand(stripped, PageFacts()).text).blocks[:1]
            if block.level
        ]
