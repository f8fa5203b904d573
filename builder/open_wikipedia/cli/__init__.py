"""The `open-wikipedia` command. The commands import the pipeline when they run, so that `--help` is quick."""

import click

from open_wikipedia import __version__
from open_wikipedia.cli.build import build
from open_wikipedia.cli.dataset import diff, migrate, remove, verify
from open_wikipedia.cli.formosan import formosan
from open_wikipedia.cli.publish import publish
from open_wikipedia.cli.show import show
from open_wikipedia.cli.terminal import Program


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__)
def main() -> None:
    """Wikipedia as clean text, in a Hugging Face dataset.

    Try it offline with: open-wikipedia build la --sample
    """


for command in (build, show, verify, diff, publish, remove, migrate, formosan):
    main.add_command(command)
