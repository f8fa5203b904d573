"""What changed in a language between two datasets. The shards are read side by side, so memory stays small."""

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from open_wikipedia.dataset.manifest import Manifest
from open_wikipedia.dataset.snapshot import Snapshot
from open_wikipedia.errors import OpenWikipediaError

ROWS_AT_ONCE = 1000


class Article(NamedTuple):
    id: int
    title: str
    length: int
    digest: bytes
    is_new: bool


class Resized(NamedTuple):
    amount: int  # of bytes, gained or lost
    title: str
    before: int
    after: int


@dataclass
class Ranking:
    """Counts articles, and keeps those whose length changed most."""

    most: int
    count: int = 0
    _heap: list[Resized] = field(default_factory=list)

    def add(self, title: str, before: int, after: int) -> None:
        self.count += 1
        push = heapq.heappush if len(self._heap) < self.most else heapq.heappushpop
        push(self._heap, Resized(abs(after - before), title, before, after))

    @property
    def largest(self) -> list[Resized]:
        return sorted(self._heap, key=lambda item: (-item.amount, item.title))


@dataclass
class Difference:
    added: Ranking
    removed: Ranking
    changed: Ranking
    shifts: Counter[int]  # changed articles by the bytes gained; one template's edit shifts many alike
    newly_failing: dict[str, tuple[int, int]]  # failed calls, before and after


def difference(code: str, earlier: Snapshot, later: Snapshot, most: int) -> Difference:
    """An article is known by its page id, and has changed if its title or its text has."""
    old, new = earlier.manifests[code], later.manifests[code]
    if old.edition != new.edition:
        raise OpenWikipediaError(f"The {old.edition} edition cannot be compared with the {new.edition} one.")
    found = Difference(Ranking(most), Ranking(most), Ranking(most), Counter(), _newly_failing(old, new))
    if old.shards == new.shards:
        return found
    both = heapq.merge(_articles(earlier, old, False), _articles(later, new, True), key=attrgetter("id"))
    for _, group in groupby(both, attrgetter("id")):
        match list(group):
            case [only] if only.is_new:
                found.added.add(only.title, 0, only.length)
            case [only]:
                found.removed.add(only.title, only.length, 0)
            case [before, after] if (before.title, before.digest) != (after.title, after.digest):
                found.changed.add(after.title, before.length, after.length)
                found.shifts[after.length - before.length] += 1
    return found


def _newly_failing(old: Manifest, new: Manifest) -> dict[str, tuple[int, int]]:
    """A template that failed on a few pages before counts if it now fails on more than twice as many."""
    counts = {name: (old.failed_templates.get(name, 0), count) for name, count in new.failed_templates.items()}
    return {name: (before, after) for name, (before, after) in counts.items() if after > 2 * before}


def _articles(dataset: Snapshot, manifest: Manifest, is_new: bool) -> Iterator[Article]:
    """An article's passages count as one."""
    for (number, title), rows in groupby(_rows(dataset, manifest), itemgetter(0, 1)):
        texts = [text for _, _, text in rows]
        yield Article(number, title, sum(map(len, texts)), blake2b(b"\0".join(texts)).digest(), is_new)


def _rows(dataset: Snapshot, manifest: Manifest) -> Iterator[tuple[int, str, bytes]]:
    columns = [manifest.page_column, "title", manifest.text_column]
    for shard in map(manifest.path_of, manifest.shards):
        try:
            with dataset.file(shard) as path, path.open("rb") as file:
                for batch in pq.ParquetFile(file).iter_batches(ROWS_AT_ONCE, columns=columns, use_threads=False):
                    ids, titles, texts = batch.columns
                    yield from zip(
                        ids.to_pylist(), titles.to_pylist(), texts.view(pa.binary()).to_pylist(), strict=True
                    )
        except pa.ArrowException as error:
            raise OpenWikipediaError(f"{path} is damaged: {error}") from error
