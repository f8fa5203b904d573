"""What the user sees while a command runs, and when it fails."""

import io
import logging
import os
import re
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from open_wikipedia.amounts import counted
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.progress import BYTES, Advance, Progress, log

FAILURES = (OpenWikipediaError, OSError, sqlite3.OperationalError)  # these are no fault of the program's
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
SECONDS_A_LINE = 30


def harmless(text: str) -> str:
    """Text from a wiki, with the characters spelled out that a terminal would obey."""
    return CONTROL_CHARACTER.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def describe(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else f"{error.strerror}."
    return harmless(str(error))


class _Echo(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(harmless(record.getMessage()), err=True)


class Program(click.Group):
    def invoke(self, context: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="surrogateescape")
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # pyarrow imports NumPy, whose threads would only spin
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own maps huge pages, for a few buffers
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


class _Meter:
    """How far a step is, and how fast it goes."""

    def __init__(self, label: str, total: int, unit: str) -> None:
        self._label, self._total, self._unit = label, total, unit
        self._start = self._reported = time.monotonic()
        self.done = 0

    def reading(self, _item: object = None) -> str:
        rate = int(self.done / max(time.monotonic() - self._start, 0.001))
        amounts = [size(n) if self._unit == BYTES else counted(n, self._unit) for n in (self.done, self._total, rate)]
        return "{} of {}, {}/s".format(*amounts)

    def report(self, *, after: float = 0) -> None:
        if time.monotonic() - self._reported >= after:
            self._reported = time.monotonic()
            click.echo(f"{self._label} {self.reading()}", err=True)


def progress_for(code: str, *, bars: bool = True) -> Progress:
    """A bar for each step on a terminal. Elsewhere, a line now and then, and one at the step's end."""

    @contextmanager
    def step(label: str, total: int, unit: str = BYTES) -> Iterator[Advance]:
        label, has_bar = f"{code}: {label:11}", bars and sys.stderr.isatty()
        meter = _Meter(label, total, unit)
        with click.progressbar(
            length=max(total, 1),
            label=label,
            file=sys.stderr,
            hidden=not has_bar,
            width=0,
            item_show_func=meter.reading,
        ) as bar:

            def advance(amount: int) -> None:
                meter.done += amount
                bar.update(amount)
                if not has_bar:
                    meter.report(after=SECONDS_A_LINE)

            yield advance
        if not has_bar:
            meter.report()

    return step


def size(count: int) -> str:
    unit = min((len(str(count)) - 1) // 3, 3)
    return f"{count / 1000**unit:.1f} {'kMG'[unit - 1]}B" if unit else f"{count} B"
