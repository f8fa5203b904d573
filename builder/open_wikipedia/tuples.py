"""Named tuples that are made by the million."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

Record = TypeVar("Record", bound=tuple[Any, ...])


def maker(record: type[Record]) -> Callable[[Iterable[Any]], Record]:
    """Makes one from all its fields, twice as fast as its class or `_make` does."""
    return partial(tuple.__new__, record)
