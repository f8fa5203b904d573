"""The one pass over a source: its pages into the workspace, and their titles onto shelves for the store.

A template can stand anywhere in a dump, so no article can be rendered before all of it has been read.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import unquote

from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.store import Leaf, shelf
from open_wikipedia.pipeline.workspace import Place
from open_wikipedia.sources.source import Page, Part, is_drawn_on
from open_wikipedia.wikis.site import Site

BATCH_BYTES = 1_000_000
# What a look-up of one page reads. Pages that give rows are read in bulk, and the others only one at a time.
LEAF_BYTES, SMALL_LEAF_BYTES = 32_000, 2_000
PAGE_COST = 400  # what a page weighs apart from its text
LONGEST_REDIRECT = 1000  # bytes
MARKUP = b"{['<=*:"  # most pages start with one of these, and no redirect does
MADE_UP_ID_BYTES = 6  # so that a float holds the id, as in JavaScript


class Bundle(NamedTuple):
    """Pages that stood together in the source and can give rows, redirects included."""

    contents: Place  # of the list of its leaves' places
    first_id: int
    lowest_id: int
    highest_id: int
    pages: int
    size: int


@dataclass
class Scan:
    bundles: list[Bundle] = field(default_factory=list)
    shelves: list[Place] = field(default_factory=list)
    pages: int = 0  # of all namespaces
    without_id: int = 0
    newest: str = ""  # the latest timestamp of a page that was kept


def completed(site: Site, page: Page) -> Page:
    """With all that its text tells of a redirect, and with an id, which some tools' dumps lack."""
    if page.id <= 0:
        page = page._replace(id=int.from_bytes(hashlib.sha256(page.title.encode()).digest()[:MADE_UP_ID_BYTES]))
    if page.redirect:  # the API gives the target as it is written, and a dump only its title
        page = page._replace(redirect=_decoded(page.redirect))
    if not page.text or page.text[0] in MARKUP or page.model != "wikitext":
        return page
    if page.redirect and b"#" not in page.text[1:LONGEST_REDIRECT]:
        return page
    written = site.redirect_target(page.text[:LONGEST_REDIRECT].decode("utf-8", "ignore"))
    if written is None:
        return page
    title, mark, fragment = _decoded(written).partition("#")
    return page._replace(redirect=(page.redirect or title).partition("#")[0] + mark + fragment)


def _decoded(target: str) -> str:
    return decode_entities(unquote(target))


def scan(job: Job, numbered: tuple[int, Part]) -> Scan:
    number, part = numbered
    return job.workspace.once(f"scan-{number}", lambda: _scan(job, f"pages-{number}", part))


def _scan(job: Job, name: str, part: Part) -> Scan:
    found, site, namespaces = Scan(), job.site, job.recipe.namespaces

    def kept() -> Iterator[Page]:
        for page in part.pages():
            found.pages += 1
            found.without_id += page.id <= 0
            if page.namespace in namespaces or is_drawn_on(page.namespace, page.model):
                yield completed(site, page)

    with job.workspace.appending(name) as append:
        for group in _grouped(kept(), BATCH_BYTES):
            found.newest = max(found.newest, *(page.timestamp for page in group))
            own = [page for page in group if page.namespace in namespaces]
            leaves = _leaves(own, LEAF_BYTES, append)
            if own:
                found.bundles.append(_bundle(own, append([tuple(leaf.place) for leaf in leaves])))
            if job.has_store:
                others = (page for page in group if page.namespace not in namespaces)
                leaves += _leaves(others, SMALL_LEAF_BYTES, append)
                found.shelves.append(append(shelf(job, leaves)))
    return found


def _weight(page: Page) -> int:
    return PAGE_COST + len(page.text or b"")


def _grouped(pages: Iterable[Page], size: int) -> Iterator[list[Page]]:
    group: list[Page] = []
    weight = 0
    for page in pages:
        group.append(page)
        weight += _weight(page)
        if weight >= size:
            yield group
            group, weight = [], 0
    if group:
        yield group


def _leaves(pages: Iterable[Page], size: int, append: Callable[[Any], Place]) -> list[Leaf]:
    return [Leaf(append(list(map(tuple, group))), group) for group in _grouped(pages, size)]


def _bundle(pages: list[Page], contents: Place) -> Bundle:
    ids = [page.id for page in pages]
    return Bundle(contents, ids[0], min(ids), max(ids), len(ids), sum(map(_weight, pages)))
