"""`open-wikipedia show`"""

from typing import Any

import click

from open_wikipedia.cli.arguments import ManyDumps, edition_options, source_options
from open_wikipedia.cli.terminal import progress_for
from open_wikipedia.files import as_text
from open_wikipedia.options import Options


@click.command(cls=ManyDumps)
@click.argument("code", metavar="LANG")
@click.argument("title")
@edition_options
@source_options
def show(code: str, title: str, workers: int | None, **chosen: Any) -> None:
    """Print one article's text.

    Unless an option names a dump, only this article and its templates are fetched, from the API.
    """
    options, title = Options(**chosen), as_text(title)
    if options.dump or options.sample or options.date or options.mirror or options.source == "dump":
        from open_wikipedia.pipeline.show import show as show_from_dump
        from open_wikipedia.pipeline.workers import local_workers, usable_cores

        with local_workers(workers or usable_cores()) as pool:
            text, failed = show_from_dump(code, title, options, pool, progress_for(code))
    else:
        from open_wikipedia.pipeline.show_live import show_live

        text, failed = show_live(code, title, options)
    click.echo(text)
    if failed:
        click.echo(f"Templates that are missing or failed: {', '.join(failed)}", err=True)
