"""One language, from its source into a dataset folder."""

import shutil
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from itertools import accumulate, chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from open_wikipedia import __version__
from open_wikipedia.dataset import shards
from open_wikipedia.dataset.folder import Folder
from open_wikipedia.dataset.manifest import File, Manifest, shard_name
from open_wikipedia.dataset.schema import Row
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import checksum, replacing, temporary_beside
from open_wikipedia.options import Options
from open_wikipedia.pipeline.articles import Tally
from open_wikipedia.pipeline.job import Job, Scanned, cleans, code_version, job_key, row_options
from open_wikipedia.pipeline.rows import batch_rows, prepare
from open_wikipedia.pipeline.workers import WorkerDied, Workers
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.progress import Progress
from open_wikipedia.sources import open_source
from open_wikipedia.sources.source import Source

REASONS = "redirect other_namespace too_short text_missing not_wikitext duplicate too_large failed".split()


class _Shard(NamedTuple):
    number: int
    batches: list[str]
    skipped: int  # rows of the first batch that are in the shard before
    rows: int


def build(code: str, options: Options, folder: Folder, workers: Workers, progress: Progress) -> Manifest:
    folder.check_accepts(code, options.format, sample=options.sample)
    source = open_source(code, options, progress)
    work = folder.scratch / f".{code}.open-wikipedia-work"
    workspace = Workspace(work / job_key(code, options, source.origin))
    with folder.staging(code):
        for outdated in set(work.glob("*")) - {workspace.path}:
            _discard(outdated)
        try:
            scanned = prepare(code, options, source, workspace, workers, progress)
            manifest = _build(scanned, source, folder, workers, progress)
        except OpenWikipediaError as error:
            if not isinstance(error, WorkerDied):  # the same input would fail again, so nothing is worth keeping
                with suppress(OSError):
                    _discard(workspace.path)
                    work.rmdir()
            raise
        _discard(workspace.path)
        work.rmdir()
    return manifest


def _discard(workspace: Path) -> None:
    """It loses its name first, since half of one would pass for finished work."""
    shutil.rmtree(workspace.rename(temporary_beside(workspace)))


def _build(scanned: Scanned, source: Source, folder: Folder, workers: Workers, progress: Progress) -> Manifest:
    job, batches, left_out = scanned
    tally = Tally(Counter(left_out))
    pages = sum(batch.pages for batch in batches)
    lengths: list[Sequence[int]] = []
    results = workers.map(partial(_render_batch, job), [batch.name for batch in batches])
    _prepare_card()
    with progress("rendering", sum(batch.size for batch in batches)) as advance:
        for batch, (batch_lengths, counts) in zip(batches, results, strict=True):
            lengths.append(array("I", batch_lengths))
            tally.add(*counts)
            tally.check_few_failed(pages)
            advance(batch.size)
    if tally.left_out["text_missing"] > max(pages - tally.left_out["redirect"], 2) / 2:
        raise OpenWikipediaError(f"Most articles in the source of {job.code!r} have no text. Is it a stub dump?")

    plan = list(_plan([batch.name for batch in batches], lengths))
    written = []
    with progress("writing", len(plan)) as advance:
        for result in workers.map(partial(_write_shard, job, folder), plan):
            written.append(result)
            advance(1)
    logs = []
    if cleans(job.code, job.options):
        from open_wikipedia.pipeline.cleaning import warn_of_unused_decisions

        warn_of_unused_decisions(job, tally)
        logs = workers.run(partial(_write_logs, job, folder), [batch.name for batch in batches])

    histogram = Counter(length.bit_length() for length in chain(*lengths))
    manifest = Manifest(
        lang=job.code,
        software={"name": "open-wikipedia-text", "version": __version__, "code": code_version()},
        source=asdict(source.origin) | {"date": source.origin.date or job.newest[:10], "newest_edit": job.newest},
        options=row_options(job.code, job.options),
        pages_read=pages + sum(left_out.values()),
        rows=histogram.total(),
        left_out={reason: tally.left_out[reason] for reason in REASONS},
        failed_pages=tally.failed_pages,
        text_bytes=sum(map(sum, lengths)),
        length_histogram=[histogram[bits] for bits in range(max(histogram, default=-1) + 1)],
        shards=[file for file, _ in written],
        logs=[file for file, _ in logs],
        failed_templates=dict(sorted(tally.failed_templates.items(), key=lambda item: (-item[1], item[0]))),
    )
    folder.commit(manifest, {file.name: hidden for file, hidden in (*written, *logs)})
    return manifest


def _prepare_card() -> None:
    from open_wikipedia.dataset import card  # imported while the workers are busy

    card.warm_up()


def _render_batch(job: Job, batch: str) -> Any:
    """Leave the batch's rows and log in the workspace, and return only their lengths and the tally."""

    def render() -> tuple[list[int], tuple[Any, ...]]:
        tally = Tally()
        log: list[Any] = []
        rows = batch_rows(job, batch, tally, log)
        job.workspace.write(f"rows-{batch}", list(map(tuple, rows)))
        if cleans(job.code, job.options):
            job.workspace.write(f"log-{batch}", list(map(tuple, log)))
        return [len(row.content) for row in rows], tally.plain()

    return job.workspace.once(f"tally-{batch}", render)


def _plan(batches: list[str], lengths: list[Sequence[int]]) -> Iterator[_Shard]:
    starts = [0, *accumulate(map(len, lengths))]
    first_row = 0
    for number, rows in enumerate(shards.shard_sizes(array("I", chain(*lengths)))):
        first, end = bisect_right(starts, first_row) - 1, bisect_right(starts, first_row + rows - 1)
        yield _Shard(number, batches[first:end], first_row - starts[first], rows)
        first_row += rows


def _write_shard(job: Job, folder: Folder, shard: _Shard) -> tuple[File, str]:
    path = job.workspace.path / f"shard-{shard.number}"
    if not path.exists():
        stored = (Row._make(row) for batch in shard.batches for row in job.workspace.read(f"rows-{batch}"))
        rows = islice(stored, shard.skipped, shard.skipped + shard.rows)
        with replacing(path) as temporary:
            shards.write_shard(temporary, rows, job.options.format, job.code, extra=job.options.extra_columns)
    digest = checksum(path)
    return File(shard_name(shard.number, digest), path.stat().st_size, digest, shard.rows), folder.stage(job.code, path)


def _write_logs(job: Job, folder: Folder, batches: list[str]) -> list[tuple[File, str]]:
    from open_wikipedia.formosan.log import Entry, log_files

    entries = [Entry._make(entry) for batch in batches for entry in job.workspace.read(f"log-{batch}")]
    files = []
    for name, (data, count) in log_files(job.code, entries).items():
        path: Path = job.workspace.path / name
        with replacing(path) as temporary:
            temporary.write_bytes(data)
        files.append((File(f"logs/{name}", len(data), checksum(path), count), folder.stage(job.code, path)))
    return files
