"""One language's source, read into a workspace and ready to render."""

import hashlib
import json
import sys
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import checksum
from open_wikipedia.options import Options
from open_wikipedia.pipeline import store
from open_wikipedia.pipeline.scan import Batch, SortedPages, is_in_order, scan
from open_wikipedia.pipeline.workers import Workers
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.progress import Progress
from open_wikipedia.sources.source import Origin, Source
from open_wikipedia.wikis.site import Header, Site, site
from open_wikipedia.wikis.wikipedias import FORMOSAN

PACKAGE = Path(__file__).parent.parent


@dataclass(frozen=True)
class Job:
    """All that a worker needs to turn pages into rows."""

    code: str
    options: Options
    header: Header
    workspace: Workspace
    newest: str = ""  # the source's latest edit, which templates take for now

    @property
    def site(self) -> Site:
        return site(self.code, self.header)

    @property
    def snapshot(self) -> datetime | None:
        try:
            return datetime.fromisoformat(self.newest).astimezone(UTC)
        except ValueError:
            return None


class Scanned(NamedTuple):
    job: Job
    batches: list[Batch]
    left_out: dict[str, int]


def cleans(code: str, options: Options) -> bool:
    return code in FORMOSAN and options.format == "text" and not options.keep_foreign


def row_options(code: str, options: Options) -> dict[str, Any]:
    """The options that the rows depend on."""
    chosen = {name: getattr(options, name) for name in ("format", "templates", "min_bytes", "extra_columns")}
    if code in FORMOSAN:
        chosen["keep_foreign"] = not cleans(code, options)
    if cleans(code, options) and options.decisions:
        from open_wikipedia.formosan.decisions import read_decisions

        read_decisions(options.decisions)  # a fault in it should show before the work, not after
        chosen["decisions"] = f"sha256:{checksum(options.decisions)}"
    return chosen


@cache
def code_version() -> str:
    """Changes with any of the package's code or data, so no one has to remember to raise it."""
    digest = hashlib.sha256(f"{sys.version_info[:2]} {unicodedata.unidata_version}".encode())
    for file in sorted(PACKAGE.rglob("*")):
        if file.suffix in (".py", ".lua", ".tsv", ".json"):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def job_key(code: str, options: Options, origin: Origin) -> str:
    facts = code, [file.checksum for file in origin.files], row_options(code, options), code_version()
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:24]


def scan_source(
    code: str, options: Options, source: Source, workspace: Workspace, workers: Workers, progress: Progress
) -> Scanned:
    header, parts = source.load(progress)
    size = sum(part.size for part in parts)
    workspace = workspace.for_source(size)
    workspace.path.mkdir(parents=True, exist_ok=True)
    scans = []
    results = workers.map(partial(scan, workspace), [(str(number), part) for number, part in enumerate(parts)])
    with progress("reading", size) as advance:
        for part, result in zip(parts, results, strict=True):
            scans.append(result)
            advance(part.size)
    batches = sorted((batch for result in scans for batch in result.batches), key=lambda batch: batch.first_id)
    read = sum(batch.pages for batch in batches)
    if not read:
        raise OpenWikipediaError(f"The source of {code!r} holds no page of the main namespace.")
    if not is_in_order(batches):
        batches = workers.run(partial(scan, workspace), ("sorted", SortedPages(workspace, tuple(batches)))).batches
    shelves = [shelf for result in scans for shelf in result.shelves]
    list(workers.map(partial(store.fill_store, workspace, shelves), range(store.FILES)))
    left_out = {
        "other_namespace": sum(result.other_pages for result in scans),
        "duplicate": read - sum(batch.pages for batch in batches),
    }
    return Scanned(Job(code, options, header, workspace, max(result.newest for result in scans)), batches, left_out)
