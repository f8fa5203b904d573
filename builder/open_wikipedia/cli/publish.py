"""`open-wikipedia publish`"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from open_wikipedia.amounts import counted
from open_wikipedia.cli.dataset import only_option
from open_wikipedia.cli.terminal import size

if TYPE_CHECKING:
    from open_wikipedia.dataset.publish import Plan, Target


def _read_text(_context: click.Context, _option: click.Parameter, file: Path | None) -> str | None:
    try:
        return file.read_text("utf-8-sig") if file else None
    except UnicodeDecodeError:
        raise click.BadParameter(f"{file} is not in UTF-8. Save it as such.") from None


card_text_option = click.option(
    "--card-text",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    callback=_read_text,
    help="Your own Markdown for the card. It stays until another file replaces it.",
)


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("repo_id")
@only_option
@click.option("--remove", multiple=True, metavar="LANG", help="Take this language off the Hub. May be repeated.")
@click.option("--dry-run", is_flag=True, help="Compare with the Hub and make the same checks, but change nothing.")
@click.option("--private", is_flag=True, help="Create the repository as private.")
@click.option("--revision", default="main", show_default=True, help="The branch. It is created if it is missing.")
@click.option("--tag", metavar="NAME", help="Tag the result, such as 2027-01.")
@click.option("--allow-shrink", is_flag=True, help="Publish a language even if it has shrunk by more than a tenth.")
@click.option("--force", is_flag=True, help="Publish a language that is older than the Hub's, or lacks its templates.")
@card_text_option
@click.option("--replace-card", is_flag=True, help="Replace a card on the Hub that someone wrote or edited.")
def publish(folder: str, only: tuple[str, ...], remove: tuple[str, ...], dry_run: bool, **chosen: Any) -> None:
    """Publish a folder to the Hugging Face Hub.

    Each language changes in one commit. Other languages in the repository stay. Log in first with `hf auth login`.
    """
    from huggingface_hub import get_token

    from open_wikipedia.dataset.folder import Folder
    from open_wikipedia.dataset.hub import State
    from open_wikipedia.dataset.publish import Publisher, Target

    target, dataset = Target(**chosen), Folder(folder)
    hub = Publisher(dataset, target)
    manifests = hub.publishable(only)
    if not dry_run:
        plan = hub.prepare(manifests, remove)
        if target.card_text is not None:  # or the folder's earlier text would come back next month
            dataset.refresh(target.card_text)
        hub.carry_out(plan, click.echo)
        return
    if not get_token():
        click.echo("You are not logged in. The real run needs `hf auth login`, or HF_TOKEN.")
    if not (reachable := hub.repository.is_reachable()):
        click.echo("Could not compare with the Hub: it cannot be reached. This is what an empty one would get.")
    state = hub.repository.state() if reachable else State()
    if reachable and not state.commit:
        click.echo(f"{target.repo_id} does not exist yet, or your token cannot see it.")
    click.echo("\n".join(_foreseen(hub.plan(manifests, state, remove), target)))


def _foreseen(plan: "Plan", target: "Target") -> Iterator[str]:
    yield from plan.untouched()
    for change in plan.changes:
        yield f"{change.lang}: would be {change.verb}"
        yield from (f"  + {path} ({size(count)})" for path, count in change.sizes.items())
        yield from (f"  - {path}" for path in change.removed)
    if plan.card:
        yield f"{' and '.join(plan.card)} would be written."
    yield f"That takes {counted(len(plan.commits), 'commit')} to {target.repo_id}, on {target.revision}."
