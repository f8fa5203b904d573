"""`open-wikipedia build`"""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from open_wikipedia.amounts import counted
from open_wikipedia.cli import arguments
from open_wikipedia.cli.publish import card_text_option
from open_wikipedia.cli.terminal import size
from open_wikipedia.options import DEFAULT_FOLDERS

if TYPE_CHECKING:
    from open_wikipedia.dataset.folder import Folder
    from open_wikipedia.dataset.manifest import Manifest
    from open_wikipedia.pipeline.workers import Workers
    from open_wikipedia.progress import Progress


@click.command(cls=arguments.ManyDumps)
@click.argument("languages", nargs=-1, required=True, metavar="LANG...")
@click.option("--out", metavar="DIR", help="A folder or an fsspec URL.  [default: open-wikipedia-text, by format]")
@arguments.edition_options
@arguments.row_options
@arguments.source_options
@click.option("--force", is_flag=True, help="Build an unchanged language too, and let a part replace a whole one.")
@click.option("--keep-downloads", is_flag=True, help="With `all`: keep each dump after its language is built.")
@click.option("--publish", metavar="REPO_ID", help="Publish each language to the Hugging Face Hub once it is built.")
@card_text_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
@click.option(
    "--work-dir", type=arguments.PATH, metavar="DIR", help="Where unfinished work is kept.  [default: hidden in --out]"
)
def build(
    languages: tuple[str, ...],
    out: str | None,
    force: bool,
    keep_downloads: bool,
    publish: str | None,
    card_text: str | None,
    workers: int | None,
    scheduler: str | None,
    work_dir: Path | None,
    **chosen: Any,
) -> None:
    """Build a dataset folder from Wikipedias.

    LANG is a Wikipedia's code, such as la, or `all`. The newest dump is downloaded unless an option names another
    source. The folder's other languages stay.
    """
    from open_wikipedia.cli.languages import run_languages
    from open_wikipedia.dataset.folder import Folder
    from open_wikipedia.formosan.stage import stage_for
    from open_wikipedia.pipeline import build as pipeline
    from open_wikipedia.pipeline.recipe import Recipe
    from open_wikipedia.sources import open_source
    from open_wikipedia.wikis.wikipedias import all_wikipedias

    options = arguments.options_from(**chosen)
    everything = [wiki.code for wiki in all_wikipedias() if not wiki.closed] if "all" in languages else []
    codes = arguments.language_codes(languages, everything, options)
    folder = Folder(out or DEFAULT_FOLDERS[options.format], work_dir, together=codes, force=force)
    frees = "all" in languages and not keep_downloads

    def task(code: str, pool: "Workers", progress: "Progress") -> str:
        start, recipe = time.monotonic(), Recipe(code, options, stage_for(code, options, folder.logs(code)))
        if options.uses_api:  # which is fetched as it is opened
            pipeline.check_accepts(recipe, folder)
        source = open_source(code, options, progress, transient=frees)
        manifest, is_new = pipeline.build(recipe, source, folder, pool, progress)
        lines = [f"{_content(manifest)}, in {time.monotonic() - start:.1f} s", *_details(manifest, folder)]
        if frees:
            source.free()
        if card_text is not None:
            folder.refresh(card_text)
        add_to_hub(code)
        return "\n  ".join(lines) if is_new else f"unchanged, so skipped (--force builds it): {_content(manifest)}"

    with _publishing(folder, publish) as add_to_hub:
        has_threads = folder.storage.keeps_threads or bool(publish)  # as the Hub's client does
        run_languages(codes, task, workers, scheduler, spawn=has_threads)


def _publishing(folder: "Folder", repo_id: str | None) -> AbstractContextManager[Callable[[str], None]]:
    if repo_id is None:
        return nullcontext(lambda _code: None)
    from open_wikipedia.dataset.publish import Target, publishing

    return publishing(folder, Target(repo_id), click.echo)


def _content(manifest: "Manifest") -> str:
    source = "the sample" if manifest.is_sample else f"{manifest.source['kind']} of {manifest.date}"
    passages = f" in {counted(manifest.rows, 'passage')}" if manifest.edition == "passages" else ""
    amount = f"{size(manifest.text_bytes)} of {manifest.edition}"
    return f"{counted(manifest.pages, 'article')}{passages}, {amount}, from {source}"


def _details(manifest: "Manifest", folder: "Folder") -> list[str]:
    reasons = ", ".join(f"{count:,} {reason.replace('_', ' ')}" for reason, count in manifest.left_out.items() if count)
    lines = [
        f"{counted(manifest.pages_read, 'page')} read" + (f"; left out: {reasons}" if reasons else ""),
        *(f"Left out {page['title']!r}: {page['cause']}" for page in manifest.failed_pages),
    ]
    if manifest.partial:
        lines.append(f"This is only part of the wiki: {manifest.partial}")
    if failed := manifest.calls["failed"]:
        most = ", ".join(list(manifest.failed_templates)[:3])
        lines.append(f"{counted(failed, 'template call')} failed, most often: {most}")
    if manifest.lacks_templates:
        lines.append(
            f"The source lacks its templates: {manifest.failed_share:.0%} of the calls failed, so the text has holes "
            "where their numbers, dates and names belong. Use a dump that holds the Template and Module pages."
        )
    if manifest.wikidata_sentences:
        lines.append(f"{counted(manifest.wikidata_sentences, 'sentence')} left out for want of Wikidata")
    if manifest.logs:
        lines.append(f"What cleaning removed is logged in {folder.storage.location}/{manifest.logs_folder}")
    load = f"Load it with: {folder.load_hint(manifest.lang)}"
    return [*lines, load if manifest.rows else "With no articles, there is nothing to load."]
