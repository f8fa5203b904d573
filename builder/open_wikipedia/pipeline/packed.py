"""A batch's rows as they wait in the workspace: in Arrow's form, so that the few who write shards do little."""

from typing import Any, NamedTuple

from open_wikipedia.dataset import shards
from open_wikipedia.pipeline.batches import Batch
from open_wikipedia.pipeline.harvest import harvest
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.tally import Tally

ONE_UNLESS_SPACE = bytes(ord("0" if bytes([byte]).isspace() else "1") for byte in range(256))


class Packed(NamedTuple):
    rows: bytes
    ids: list[int]  # of each row's page
    lengths: list[int]
    words: int
    notes: list[Any]  # the stage's
    tally: Tally


def packed(job: Job, batch: Batch) -> Packed:
    return job.workspace.once(f"rows-{batch.name}", lambda: _pack(job, batch))


def _pack(job: Job, batch: Batch) -> Packed:
    rows, notes, tally = harvest(job, batch)
    data = shards.pack(rows, job.options.format, job.code, extra=job.options.columns)
    contents = [row.content for row in rows]
    return Packed(data, [row.id for row in rows], list(map(len, contents)), _words(contents), notes, tally)


def _words(contents: list[bytes]) -> int:
    """Twice as fast as any search: with a bit for each byte, a word starts where a 1 follows a 0."""
    bits = int(b" ".join([b" ", *contents]).translate(ONE_UNLESS_SPACE), 2)
    return (bits & ~(bits >> 1)).bit_count()
