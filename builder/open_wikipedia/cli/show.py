"""`open-wikipedia show`"""

from typing import Any

import click

from open_wikipedia.cli.arguments import ManyDumps, edition_options, language_codes, options_from, source_options
from open_wikipedia.cli.terminal import harmless, progress_for
from open_wikipedia.files import as_text
from open_wikipedia.progress import no_progress


@click.command(cls=ManyDumps)
@click.argument("code", metavar="LANG")
@click.argument("title")
@edition_options
@source_options
def show(code: str, title: str, workers: int | None, **chosen: Any) -> None:
    """Print one article's text.

    Unless an option names a dump, it comes from the API: just this article and its templates, or all of a Formosan
    wiki, whose cleaning needs that.
    """
    from open_wikipedia.cli.languages import own_workers
    from open_wikipedia.formosan.stage import stage_for
    from open_wikipedia.pipeline.recipe import Recipe
    from open_wikipedia.pipeline.show import show as show_article
    from open_wikipedia.sources import open_source

    names_dump = any(chosen[name] for name in ("dump", "sample", "date", "mirror"))
    options = options_from(**chosen | {"source": chosen["source"] or (None if names_dump else "api")})
    (code,), title = language_codes([code], [code], options), as_text(title)
    recipe = Recipe(code, options, stage_for(code, options))
    is_alone = options.uses_api and not recipe.stage
    progress = no_progress if is_alone else progress_for(code)
    source = open_source(code, options, progress, only=title if is_alone else None)
    with own_workers(0 if is_alone else workers) as pool:
        text, failed = show_article(recipe, source, title, pool, progress)
    click.echo(harmless(text))
    if failed:
        click.echo(harmless(f"Templates that are missing or failed: {', '.join(failed)}"), err=True)
