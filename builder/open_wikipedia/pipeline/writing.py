"""The batches' rows into shards, and the stage's notes into logs, all staged in the dataset folder."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, NamedTuple

from open_wikipedia.dataset import shards
from open_wikipedia.dataset.example import example_row
from open_wikipedia.dataset.folder import Folder
from open_wikipedia.dataset.manifest import File, shard_name
from open_wikipedia.files import checksum
from open_wikipedia.pipeline.batches import Batch
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.packed import packed
from open_wikipedia.pipeline.workers import Workers
from open_wikipedia.progress import Progress


class Staged(NamedTuple):
    file: File
    hidden_name: str
    example: dict[str, Any] | None = None  # the first shard has one


class _Shard(NamedTuple):
    number: int
    batches: list[Batch]
    skipped: int  # rows of the first batch that are in the shard before
    groups: list[int]  # the number of rows in each
    size: int


def write_shards(
    job: Job, batches: list[Batch], lengths: list[Sequence[int]], folder: Folder, workers: Workers, progress: Progress
) -> list[Staged]:
    """`lengths` are those of each batch's rows."""
    plan, written = list(_plan(batches, lengths)), []
    results = workers.map(partial(_write_shard, job, folder), plan)
    _prepare_card()
    with progress("writing", sum(shard.size for shard in plan)) as advance:
        for shard, result in zip(plan, results, strict=True):
            written.append(result)
            advance(shard.size)
    return written


def write_logs(job: Job, folder: Folder, notes: list[Any]) -> list[Staged]:
    written = []
    for name, (data, count) in (job.recipe.stage.finish(notes) if job.recipe.stage else {}).items():
        with job.workspace.making(name) as temporary:
            temporary.write_bytes(data)
        path = job.workspace.file(name)
        written.append(Staged(File(f"logs/{name}", len(data), checksum(path), count), folder.stage(job.code, path)))
    return written


def _prepare_card() -> None:
    from open_wikipedia.dataset import card  # imported while the workers are busy

    card.warm_up()


def _plan(batches: list[Batch], lengths: list[Sequence[int]]) -> Iterator[_Shard]:
    starts, every_length = [0, *accumulate(map(len, lengths))], array("I", chain(*lengths))
    first_row = 0
    for number, rows in enumerate(shards.shard_sizes(every_length)):
        first, end = bisect_right(starts, first_row) - 1, bisect_right(starts, first_row + rows - 1)
        own = every_length[first_row : first_row + rows]
        yield _Shard(number, batches[first:end], first_row - starts[first], shards.group_sizes(own), sum(own))
        first_row += rows


def _write_shard(job: Job, folder: Folder, shard: _Shard) -> Staged:
    def write(path: Path) -> None:
        packs = (packed(job, batch).rows for batch in shard.batches)
        shards.write_shard(path, packs, shard.skipped, shard.groups, job.options.format, extra=job.options.columns)

    name = f"shard-{shard.number}"
    digest, path = job.workspace.file_once(name, write), job.workspace.file(name)
    file = File(shard_name(shard.number, digest), path.stat().st_size, digest, sum(shard.groups))
    return Staged(file, folder.stage(job.code, path), None if shard.number else example_row(path))
