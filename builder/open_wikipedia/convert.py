"""One string of wikitext to text or Markdown."""

from collections.abc import Mapping
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Literal

from open_wikipedia.editions.renderer import Renderer
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.library import MappingLibrary
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.options import Options
from open_wikipedia.wikis.site import site


def to_text(
    wikitext: str,
    lang: str = "en",
    templates: Mapping[str, str] | None = None,
    *,
    title: str = "",
    today: date | None = None,
) -> str:
    """The running text of a page of the Wikipedia `lang`.

    `templates` holds sources by name, such as "Lang" or "Module:Convert". Any other template is dropped.
    `title` is the page's own, for `{{PAGENAME}}`. What needs the current date is dropped unless `today` gives it.
    """
    return _convert("text", wikitext, lang, templates, title, today)


def to_markdown(
    wikitext: str,
    lang: str = "en",
    templates: Mapping[str, str] | None = None,
    *,
    title: str = "",
    today: date | None = None,
) -> str:
    """Like `to_text`, with headings, emphasis, links, lists, code, formulas and tables as Markdown."""
    return _convert("markdown", wikitext, lang, templates, title, today)


def _convert(
    edition: Literal["text", "markdown"],
    wikitext: str,
    lang: str,
    templates: Mapping[str, str] | None,
    title: str,
    today: date | None,
) -> str:
    renderer = _renderer(edition, lang, tuple(templates.items()) if templates else (), today)
    if "\r" in wikitext:
        wikitext = wikitext.replace("\r\n", "\n").replace("\r", "\n")
    return renderer.render(wikitext.removeprefix("\ufeff"), PageFacts(title)).text


@lru_cache(maxsize=8)
def _renderer(
    edition: Literal["text", "markdown"], lang: str, templates: tuple[tuple[str, str], ...], today: date | None
) -> Renderer:
    library = MappingLibrary(site(lang), dict(templates)) if templates else None
    snapshot = datetime(today.year, today.month, today.day, tzinfo=UTC) if today else None
    return Renderer(Wiki(site(lang), library, snapshot), Options(format=edition))
