"""`open-wikipedia formosan export` and `check`"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from open_wikipedia.amounts import counted
from open_wikipedia.cli.arguments import PATH, ManyDumps, language_codes, options_from, source_options
from open_wikipedia.cli.terminal import harmless

if TYPE_CHECKING:
    from open_wikipedia.pipeline.workers import Workers
    from open_wikipedia.progress import Progress


@click.group()
def formosan() -> None:
    """The audited corpus of the five Formosan Wikipedias."""


@formosan.command(cls=ManyDumps)
@click.argument("languages", nargs=-1, required=True, metavar="LANG...")
@click.option("--out", type=PATH, default="formosan-corpus", show_default=True, metavar="DIR")
@click.option("--offline", is_flag=True, help="Start from the articles that an earlier export kept in --out.")
@click.option(
    "--letters", type=PATH, metavar="FILE", help="A CSV of language, from, to that replaces the letter table."
)
@source_options
def export(
    languages: tuple[str, ...], out: Path, offline: bool, letters: Path | None, workers: int | None, **chosen: Any
) -> None:
    """Write the corpus in FormosanBank's XML, with its sources and logs.

    LANG is ami, tay, szy, trv, pwn or `all`.
    """
    from open_wikipedia.cli.languages import run_languages
    from open_wikipedia.formosan.corpus_folder import CorpusFolder
    from open_wikipedia.formosan.export import Exporting, check_accepts, saved_review, write_corpus
    from open_wikipedia.formosan.standard import letter_table
    from open_wikipedia.pipeline.collect import collect
    from open_wikipedia.pipeline.recipe import Recipe
    from open_wikipedia.sources import open_source
    from open_wikipedia.sources.kept import KeptSource, source_files
    from open_wikipedia.wikis.wikipedias import FORMOSAN

    options = options_from(min_bytes=1, **chosen)
    codes = language_codes(languages, FORMOSAN, options)
    if others := [code for code in codes if code not in FORMOSAN]:
        raise click.UsageError(f"{others[0]!r} is not a Formosan Wikipedia. Choose from {', '.join(FORMOSAN)}.")
    if offline and (options.dump or options.source or options.date or options.mirror or options.api_url):
        raise click.UsageError("--offline does not go with another source.")

    def task(code: str, pool: "Workers", progress: "Progress") -> str:
        folder, table = CorpusFolder(out.absolute(), code), letter_table(code, letters)
        folder.about()
        review = saved_review(folder)
        stage = Exporting.chosen(code, options, folder.logs, letters=tuple(table.items()))
        source = KeptSource(folder) if offline else open_source(code, options, progress)
        wiki = collect(Recipe(code, options, stage), source, pool, progress)
        check_accepts(folder, wiki.origin.partial, wiki.header)
        sources = source_files(folder, wiki.origin, wiki.header, wiki.pages, wiki.library)
        urls = {row.id: row.url for row in wiki.rows}
        lines = write_corpus(folder, stage, wiki.notes, wiki.origin.date or "", urls, sources, review)
        lines += [f"Left out {page['title']!r}: {page['cause']}" for page in wiki.tally.failed_pages]
        if wiki.origin.partial:
            lines.append(f"This is only part of the wiki: {wiki.origin.partial}")
        if wiki.tally.lacks_templates:
            lines.append("The source lacks its templates, so sentences can have holes where those were called.")
        return "\n  ".join(lines)

    run_languages(codes, task, workers)


@formosan.command()
@click.argument("folder", type=PATH, metavar="DIR")
@click.option(
    "--reference", type=PATH, help="A corpus to compare with: text, a CSV word list, XML, or a folder of them."
)
def check(folder: Path, reference: Path | None) -> None:
    """Validate a corpus, and write report.html and report.json into it."""
    from open_wikipedia.formosan.report import write_report

    files, problems, warnings = write_report(folder, reference)
    for line in [*(f"Warning: {warning}" for warning in warnings), *problems]:
        click.echo(harmless(line), err=True)
    click.echo(f"Checked {counted(files, 'file')}. The report is {folder / 'report.html'}")
    if problems:
        raise click.ClickException(f"The XML has {counted(len(problems), 'problem')}.")
