"""How long steps report to whoever started them."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Advance = Callable[[int], None]
# Called with a step's label and its total of work. Gives the function that reports work done.
Progress = Callable[[str, int], AbstractContextManager[Advance]]

log = logging.getLogger("open_wikipedia")


@contextmanager
def no_progress(_label: str, _total: int) -> Iterator[Advance]:
    yield lambda _done: None
