"""The commands that look after a dataset folder: `verify`, `diff`, `remove` and `migrate`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from open_wikipedia.amounts import counted
from open_wikipedia.errors import OpenWikipediaError

if TYPE_CHECKING:
    from open_wikipedia.dataset.diff import Difference

only_option = click.option("--only", multiple=True, metavar="LANG", help="This language alone. May be repeated.")


@click.command()
@click.argument("folder", metavar="DIR")
def verify(folder: str) -> None:
    """Check that a folder's shards, manifests and card agree."""
    from open_wikipedia.dataset.storage import open_storage
    from open_wikipedia.dataset.verify import verify as verify_folder

    for code, manifest in verify_folder(open_storage(folder).path).items():
        notes = {
            "a sample": manifest.is_sample,
            f"partial: {manifest.partial}": manifest.partial,
            "from a source that lacks its templates": manifest.lacks_templates,
        }
        amount = f"{counted(manifest.rows, 'row')} in {counted(len(manifest.shards), 'shard')}"
        click.echo(", ".join([f"{code}: {amount}", *(note for note, applies in notes.items() if applies)]))
    click.echo("Shards, manifests and card agree.")


@click.command()
@click.argument("old")
@click.argument("new")
@only_option
@click.option("--top", type=click.IntRange(min=0), default=5, show_default=True, help="How many of each kind to name.")
def diff(old: str, new: str, only: tuple[str, ...], top: int) -> None:
    """Show what changed between two datasets.

    For each language: the articles added, removed and changed, and the templates that newly fail. OLD and NEW are
    folders or URLs, such as hf://datasets/owner/name.
    """
    from open_wikipedia.dataset.diff import difference
    from open_wikipedia.dataset.snapshot import snapshot

    earlier, later = snapshot(old), snapshot(new)
    before, after = earlier.manifests, later.manifests
    for code in only or sorted({*before, *after}):
        if code in before and code in after:
            found = difference(code, earlier, later, top)
            click.echo(f"{code}: " + "\n  ".join(_described(found, top)))
        elif manifest := before.get(code) or after.get(code):
            click.echo(f"{code}: only in {old if code in before else new}, with {counted(manifest.pages, 'article')}")
        else:
            raise OpenWikipediaError(f"Neither dataset holds {code!r}.")


def _described(found: "Difference", top: int) -> Iterator[str]:
    """Names are shown as Python's strings, so none of their characters can steer the terminal."""
    kinds = {"added": found.added, "removed": found.removed, "changed": found.changed}
    counts = ", ".join(f"{ranking.count:,} {kind}" for kind, ranking in kinds.items())
    yield counts if any(ranking.count for ranking in kinds.values()) else "no article changed"
    for kind, ranking in kinds.items():
        for _, title, before, after in ranking.largest:
            yield f"{kind} {title!r}: {after - before:+,} bytes" + f", from {before:,} to {after:,}" * (
                kind == "changed"
            )
    for shift, count in found.shifts.most_common(1):
        if count > 1:
            yield f"{count:,} of the changed articles changed by the same {shift:+,} bytes"
    for name, (before, after) in list(found.newly_failing.items())[:top]:
        yield f"newly failing {name!r}: {counted(after, 'call')}, {before:,} before"
    if (unnamed := len(found.newly_failing) - top) > 0:
        yield f"newly failing: {counted(unnamed, 'more template')}"


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("languages", nargs=-1, required=True, metavar="LANG...")
def remove(folder: str, languages: tuple[str, ...]) -> None:
    """Take languages out of a folder.

    To take one off the Hub too, use `publish --remove LANG`.
    """
    from open_wikipedia.dataset.folder import Folder

    dataset = Folder(folder)
    if missing := sorted(set(languages) - dataset.languages()):
        raise OpenWikipediaError(f"{dataset.path} does not hold {missing[0]!r}. Nothing was removed.")
    for code in dict.fromkeys(languages):
        dataset.remove(code)
        click.echo(f"{code}: removed")


@click.command()
@click.argument("folder", metavar="DIR")
def migrate(folder: str) -> None:
    """Bring a folder of an earlier release to today's format."""
    from open_wikipedia.dataset.folder import Folder
    from open_wikipedia.dataset.manifest import FORMAT_VERSION

    click.echo(f"{counted(len(Folder(folder).refresh()), 'language')} in format version {FORMAT_VERSION}.")
