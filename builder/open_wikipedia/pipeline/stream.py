"""Rows one by one, for the builder: from a scanned source, or from a dump that is still arriving."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from open_wikipedia.dataset.schema import Row
from open_wikipedia.options import Options
from open_wikipedia.pipeline.articles import Tally, render_pages
from open_wikipedia.pipeline.job import Job, cleans, job_key
from open_wikipedia.pipeline.rows import batch_rows, prepare, to_rows
from open_wikipedia.pipeline.workers import local_workers
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.progress import log, no_progress
from open_wikipedia.sources import open_source
from open_wikipedia.sources.source import Part
from open_wikipedia.wikis.site import ARTICLE


@dataclass(frozen=True)
class Piece:
    """A run of rows that is always the same, and that can be made on its own in any process."""

    job: Job
    pages: str | Part  # a batch's name, or a part that has not been scanned

    def examples(self) -> Iterator[dict[str, Any]]:
        tally = Tally()
        for row in self._rows(tally):
            yield row.as_example(self.job.options.format, self.job.code)
        for page in tally.failed_pages:
            log.warning("%s: left out %r: %s", self.job.code, page["title"], page["cause"])

    def _rows(self, tally: Tally) -> Iterator[Row]:
        if isinstance(self.pages, str):
            rows = batch_rows(self.job, self.pages, tally, [])
            tally.check_few_failed(len(rows))
            yield from rows
            return
        for count, page in enumerate(self.pages.pages()):
            if page.namespace == ARTICLE:
                yield from to_rows(self.job, render_pages(self.job, [page], tally), tally)
                tally.check_few_failed(count)


class Stream:
    def __init__(self, code: str, options: Options) -> None:
        self._code, self._options = code, options
        self._source = open_source(code, options)
        self.key = job_key(code, options, self._source.origin)

    def pieces(self, cache: Path, workers: int, *, streaming: bool) -> list[Piece]:
        code, options, workspace = self._code, self._options, Workspace(cache.absolute() / self.key)
        needs_whole_wiki = options.templates == "render" or cleans(code, options)
        if streaming and not needs_whole_wiki and (arriving := getattr(self._source, "arriving", None)):
            header, parts = arriving()
            return [Piece(Job(code, options, header, workspace), part) for part in parts]
        with local_workers(workers) as pool:
            job, batches, _ = prepare(code, options, self._source, workspace, pool, no_progress)
        return [Piece(job, batch.name) for batch in batches]
