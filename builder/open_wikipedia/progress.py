"""How long steps report to whoever started them."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

BYTES = "byte"
Advance = Callable[[int], None]

log = logging.getLogger("open_wikipedia")


class Progress(Protocol):
    def __call__(self, label: str, total: int, unit: str = BYTES) -> AbstractContextManager[Advance]:
        """Start a step. Gives the function that reports work done."""


@contextmanager
def no_progress(label: str, total: int, unit: str = BYTES) -> Iterator[Advance]:
    yield lambda _done: None
