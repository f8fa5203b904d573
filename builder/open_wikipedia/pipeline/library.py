"""A dump as nothing but the pages that other wikitext can draw on."""

import os
import shutil
import tempfile
import weakref
from datetime import datetime
from pathlib import Path

from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.options import Options
from open_wikipedia.pipeline import store
from open_wikipedia.pipeline.reading import read_source
from open_wikipedia.pipeline.recipe import Recipe
from open_wikipedia.pipeline.workers import Workers
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.progress import no_progress
from open_wikipedia.sources import open_source


class DumpLibrary:
    """Reads the dump into a temporary folder, which lasts as long as this object. It needs no articles."""

    def __init__(self, code: str, dump: tuple[Path, ...]) -> None:
        folder = tempfile.mkdtemp(prefix="open-wikipedia-")
        weakref.finalize(self, _remove, folder, os.getpid())
        options, workspace = Options(dump=dump, partial=True), Workspace(Path(folder))
        self._job, _ = read_source(Recipe(code, options), open_source(code, options), workspace, Workers(), no_progress)

    def wiki(self, now: datetime | None) -> Wiki:
        """For one thread. `now` is by default the dump's latest edit."""
        return Wiki(self._job.site, store.Store(self._job), now or self._job.snapshot)


def _remove(folder: str, maker: int) -> None:
    if os.getpid() == maker:  # a forked worker shares the folder
        shutil.rmtree(folder, ignore_errors=True)
