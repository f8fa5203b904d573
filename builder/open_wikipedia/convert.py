"""One string of wikitext to text or Markdown."""

import os
import threading
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from open_wikipedia.editions.renderer import Renderer
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.library import MappingLibrary
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup.markers import without_reserved
from open_wikipedia.options import Options
from open_wikipedia.wikis.site import site

if TYPE_CHECKING:
    from pathlib import Path

    from open_wikipedia.pipeline.library import DumpLibrary

Edition = Literal["text", "markdown"]
DumpPath = str | os.PathLike[str]
Templates = Mapping[str, str] | DumpPath | Iterable[DumpPath] | None


def to_text(
    wikitext: str, lang: str = "en", templates: Templates = None, *, title: str = "", today: date | None = None
) -> str:
    """The running text of a page of the Wikipedia `lang`.

    `templates` holds sources by name, such as "Lang" or "Module:Convert"; or it is the path of a dump, or a list of
    the paths of its files. A dump is read at the first call, and kept for later ones. Any other template is dropped.
    `title` is the page's own, for `{{PAGENAME}}`. What needs the date is dropped unless `today` or a dump gives it.
    """
    return _convert("text", wikitext, lang, templates, title, today)


def to_markdown(
    wikitext: str, lang: str = "en", templates: Templates = None, *, title: str = "", today: date | None = None
) -> str:
    """Like `to_text`, with headings, emphasis, links, lists, code, formulas and tables as Markdown."""
    return _convert("markdown", wikitext, lang, templates, title, today)


def _convert(edition: Edition, wikitext: str, lang: str, templates: Templates, title: str, today: date | None) -> str:
    now = datetime(today.year, today.month, today.day, tzinfo=UTC) if today else None
    if not templates or isinstance(templates, Mapping):
        renderer = _renderer(edition, lang, tuple(templates.items()) if isinstance(templates, Mapping) else (), now)
    else:
        dump = Options(dump=templates).dump  # type: ignore[arg-type]
        library = _library(lang, dump, tuple(path.stat().st_mtime_ns for path in dump if path.exists()))
        renderer = _dump_renderer(edition, library, now, os.getpid(), threading.get_ident())
    if "\r" in wikitext:
        wikitext = wikitext.replace("\r\n", "\n").replace("\r", "\n")
    return renderer.render(without_reserved(wikitext.removeprefix("\ufeff")), PageFacts(title)).text


@lru_cache(maxsize=8)
def _renderer(edition: Edition, lang: str, templates: tuple[tuple[str, str], ...], now: datetime | None) -> Renderer:
    library = MappingLibrary(site(lang), dict(templates)) if templates else None
    return Renderer(Wiki(site(lang), library, now), Options(format=edition))


@lru_cache(maxsize=4)
def _library(lang: str, dump: "tuple[Path, ...]", _changed: tuple[int, ...]) -> "DumpLibrary":
    from open_wikipedia.pipeline.library import DumpLibrary  # other calls do not pay for the import

    return DumpLibrary(lang, dump)


@lru_cache(maxsize=32)
def _dump_renderer(edition: Edition, library: "DumpLibrary", now: datetime | None, *_thread: int) -> Renderer:
    """One for each thread, since a connection to the store belongs to one."""
    return Renderer(library.wiki(now), Options(format=edition))
