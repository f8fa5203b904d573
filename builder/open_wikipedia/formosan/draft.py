"""A text while it is cleaned. Removed characters are masked, so every place is one in the uncleaned text."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from open_wikipedia.formosan.outline import Line
from open_wikipedia.formosan.sentences import REMOVED

NOT_BLANK = re.compile(r"[^\s\0]")
HOLES = re.compile(r"(?: *+\0++)++")


class Change(NamedTuple):
    start: int
    end: int
    replacement: str = ""  # never longer than what it replaces
    doubtful: bool = False
    rule: str = ""


class Draft:
    """`is_restored` tells whether the user wants a stretch of the uncleaned text back."""

    def __init__(self, text: str, lines: list[Line], is_restored: Callable[[str], bool]) -> None:
        self.original = self.view = text
        self.lines = lines
        self.doubts: list[tuple[int, int]] = []  # sentences that no rule dared to remove
        self.restored: list[Change] = []  # changes that the user has overruled
        self.changes: list[Change] = []  # in order; a change takes in those that lie inside it
        self._protected = bytearray(len(text))
        self._is_restored = is_restored

    def protect(self, start: int, end: int) -> None:
        self._protected[start:end] = b"\1" * (end - start)

    def is_protected(self, start: int, end: int) -> bool:
        return 1 in self._protected[start:end]

    def past_holes(self, end: int) -> int:
        """The end of a stretch, with what has been removed right after it on its line."""
        holes = HOLES.match(self.view, end)
        return holes.end() if holes else end

    def has_text(self, start: int, end: int) -> bool:
        return bool(NOT_BLANK.search(self.view, start, end))

    def make(self, rule: str, changes: list[Change]) -> None:
        """Make one rule's changes, which come in order."""
        if not changes:
            return
        earlier, self.changes, done = self.changes, [], 0
        for start, end, replacement, doubtful, _ in changes:
            first = bisect_left(earlier, start + 1, done, key=lambda change: change.end)
            last = bisect_left(earlier, end, first, key=lambda change: change.start)
            if first < last:
                start, end = min(start, earlier[first].start), max(end, earlier[last - 1].end)
            restored = self._is_restored(self.original[start:end])
            overlaps = bool(self.changes) and start < self.changes[-1].end
            if restored:
                self.protect(start, end)
                self.restored.append(Change(start, end, self.original[start:end], doubtful, rule))
            elif overlaps or self.is_protected(start, end):
                continue
            self.changes += earlier[done:first]
            self.changes += [] if restored else [Change(start, end, replacement, doubtful, rule)]
            done = last
        self.changes += earlier[done:]
        self.view = "".join(self._masked())

    def _masked(self) -> Iterator[str]:
        done = 0
        for change in self.changes:
            yield self.original[done : change.start] + change.replacement.ljust(change.end - change.start, REMOVED)
            done = change.end
        yield self.original[done:]
