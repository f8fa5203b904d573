"""Options that several commands share. Their names are the fields of `Options`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from open_wikipedia.options import CONTACT_VARIABLE, MIRROR_VARIABLE, Format, Options, SourceKind, Templates

Command = TypeVar("Command", bound=Callable[..., Any])
PATH = click.Path(path_type=Path)


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


source_options = _together(
    click.option("--dump", multiple=True, type=PATH, metavar="FILE...", help="Read these dumps: .xml, .bz2 or .gz."),
    click.option("--source", type=click.Choice(get_args(SourceKind)), help="Where to fetch from.  [default: dump]"),
    click.option("--date", help="The dump's date, as 2026-12-01.  [default: the newest]"),
    click.option("--mirror", metavar="URL", help=f"A mirror of dumps.wikimedia.org. Also {MIRROR_VARIABLE}."),
    click.option("--api-url", metavar="URL", help="Another api.php than the Wikipedia's own."),
    click.option("--refresh", is_flag=True, help="Bring the pages that were fetched from the API up to date."),
    click.option(
        "--contact", metavar="TEXT", help=f"Your e-mail address or user page, for Wikimedia. Also {CONTACT_VARIABLE}."
    ),
    click.option("--templates", type=click.Choice(get_args(Templates)), default=Options.templates, show_default=True),
    click.option("--workers", type=click.IntRange(min=1), help="Processes.  [default: one a core]"),
    click.option("--decisions", type=PATH, metavar="FILE", help="Formosan wikis: a CSV of what to restore and remove."),
)
edition_options = _together(
    click.option("--sample", is_flag=True, help="Use the small Latin sample that comes with the package."),
    click.option("--format", type=click.Choice(get_args(Format)), default=Options.format, show_default=True),
    click.option("--keep-foreign", is_flag=True, help="Formosan wikis: keep foreign text, citations and URLs."),
)


class ManyDumps(click.Command):
    """Takes `--dump a.bz2 b.bz2`, which is what a shell makes of `--dump *.bz2`."""

    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        spelled: list[str] = []
        for argument in arguments:
            follows_dump = spelled[-2:-1] == ["--dump"] and not argument.startswith("-")
            is_dump = follows_dump and (".xml" in argument or argument.endswith((".bz2", ".gz", ".xz")))
            spelled += ["--dump", argument] if is_dump else [argument]
        return super().parse_args(context, spelled)


def language_codes(names: Sequence[str], everything: Sequence[str], options: Options) -> list[str]:
    """The codes in `names`, each once, with `all` standing for `everything`."""
    from open_wikipedia.wikis.wikipedias import wikipedia

    codes = list(dict.fromkeys(code for name in names for code in (everything if name == "all" else [name])))
    for code in codes:
        wikipedia(code)
    if len(codes) > 1 and (options.dump or options.sample or options.api_url):
        raise click.UsageError("--dump, --sample and --api-url are for one language at a time.")
    return codes
