"""Rows one by one, for the builder: from a scanned source, or from a dump that is still arriving."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from open_wikipedia.dataset.schema import Row
from open_wikipedia.pipeline.articles import render_pages
from open_wikipedia.pipeline.batches import Batch
from open_wikipedia.pipeline.driver import prepare
from open_wikipedia.pipeline.harvest import harvest, rows_of
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.reading import needs_store
from open_wikipedia.pipeline.recipe import Recipe
from open_wikipedia.pipeline.scan import completed
from open_wikipedia.pipeline.tally import Tally
from open_wikipedia.pipeline.workers import local_workers
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.progress import log, no_progress
from open_wikipedia.sources import open_source
from open_wikipedia.sources.source import Part
from open_wikipedia.wikis.site import NO_HEADER, site

_warn_once = cache(log.warning)


@dataclass(frozen=True)
class Piece:
    """A run of rows that is always the same, and that can be made on its own in any process."""

    job: Job
    pages: Batch | Part  # a part has not been scanned

    def examples(self) -> Iterator[dict[str, Any]]:
        tally = Tally()
        for row in self._rows(tally):
            yield row.as_example(self.job.options.format, self.job.code)
        for page in tally.failed_pages:
            log.warning("%s: left out %r: %s", self.job.code, page["title"], page["cause"])
        tally.check_has_text(self.job.code)
        if tally.lacks_templates and self.job.options.format != "wikitext":
            _warn_once(f"{self.job.code}: many template calls fail. The source seems to lack its templates.")

    def _rows(self, tally: Tally) -> Iterator[Row]:
        job = self.job
        if isinstance(self.pages, Batch):
            rows, _, own = harvest(job, self.pages)
            tally.add(own)
            tally.check_few_failed(tally.pages)
            yield from rows
            return
        for count, page in enumerate(self.pages.pages()):
            if page.namespace in job.recipe.namespaces:
                yield from rows_of(job, render_pages(job, [completed(job.site, page)], tally), tally)
                tally.check_few_failed(count)


class Stream:
    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._source = open_source(recipe.code, recipe.options)
        self.key = recipe.key(self._source.origin)
        if self._source.origin.partial:
            log.warning("%s: this is only part of the wiki: %s.", recipe.code, self._source.origin.partial)

    @property
    def server(self) -> str:
        """The wiki's address. Only a file can be of another project, and its header is at hand."""
        header = self._source.load(no_progress)[0] if self._recipe.options.dump else NO_HEADER
        return site(self._recipe.code, header).server

    def pieces(self, folder: str, workers: int, *, streaming: bool) -> list[Piece]:
        recipe, workspace = self._recipe, Workspace(Path(os.path.abspath(folder), self.key))
        needs_whole_wiki = needs_store(recipe) or recipe.options.limit or recipe.options.page_props
        if streaming and not needs_whole_wiki and (arriving := self._source.arriving()):
            header, parts = arriving
            return [Piece(Job(recipe, header, workspace, has_store=False), part) for part in parts]
        with local_workers(workers) as pool:
            prepared = prepare(recipe, self._source, workspace, pool, no_progress)
        return [Piece(prepared.job, batch) for batch in prepared.batches]
