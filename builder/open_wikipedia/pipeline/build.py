"""One language, from its source into a dataset folder."""

import shutil
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, get_args

from open_wikipedia import __version__
from open_wikipedia.dataset.folder import Folder
from open_wikipedia.dataset.manifest import Manifest, call_counts
from open_wikipedia.dataset.schema import columns
from open_wikipedia.expansion.expanded import Reason
from open_wikipedia.files import temporary_beside
from open_wikipedia.pipeline.batches import Batch
from open_wikipedia.pipeline.driver import Prepared, prepare
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.packed import packed
from open_wikipedia.pipeline.recipe import Recipe, code_version
from open_wikipedia.pipeline.tally import Tally
from open_wikipedia.pipeline.workers import Workers
from open_wikipedia.pipeline.workspace import DamagedWork, Workspace
from open_wikipedia.pipeline.writing import write_logs, write_shards
from open_wikipedia.progress import Progress, log
from open_wikipedia.sources.source import BadSource, Origin, Source

REASONS = "redirect other_namespace too_short text_missing not_wikitext duplicate too_large failed".split()


class _Measures(NamedTuple):
    """All that the parent process learns of a batch's rows."""

    lengths: Sequence[int]
    words: int
    notes: list[Any]


def build(
    recipe: Recipe, source: Source, folder: Folder, workers: Workers, progress: Progress
) -> tuple[Manifest, bool]:
    """The language's manifest, and whether it is new. Unless the folder is forced, an unchanged language is left."""
    code = recipe.code
    with folder.staging(code):
        held = check_accepts(recipe, folder, source.origin).get(code)  # a refusal must not cost another command's work
        with _workspace(folder, code, recipe.key(source.origin)) as workspace:
            if held and not folder.force and _is_unchanged(held, recipe, source.origin) and folder.holds(held):
                return held, False
            try:
                prepared = prepare(recipe, source, workspace, workers, progress)
                return _build(prepared, source.origin, folder, workers, progress), True
            except DamagedWork:
                log.warning("%s: the unfinished work in %s is damaged. Starting again.", code, workspace.path)
                _discard(workspace.path)
            prepared = prepare(recipe, source, workspace, workers, progress)
            return _build(prepared, source.origin, folder, workers, progress), True


def check_accepts(recipe: Recipe, folder: Folder, origin: Origin | None = None) -> dict[str, Manifest]:
    """The folder's manifests, if the language may go into it."""
    options, partial = recipe.options, bool(_partial(recipe, origin))
    return folder.check_accepts(
        recipe.code, options.format, sample=options.sample, columns=_columns(recipe), partial=partial
    )


@contextmanager
def _workspace(folder: Folder, code: str, key: str) -> Iterator[Workspace]:
    """Work is kept through any failure, unless it is for another input or for one that cannot be read."""
    work = folder.scratch / f".{code}.open-wikipedia-work"
    for outdated in set(work.glob("*")) - {work / key}:
        _discard(outdated)
    try:
        yield Workspace(work / key)
    except BadSource:
        _discard(work / key)
        raise
    else:
        _discard(work / key)
    finally:
        with suppress(OSError):
            work.rmdir()


def _discard(workspace: Path) -> None:
    """It loses its name first, since half of one would pass for finished work."""
    if workspace.exists():
        shutil.rmtree(workspace.rename(temporary_beside(workspace)))


def _is_unchanged(held: Manifest, recipe: Recipe, origin: Origin) -> bool:
    checksums = [file["checksum"] for file in held.source.get("files", ())]
    return (
        held.software.get("code") == code_version()
        and held.options == recipe.row_options
        and checksums == [file.checksum for file in origin.files]
        and held.is_sample == recipe.options.sample
        and held.partial == _partial(recipe, origin)
    )


def _columns(recipe: Recipe) -> dict[str, Any]:
    return {column.name: column.type for column in columns(recipe.options.format, extra=recipe.options.columns)}


def _partial(recipe: Recipe, origin: Origin | None) -> str | None:
    options = recipe.options
    limits = [
        origin and origin.partial,
        options.titles and "chosen titles only (--titles)",
        options.limit and f"at most the first {options.limit:,} of its articles (--limit)",
    ]
    return "; ".join(limit for limit in limits if isinstance(limit, str)) or None


def _measure(job: Job, batch: Batch) -> tuple[_Measures, Tally]:
    stored = packed(job, batch)
    return _Measures(array("I", stored.lengths), stored.words, stored.notes), stored.tally


def _build(prepared: Prepared, origin: Origin, folder: Folder, workers: Workers, progress: Progress) -> Manifest:
    job, recipe = prepared.job, prepared.job.recipe
    measures, tally = prepared.run(_measure, workers, progress)
    lengths = [batch.lengths for batch in measures]
    shards = write_shards(job, prepared.batches, lengths, folder, workers, progress)
    logs = write_logs(job, folder, [note for batch in measures for note in batch.notes])
    histogram = Counter(map(int.bit_length, chain(*lengths)))
    manifest = Manifest(
        lang=job.code,
        site=job.site.server,
        software={"name": "open-wikipedia-text", "version": __version__, "code": code_version()},
        command=recipe.command(origin),
        source={
            "kind": origin.kind,
            "date": origin.date or job.newest[:10],
            "url": origin.url,
            "files": [vars(file) for file in origin.files],
            "newest_edit": job.newest,
        },
        partial=_partial(recipe, origin),
        options=recipe.row_options,
        columns=_columns(recipe),
        pages_read=tally.pages,
        pages=tally.kept,
        rows=histogram.total(),
        left_out=dict.fromkeys(REASONS, 0) | dict(sorted(tally.left_out.items())),
        failed_pages=tally.failed_pages,
        words=sum(batch.words for batch in measures),
        text_bytes=sum(map(sum, lengths)),
        length_histogram=[histogram[bits] for bits in range(max(histogram, default=-1) + 1)],
        shards=[staged.file for staged in shards],
        logs=[staged.file for staged in logs],
        example=shards[0].example if shards else None,
        wikidata_sentences=tally.wikidata_sentences,
        **call_counts(tally.calls, {reason: tally.templates(reason) for reason in get_args(Reason)}),
    )
    folder.commit(manifest, {staged.file.name: staged.hidden_name for staged in (*shards, *logs)})
    return manifest
