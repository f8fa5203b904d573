"""One Formosan wiki, from its source into a corpus folder."""

import tempfile
from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from open_wikipedia.files import locked
from open_wikipedia.formosan.corpus_folder import CorpusFolder, KeptSource
from open_wikipedia.formosan.corpus_xml import article_xml, text_attributes
from open_wikipedia.formosan.log import KEPT, Entry, log_files
from open_wikipedia.formosan.standard import Standardiser, letter_table
from open_wikipedia.options import Options
from open_wikipedia.pipeline import cleaning
from open_wikipedia.pipeline.articles import Tally
from open_wikipedia.pipeline.job import Job, row_options
from open_wikipedia.pipeline.rows import batch_rows, prepare
from open_wikipedia.pipeline.store import Store
from open_wikipedia.pipeline.workers import Workers
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.progress import Progress
from open_wikipedia.sources import open_source
from open_wikipedia.sources.source import Page


def export(
    code: str, options: Options, out: Path, workers: Workers, progress: Progress, *, offline: bool, letters: Path | None
) -> str:
    """Returns a summary."""
    folder, table = CorpusFolder(out, code), letter_table(code, letters)
    folder.about()
    row_options(code, options)
    source = KeptSource(folder) if offline else open_source(code, options, progress)
    with tempfile.TemporaryDirectory(prefix="open-wikipedia-", ignore_cleanup_errors=True) as scratch:
        job, batches, _ = prepare(code, options, source, Workspace(Path(scratch)), workers, progress)
        origin = replace(source.origin, date=source.origin.date or job.newest[:10])
        task = partial(_export_batch, job, folder, text_attributes(code, origin.date or ""), table)
        documents: dict[Path, bytes] = {}
        entries: list[Entry] = []
        tally = Tally()
        with progress("cleaning", len(batches)) as advance:
            for batch_documents, batch_entries, counts in workers.map(task, [batch.name for batch in batches]):
                documents |= batch_documents
                entries += batch_entries
                tally.add(*counts)
                advance(1)
        pages = [page for batch in batches for page in job.workspace.read_pages(batch.name)]
        tally.check_few_failed(len(pages))
        templates = [
            Page(0, title.namespace, job.site.full_name(title), entry.text.encode(), 0, job.newest, entry.redirect, "")
            for title, entry in Store(job.workspace).definitions()
        ]
    cleaning.warn_of_unused_decisions(job, tally)
    logs = {folder.log(name): data for name, (data, _) in log_files(code, entries).items()}
    out.mkdir(parents=True, exist_ok=True)
    with locked(out / f".{code}.lock", f"another export into {out}"):
        folder.replace_with(documents | logs | folder.source_files(origin, job.header, pages, templates))
    removed = sum(entry.rule != KEPT for entry in entries)
    read, doubtful = len(pages) - tally.left_out["redirect"], sum(entry.doubtful for entry in entries)
    lines = [
        f"{len(documents):,} articles in XML, of {read:,} read" + "; the others have no text" * (read > len(documents)),
        f"{removed:,} removals; {doubtful:,} doubtful places, first in {folder.log('review.csv')}",
        *(f"Left out {page['title']!r}: {page['cause']}" for page in tally.failed_pages),
    ]
    return "\n  ".join(lines)


def _export_batch(
    job: Job, folder: CorpusFolder, shared: dict[str, str], table: dict[str, str], batch: str
) -> tuple[dict[Path, bytes], list[Entry], tuple[Any, ...]]:
    tally, by_page = Tally(), defaultdict(list)
    entries: list[Entry] = []
    rows = batch_rows(job, batch, tally, entries)
    for entry in entries:
        by_page[entry.page_id].append(entry)
    standardiser = Standardiser(cleaning.lexicon_for(job), table)
    documents = {}
    for row in rows:
        attributes = {"id": f"wikipedia_{job.code}_{row.id}", **shared, "source": row.url}
        if xml := article_xml(row.content.decode(), by_page[row.id], attributes, standardiser):
            documents[folder.xml(row.id, row.title)] = xml
    return documents, entries, tally.plain()
