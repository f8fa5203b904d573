"""The values of the columns that can be added. Each is worked out once, and only if it is asked for."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

from open_wikipedia.editions.article import Article
from open_wikipedia.editions.calls import called_names
from open_wikipedia.editions.data_tables import table_records
from open_wikipedia.editions.declarations import Declarations
from open_wikipedia.editions.infoboxes import Infoboxes
from open_wikipedia.editions.outline import Outline
from open_wikipedia.editions.page_types import PageType, disambiguation_templates, page_type
from open_wikipedia.editions.renderer import Renderer
from open_wikipedia.editions.sections import Section, split_sections
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.expanded import Expanded
from open_wikipedia.markup.document import Document
from open_wikipedia.markup.extension_tags import strip_tags
from open_wikipedia.markup.links import Links
from open_wikipedia.markup.parser import Markup
from open_wikipedia.markup.transliteration import VARIANTS, transliterator
from open_wikipedia.options import Options
from open_wikipedia.pipeline.store import Store
from open_wikipedia.sources import page_props
from open_wikipedia.wikis.site import Site, Target, Title

CACHED_TARGETS = 50_000

LinkRecord = tuple[Any, Any, str, str | None, int | None]  # the start and the end may be None


class Readers:
    """What the columns of all of a job's pages are read with."""

    def __init__(self, site: Site, options: Options, renderer: Renderer, store: Store) -> None:
        self.site, self.renderer, self.store = site, renderer, store
        self.declarations = Declarations(renderer.wiki, renderer.expander)
        self.infoboxes = Infoboxes(renderer.wiki, options.variant)
        self.markup, self.links = Markup(site), Links(site, marks=False)
        variants = [name for name in site.language.variants if name in VARIANTS and options.variant]
        self._spellings = list(map(transliterator, variants if "links" in options.columns else ()))
        self.destination = lru_cache(CACHED_TARGETS)(self._destination)

    def has_disambiguation(self, names: set[str]) -> bool:
        return not self._disambiguation_templates.isdisjoint(map(self.renderer.wiki.template_title, names))

    @cached_property
    def _disambiguation_templates(self) -> set[Title | None]:
        return set(map(self.renderer.wiki.template_title, disambiguation_templates(self.site.code)))

    def _destination(self, target: Target) -> tuple[str, str | None, int | None]:
        """The title, the fragment and the page id that a link leads to, in whichever script the page's title is."""
        found = self.store.resolve(Title(target.namespace, target.name))
        if found.id is None:
            others = (self.store.resolve(Title(target.namespace, spell(target.name))) for spell in self._spellings)
            found = next((other for other in others if other.id), found)
        title, fragment, number = found
        return self.site.full_name(title), (target.fragment or fragment).replace("_", " ") or None, number


class Columns:
    """One article's. A column's value is the attribute of its name."""

    def __init__(self, readers: Readers, article: Article) -> None:
        self._readers, self._article = readers, article
        self._page = PageFacts(article.title, article.id, article.timestamp, article.namespace)
        self._title = Title(article.namespace, article.title.partition(":")[2] if article.namespace else article.title)
        self._properties: dict[str, str] = article.properties or {}
        self.revision_id, self.wikitext = article.revision, article.wikitext
        self.wikidata_id = self._properties.get(page_props.WIKIDATA_ID)

    @property
    def _document(self) -> Document:
        assert self._article.rendered.document
        return self._article.rendered.document

    @property
    def _expanded(self) -> Expanded:
        assert self._article.rendered.expanded
        return self._article.rendered.expanded

    @cached_property
    def _called(self) -> set[str]:
        return called_names(self.wikitext)

    @cached_property
    def _sections(self) -> list[Section]:
        return self._article.rendered.sections or split_sections(self._document.blocks)

    @cached_property
    def outline(self) -> Outline:
        return self._readers.renderer.outline(self._article.rendered, self._sections)

    @property
    def categories(self) -> list[str]:
        """Without Wikidata, a template that compares the page with it would report a false difference."""
        names = self._readers.links.categories(self._expanded.whole + self._expanded.footnotes)
        return [name for name in names if "Wikidata" not in name or name in self.wikitext]

    @property
    def sections(self) -> list[tuple[str, int, int, int, str, str]]:
        return [
            (heading.text, heading.level, start, end, heading.anchor, kind)
            for ((*_, heading), _, kind), start, _, end in self.outline.spans[1:]
        ]

    @cached_property
    def is_disambiguation(self) -> bool | None:
        readers = self._readers
        if "disambiguation" in self._document.switches or page_props.DISAMBIGUATION in self._properties:
            return True
        if readers.has_disambiguation(self._called) and readers.has_disambiguation(
            called_names(strip_tags(self.wikitext))  # which takes longer, and leaves out comments
        ):
            return True
        outputs = (call.whole for call in self._calls("disambiguation"))
        if any("disambiguation" in readers.markup.parse(output).switches for output in outputs):
            return True
        can_tell = self._article.properties is not None or readers.declarations.has_templates(self._called)
        return False if can_tell else None

    @property
    def aliases(self) -> list[str]:
        return self._readers.store.aliases(self._title)

    @cached_property
    def links(self) -> list[LinkRecord]:
        destination = self._readers.destination
        return [
            (start, end, *destination(target if target.name else Target("", *self._title, target.fragment)))
            for start, end, target in self.outline.links
        ]

    @property
    def infoboxes(self) -> list[dict[str, Any]]:
        return self._readers.infoboxes.records(self.wikitext, self._expanded)

    @property
    def tables(self) -> list[dict[str, Any]]:
        return table_records(self._sections)

    @cached_property
    def page_type(self) -> PageType | None:
        return page_type(self._sections, self._title.name, self.is_disambiguation)

    @property
    def description(self) -> str | None:
        description = self._properties.get(page_props.DESCRIPTION)
        for call in () if description else self._calls("shortdesc"):
            if call.description and not call.is_default_description:
                return call.description
            description = description or call.description
        return description or None

    @property
    def coordinates(self) -> dict[str, float] | None:
        found = next(filter(None, (call.coordinates for call in self._calls("coordinates"))), None)
        return {"latitude": found[0], "longitude": found[1]} if found else None

    @property
    def has_math(self) -> bool:
        return self._document.has_math

    @property
    def gaps(self) -> int:
        return sum(self._document.gaps)

    @property
    def markdown(self) -> str:
        return self._readers.renderer.markdown.write(self._document.blocks)[0]

    def _calls(self, word: str) -> Iterator[Expanded]:
        return self._readers.declarations.expansions(word, self.wikitext, self._called, self._page)
