"""A batch of pages into rows. The command line and the builder both get theirs here."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from open_wikipedia.dataset.schema import Row
from open_wikipedia.options import Options
from open_wikipedia.pipeline.articles import Article, Tally, render_pages
from open_wikipedia.pipeline.job import Job, Scanned, cleans, scan_source
from open_wikipedia.pipeline.workers import Workers
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.progress import Progress
from open_wikipedia.sources.source import Source

if TYPE_CHECKING:
    from open_wikipedia.formosan.log import Entry


def prepare(
    code: str, options: Options, source: Source, workspace: Workspace, workers: Workers, progress: Progress
) -> Scanned:
    """Do all that needs the whole wiki. After this, each batch gives its rows on its own."""
    scanned = scan_source(code, options, source, workspace, workers, progress)
    if cleans(code, options):
        from open_wikipedia.pipeline import cleaning

        cleaning.learn_words(scanned, workers, progress)
    return scanned


def batch_rows(job: Job, batch: str, tally: Tally, log: "list[Entry]") -> list[Row]:
    if cleans(job.code, job.options):
        from open_wikipedia.pipeline import cleaning

        return to_rows(job, cleaning.cleaned_articles(job, batch, tally, log), tally)
    return to_rows(job, render_pages(job, job.workspace.read_pages(batch), tally), tally)


def to_rows(job: Job, articles: Iterable[Article], tally: Tally) -> list[Row]:
    rows, site = [], job.site
    for number, title, text, timestamp, extras in articles:
        content = text.encode()
        if len(content) < job.options.min_bytes:
            tally.left_out["too_short"] += 1
            continue
        if extras:
            extras = extras | {"sections": _sections(text, extras["sections"])}
        rows.append(Row(number, title, content, site.url(title), timestamp, extras))
    return rows


def _sections(text: str, headings: list[tuple[int, str, str]]) -> list[dict[str, Any]]:
    """Where each heading's line stands. One that cleaning changed or removed is not listed."""
    sections, lines, position = [], f"\n{text}\n", 0
    for level, heading, line in headings:
        if (offset := lines.find(f"\n{line}\n", position)) >= 0:
            sections.append({"heading": heading, "level": level, "offset": offset})
            position = offset + 1
    return sections
