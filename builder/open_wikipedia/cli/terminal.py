"""What the user sees while a command runs, and when it fails."""

import io
import logging
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.progress import Advance, Progress, log

FAILURES = (OpenWikipediaError, OSError, sqlite3.OperationalError)  # these are no fault of the program's


def describe(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else f"{error.strerror}."
    return str(error)


class _Echo(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(record.getMessage(), err=True)


class Program(click.Group):
    def invoke(self, context: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="surrogateescape")
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # pyarrow imports NumPy, whose threads would only spin
        log.handlers, log.propagate = [_Echo()], False
        log.setLevel(logging.INFO)
        try:
            return super().invoke(context)
        except BrokenPipeError:
            raise
        except FAILURES as error:
            raise click.ClickException(describe(error)) from error
        except KeyboardInterrupt:
            click.echo("\nInterrupted. Run the same command again to go on.", err=True)
            context.exit(130)


def progress_for(code: str, *, bars: bool = True) -> Progress:
    """A bar for each step on a terminal, and a line elsewhere."""

    @contextmanager
    def step(label: str, total: int) -> Iterator[Advance]:
        if not bars:
            click.echo(f"{code}: {label}", err=True)
        with click.progressbar(
            length=max(total, 1), label=f"{code}: {label:11}", file=sys.stderr, hidden=not bars
        ) as bar:
            yield bar.update

    return step


def size(count: int) -> str:
    unit = min((len(str(count)) - 1) // 3, 3)
    return f"{count / 1000**unit:.1f} {'kMG'[unit - 1]}B" if unit else f"{count} B"
