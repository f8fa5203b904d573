"""One Formosan wiki, as the pipeline collected it, into a corpus folder."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from open_wikipedia.dataset.schema import Row
from open_wikipedia.files import locked
from open_wikipedia.formosan.cleaning import Cleaning, Learnt
from open_wikipedia.formosan.corpus_folder import CorpusFolder
from open_wikipedia.formosan.corpus_xml import article_xml, text_attributes
from open_wikipedia.formosan.log import KEPT, Entry
from open_wikipedia.formosan.standard import Standardiser

ROWS_A_TASK = 200


def export(
    collected: Any, stage: Cleaning, folder: CorpusFolder, table: dict[str, str], spread: Callable[..., Iterable[Any]]
) -> str:
    """`spread` is a `map` that runs on the workers. Returns a summary."""
    code, rows, tally = folder.code, collected.rows, collected.tally
    by_page = {note.page_id: note.entries for note in collected.notes}
    groups = [
        [(row, by_page[row.id]) for row in rows[at : at + ROWS_A_TASK]] for at in range(0, len(rows), ROWS_A_TASK)
    ]
    task = partial(_documents, folder, text_attributes(code, collected.origin.date), collected.learnt, table)
    documents = {path: xml for group in spread(task, groups) for path, xml in group.items()}
    logs = {folder.log(name): data for name, (data, _) in stage.finish(collected.notes).items()}
    sources = folder.source_files(collected.origin, collected.header, collected.pages, collected.library)
    folder.root.mkdir(parents=True, exist_ok=True)
    with locked(folder.root / f".{code}.lock", f"another export into {folder.root}"):
        folder.replace_with(documents | logs | sources)
    entries = [entry for note in collected.notes for entry in note.entries]
    removed = sum(entry.rule != KEPT for entry in entries)
    read, doubtful = len(collected.pages) - tally.left_out["redirect"], sum(entry.doubtful for entry in entries)
    lines = [
        f"{len(documents):,} articles in XML, of {read:,} read" + "; the others have no text" * (read > len(documents)),
        f"{removed:,} removals; {doubtful:,} doubtful places, first in {folder.log('review.csv')}",
        *(f"Left out {page['title']!r}: {page['cause']}" for page in tally.failed_pages),
    ]
    return "\n  ".join(lines)


def _documents(
    folder: CorpusFolder,
    shared: dict[str, str],
    learnt: Learnt,
    table: dict[str, str],
    rows: list[tuple[Row, list[Entry]]],
) -> dict[Path, bytes]:
    standardiser, documents = Standardiser(learnt.lexicon, table), {}
    for row, entries in rows:
        attributes = {"id": f"wikipedia_{folder.code}_{row.id}", **shared, "source": row.url}
        if xml := article_xml(row.content.decode(), entries, attributes, standardiser):
            documents[folder.xml(row.id, row.title)] = xml
    return documents
