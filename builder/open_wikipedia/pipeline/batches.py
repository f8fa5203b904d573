"""A batch is a range of page ids. It takes its pages from whichever bundles hold them, so nothing is sorted first."""

from bisect import bisect_right
from collections.abc import Container
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from open_wikipedia.pipeline.scan import Bundle
from open_wikipedia.pipeline.tally import Tally
from open_wikipedia.pipeline.workspace import Place, Workspace
from open_wikipedia.sources.source import Page, new_page

# Where ids are shuffled, each batch has to read many bundles. It is then made larger, so that there are fewer.
CHEAP_READS, MOST_BUNDLES_WORTH = 4, 32
BEYOND_IDS = 1 << 63


class Batch(NamedTuple):
    name: str
    ids: range
    bundles: list[Place]
    size: int
    chosen: Container[int] | None = None  # the ids of the only pages to take
    watched: bool = False  # whether to note each page before it is rendered
    fatal: tuple[int, ...] = ()  # the ids of pages that kill their worker


def plan(bundles: list[Bundle]) -> list[Batch]:
    """In any order of ids, the bundles' first ones are a fair sample of them, and cut them into even ranges."""
    starts = sorted({min(bundle.lowest_id for bundle in bundles), *(bundle.first_id for bundle in bundles)})
    reads = sum(len(_reached(starts, bundle)) for bundle in bundles) // len(starts)
    starts = starts[:: min(reads // CHEAP_READS + 1, MOST_BUNDLES_WORTH)]
    places: list[list[Place]] = [[] for _ in starts]
    sizes = [0] * len(starts)
    for bundle in bundles:
        sizes[bisect_right(starts, bundle.first_id) - 1] += bundle.size
        for index in _reached(starts, bundle):
            places[index].append(bundle.contents)
    ranges = map(range, starts, [*starts[1:], BEYOND_IDS])
    return [Batch(str(ids.start), ids, own, size) for ids, own, size in zip(ranges, places, sizes, strict=True)]


def _reached(starts: list[int], bundle: Bundle) -> range:
    return range(bisect_right(starts, bundle.lowest_id) - 1, bisect_right(starts, bundle.highest_id))


def read_batch(workspace: Workspace, batch: Batch, tally: Tally) -> list[Page]:
    """Its pages in the order of their ids, each once, at its newest."""
    pages = [
        new_page(page)
        for bundle in batch.bundles
        for leaf in workspace.read_all(workspace.read_at(bundle))
        for page in leaf
        if page[0] in batch.ids and (batch.chosen is None or page[0] in batch.chosen)
    ]
    pages.sort(key=attrgetter("id", "timestamp", "revision"))
    if len({page.id for page in pages}) == len(pages):
        return pages
    newest = []
    for _, (*older, page) in groupby(pages, attrgetter("id")):
        newest.append(page)
        for old in older:
            if old.title == page.title:
                tally.left_out["duplicate"] += 1
            else:  # it was renamed, or the source's ids are wrong
                tally.fail(old, "duplicate", f"{page.title!r} has the same id")
    return newest
