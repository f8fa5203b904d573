"""The passes that follow template expansion, in MediaWiki's order. Each is linear in the page's size."""

from functools import partial

from open_wikipedia.markup.assembly import Assembly
from open_wikipedia.markup.blocks import RawBlocks, break_poems, split_definitions, to_blocks, without_lone_gaps
from open_wikipedia.markup.document import Detail, Document
from open_wikipedia.markup.html_tags import resolve_html
from open_wikipedia.markup.links import Links
from open_wikipedia.markup.markers import HELD, POEM, POEM_END
from open_wikipedia.markup.quotes import resolve_quotes
from open_wikipedia.markup.switches import Switches
from open_wikipedia.markup.table_text import running_text
from open_wikipedia.markup.variants import Converter, Terms
from open_wikipedia.tuples import maker
from open_wikipedia.wikis.site import Site

_new_document = maker(Document)


class Markup:
    """Parses one wiki's expanded wikitext into Documents, with the `detail` and in the `variant` that are asked for."""

    def __init__(self, site: Site, detail: Detail = Detail.NONE, variant: str | None = None) -> None:
        self._site = site
        # Marks part the phrases that are converted, so with a variant every parse has them.
        self._links = Links(site, marks=bool(variant or detail & (Detail.MARKS | Detail.LINKS)))
        self._cell_links = self._links if variant or Detail.MARKS in detail else Links(site, marks=False)
        self._spans, self._tables = Detail.LINKS in detail, Detail.TABLES in detail
        self._categories = Detail.CATEGORIES in detail
        self._counts_gaps, self.target = Detail.GAPS in detail, self._links.target
        self._switches = Switches(site)
        variants = site.language.variants
        self._converter = Converter(variants, variant) if variants else None
        self._unconverting = Converter(variants, None) if variants else None

    def parse(self, text: str, footnotes: str = "") -> Document:
        """`footnotes` give no text, but can set categories."""
        text, switches = self._switches.remove(f"\n{text}\n")
        converter = self._unconverting if "nocontentconvert" in switches else self._converter
        passes = partial(self._passes, converter, converter.terms(text) if converter else {})
        assembly = Assembly(passes, self._cell_links, self._site.language, self._counts_gaps)
        running = running_text(text, assembly.set_aside if self._tables else None)
        blocks, lost, gaps = assembly.blocks(running, self._links, spans=self._spans)
        categories = self._links.categories(text + footnotes) if self._categories else ()
        has_math = HELD in text and f"{HELD}UNIQ--math-" in text
        return _new_document((blocks, switches, has_math, lost, categories, gaps))

    def _passes(self, converter: Converter | None, terms: Terms, links: Links, text: str) -> RawBlocks:
        if POEM in text or POEM_END in text:  # a table can have taken one half along
            text = break_poems(text)
        text = split_definitions(without_lone_gaps(text))
        if "<" in text:
            text = resolve_html(converter.shelter_code(text) if converter else text, marks=links.leaves_marks)
        text = links.resolve(text)
        text = resolve_quotes(text, marks=links.leaves_marks, glottal_stops=self._site.has_glottal_stops)
        text = links.resolve_external(text)
        return to_blocks(converter.resolve(text, terms) if converter else text)
