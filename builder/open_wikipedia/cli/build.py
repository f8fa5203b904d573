"""`open-wikipedia build`"""

import hashlib
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from open_wikipedia.cli.arguments import PATH, ManyDumps, edition_options, language_codes, source_options
from open_wikipedia.cli.terminal import size
from open_wikipedia.options import DEFAULT_FOLDERS, Options, cache_folder

if TYPE_CHECKING:
    from open_wikipedia.dataset.manifest import Manifest
    from open_wikipedia.pipeline.workers import Workers
    from open_wikipedia.progress import Progress


@click.command(cls=ManyDumps)
@click.argument("languages", nargs=-1, required=True, metavar="LANG...")
@click.option("--out", metavar="DIR", help="A folder or an fsspec URL.  [default: open-wikipedia-text, by format]")
@edition_options
@click.option(
    "--min-bytes",
    type=click.IntRange(min=0),
    default=Options.min_bytes,
    show_default=True,
    help="Leave out shorter articles.",
)
@click.option("--extra-columns", is_flag=True, help="Add revision id, categories, sections and a disambiguation flag.")
@source_options
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
@click.option("--work-dir", type=PATH, metavar="DIR", help="Where unfinished work is kept.  [default: hidden in --out]")
def build(
    languages: tuple[str, ...],
    out: str | None,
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
    from open_wikipedia.dataset.folder import Folder, folder_path
    from open_wikipedia.pipeline.build import build as build_language
    from open_wikipedia.wikis.wikipedias import all_wikipedias

    options = Options(**chosen)
    everything = [wiki.code for wiki in all_wikipedias() if not wiki.closed] if "all" in languages else []
    codes = language_codes(languages, everything, options)
    out = out or DEFAULT_FOLDERS[options.format]
    path = folder_path(out)
    scratch = path
    if work_dir or not isinstance(path, Path):
        own_name = hashlib.sha256(ascii(path).encode()).hexdigest()[:12]
        scratch = (work_dir or cache_folder() / "work").absolute() / own_name

    def task(code: str, pool: "Workers", progress: "Progress") -> str:
        start = time.monotonic()
        manifest = build_language(code, options, Folder(path, scratch), pool, progress)
        return _summary(manifest, out, time.monotonic() - start)

    run_languages(codes, task, workers, scheduler)


def _summary(manifest: "Manifest", out: str, seconds: float) -> str:
    reasons = ", ".join(f"{count:,} {reason.replace('_', ' ')}" for reason, count in manifest.left_out.items() if count)
    source = "the sample" if manifest.is_sample else f"{manifest.source['kind']} of {manifest.source['date']}"
    amount = f"{size(manifest.text_bytes)} of {manifest.edition}"
    lines = [
        f"{manifest.rows:,} articles, {amount}, from {source}, in {seconds:.1f} s",
        f"{manifest.pages_read:,} pages read" + (f"; left out: {reasons}" if reasons else ""),
        *(f"Left out {page['title']!r}: {page['cause']}" for page in manifest.failed_pages),
    ]
    if failed := manifest.failed_templates:
        lines.append(f"{sum(failed.values()):,} template calls failed, most often: {', '.join(list(failed)[:3])}")
    if manifest.logs:
        lines.append(f"What cleaning removed is logged in {out}/data/{manifest.lang}/logs")
    load = f'load_dataset("{out}", "{manifest.lang}", split="train")'
    lines.append(f"Load it with: {load}" if manifest.rows else "With no articles, there is nothing to load.")
    return "\n  ".join(lines)
