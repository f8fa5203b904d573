"""A dump as nothing but the pages that other wikitext can draw on."""

import os
import shutil
import tempfile
import weakref
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.options import Options
from open_wikipedia.pipeline import store
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.recipe import Recipe
from open_wikipedia.pipeline.scan import scan
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.progress import no_progress
from open_wikipedia.sources import open_source


class DumpLibrary:
    """Reads the dump into a temporary folder, which lasts as long as this object. It needs no articles."""

    def __init__(self, code: str, dump: tuple[Path, ...]) -> None:
        folder = tempfile.mkdtemp(prefix="open-wikipedia-")
        weakref.finalize(self, _remove, folder, os.getpid())
        recipe = Recipe(code, Options(dump=dump, partial=True))
        header, parts = open_source(code, recipe.options).load(no_progress)
        workspace = Workspace(Path(folder)).for_source(sum(part.size for part in parts))
        job = Job(recipe, header, workspace, has_store=True)
        scans = [scan(job, part) for part in enumerate(parts)]
        for file in range(store.FILES):
            store.fill_store(workspace, [shelf for found in scans for shelf in found.shelves], file)
        self._job = replace(job, newest=max((found.newest for found in scans), default=""))

    def wiki(self, now: datetime | None) -> Wiki:
        """For one thread. `now` is by default the dump's latest edit."""
        return Wiki(self._job.site, store.Store(self._job), now or self._job.snapshot)


def _remove(folder: str, maker: int) -> None:
    if os.getpid() == maker:  # a forked worker shares the folder
        shutil.rmtree(folder, ignore_errors=True)
