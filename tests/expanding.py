"""Expansion from a page's wikitext, with what it left out."""

from datetime import UTC, datetime

from open_wikipedia.editions.plain_text import write_text
from open_wikipedia.expansion.article import ArticleExpander
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.library import MappingLibrary
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup.parser import Markup
from open_wikipedia.wikis.site import site


def expander(templates, *, shortcuts=True):
    wiki = Wiki(site("en"), MappingLibrary(site("en"), templates), datetime(2026, 1, 1, tzinfo=UTC))
    return ArticleExpander(wiki, keeps_tables=False, shortcuts=shortcuts)


def text_of(expanded):
    return write_text(Markup(site("en")).parse(expanded.text).blocks)


def expand(wikitext, templates, *, shortcuts=True, thorough=False):
    expanded = expander(templates, shortcuts=shortcuts).expand(wikitext, PageFacts("Title"), thorough=thorough)
    return text_of(expanded), expanded
