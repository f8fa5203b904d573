"""`open-wikipedia verify` and `open-wikipedia publish`"""

from typing import Any

import click

from open_wikipedia.cli.terminal import size


@click.command()
@click.argument("folder", metavar="DIR")
def verify(folder: str) -> None:
    """Check that a folder's shards, manifests and card agree."""
    from open_wikipedia.dataset.folder import folder_path
    from open_wikipedia.dataset.verify import verify as verify_folder

    for code, manifest in verify_folder(folder_path(folder)).items():
        click.echo(
            f"{code}: {manifest.rows:,} rows in {len(manifest.shards)} shard(s){', a sample' * manifest.is_sample}"
        )
    click.echo("Shards, manifests and card agree.")


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("repo_id")
@click.option("--dry-run", is_flag=True, help="List what would be published. Needs no token and no network.")
@click.option("--private", is_flag=True, help="Create the repository as private.")
@click.option("--revision", default="main", show_default=True, help="The branch. It is created if it is missing.")
@click.option("--tag", metavar="NAME", help="Tag the result, such as 2027-01.")
@click.option("--allow-shrink", is_flag=True, help="Publish a language even if it has shrunk by more than a tenth.")
@click.option("--replace-card", is_flag=True, help="Replace a card on the Hub that someone wrote or edited.")
def publish(folder: str, dry_run: bool, **chosen: Any) -> None:
    """Publish a folder to the Hugging Face Hub.

    Each language lands in one commit. Other languages in the repository stay. Log in first with `hf auth login`.
    """
    from open_wikipedia.dataset import publish as hub
    from open_wikipedia.dataset.folder import folder_path
    from open_wikipedia.dataset.seal import CARD, PLOT

    target, path = hub.Target(**chosen), folder_path(folder)
    if not dry_run:
        for code, committed in hub.publish(path, target):
            click.echo(f"{code}: {'published' if committed else 'unchanged'}")
        return
    manifests = hub.publishable(path, target)
    click.echo(f"Would publish to {target.repo_id}, on {target.revision}:")
    for code, manifest in manifests.items():
        click.echo(f"{code}: {manifest.rows:,} rows\n  {manifest.path}")
        for name, file in manifest.files.items():
            click.echo(f"  {name} ({size(file.bytes)})")
    click.echo(f"{CARD} and {PLOT}, written anew for all the repository's languages")
