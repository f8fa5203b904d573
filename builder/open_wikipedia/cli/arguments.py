"""Options that several commands share. Their names are the fields of `Options`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import is_url
from open_wikipedia.options import CONTACT_VARIABLE, LEAST, MIRROR_VARIABLE, ONE_OF, SOME_OF, Options, flag

Command = TypeVar("Command", bound=Callable[..., Any])
DUMP_ENDINGS = (".bz2", ".gz", ".xz", ".zst")


class _LocalPath(click.Path):
    def convert(self, value: Any, parameter: click.Parameter | None, context: click.Context | None) -> Any:
        if is_url(value):
            self.fail("it must be a path on this machine, and not a URL.", parameter, context)
        return super().convert(value, parameter, context)


PATH = _LocalPath(path_type=Path)


def _together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _one_of(name: str, meaning: str) -> Callable[[Any], Any]:
    choice = click.Choice(get_args(ONE_OF[name]))
    return click.option(flag(name), type=choice, default=getattr(Options, name), show_default=True, help=meaning)


def _some_of(name: str, meaning: str) -> Callable[[Any], Any]:
    return click.option(flag(name), multiple=True, metavar="NAME,...", help=f"{meaning}: {', '.join(SOME_OF[name])}.")


def _number(name: str, meaning: str) -> Callable[[Any], Any]:
    kind, default = click.IntRange(min=LEAST[name]), getattr(Options, name)
    return click.option(flag(name), type=kind, default=default, show_default=True, metavar="N", help=meaning)


source_options = _together(
    click.option("--dump", multiple=True, type=PATH, metavar="FILE...", help="Read these dumps. - is standard input."),
    click.option("--partial", is_flag=True, help="Accept parts of a dump that are not all of it."),
    _one_of("source", "Where to fetch from.  [default: dump]"),
    click.option("--date", help="The dump's date, as 2026-12-01.  [default: the newest]"),
    click.option("--mirror", metavar="URL", help=f"A mirror of dumps.wikimedia.org. Also {MIRROR_VARIABLE}."),
    click.option("--api-url", metavar="URL", help="Another api.php than the Wikipedia's own."),
    click.option("--refresh", is_flag=True, help="Bring the pages that were fetched from the API up to date."),
    click.option(
        "--contact", metavar="TEXT", help=f"Your e-mail address or user page, for Wikimedia. Also {CONTACT_VARIABLE}."
    ),
    _one_of("templates", "Whether templates and modules are rendered."),
    click.option("--no-shortcuts", "shortcuts", flag_value=False, default=True, help="Expand every call in full."),
    click.option("--workers", type=click.IntRange(min=0), metavar="N", help="Processes.  [default: one a core]"),
    click.option("--decisions", type=PATH, metavar="FILE", help="Formosan wikis: a CSV of what to restore and remove."),
    _one_of("mixed", "Formosan wikis: what becomes of sentences that mix languages."),
)
edition_options = _together(
    click.option("--sample", is_flag=True, help="Use the small Latin sample that comes with the package."),
    _one_of("format", "What a row holds."),
    _number("max_chars", "The longest passage."),
    _one_of("links", "What a link in Markdown points to."),
    click.option("--variant", metavar="CODE", help="The script of a wiki that has several, such as zh-hans."),
    _some_of("drop_sections", "Leave out these sections"),
    click.option("--namespace", type=int, multiple=True, metavar="N", help="Take this namespace's pages too."),
    click.option("--keep-foreign", is_flag=True, help="Formosan wikis: keep foreign text, citations and URLs."),
)
row_options = _together(
    _some_of("columns", "Add these columns"),
    click.option("--extra-columns", is_flag=True, help="Add all of those columns."),
    click.option("--page-props", type=PATH, metavar="FILE", help="The dump's page_props.sql.gz, for wikidata_id."),
    _number("min_bytes", "Leave out articles with less plain text."),
    _some_of("exclude", "Leave out these pages"),
    click.option("--titles", type=PATH, metavar="FILE", help="Take only these articles, one title a line."),
    _number("limit", "Take only the first so many articles."),
)


class ManyDumps(click.Command):
    """Takes `--dump a.bz2 b.bz2`, which is what a shell makes of `--dump *.bz2`."""

    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        spelled: list[str] = []
        for argument in arguments:
            follows_dump = spelled[-2:-1] == ["--dump"] and not argument.startswith("-")
            if follows_dump and (".xml" in argument or argument.endswith(DUMP_ENDINGS) or Path(argument).is_fifo()):
                spelled.append("--dump")
            spelled += argument.split("=", 1) if argument.startswith("--dump=") else [argument]
        return super().parse_args(context, spelled)


@contextmanager
def _as_wrong_arguments() -> Iterator[None]:
    try:
        yield
    except OpenWikipediaError as error:
        raise click.UsageError(str(error)) from error


def options_from(**chosen: Any) -> Options:
    with _as_wrong_arguments():
        return Options(**chosen)


def language_codes(names: Sequence[str], everything: Sequence[str], options: Options) -> list[str]:
    """The codes in `names`, each once, with `all` standing for `everything`."""
    from open_wikipedia.sources import check_offers

    codes = list(dict.fromkeys(code for name in names for code in (everything if name == "all" else [name])))
    if len(codes) > 1 and (options.dump or options.sample or options.api_url):
        raise click.UsageError("--dump, --sample and --api-url are for one language at a time.")
    with _as_wrong_arguments():
        for code in codes:
            check_offers(code, options)
    return codes
