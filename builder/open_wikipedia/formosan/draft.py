"""A text while it is cleaned. Removed characters are masked, so every place is one in the uncleaned text."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from open_wikipedia.formosan.sentences import REMOVED

CLOSING = ".,;!?)]）」』。，、；！？"
OPENING = "([（「『“"


class Change(NamedTuple):
    start: int
    end: int
    replacement: str = ""  # never longer than what it replaces
    doubtful: bool = False
    rule: str = ""


class Draft:
    """`is_restored` tells whether the user wants a stretch of the uncleaned text back."""

    def __init__(self, text: str, is_restored: Callable[[str], bool]) -> None:
        self.original = self.view = text
        self.changes: list[Change] = []  # in order; a change takes in those that lie inside it
        self._protected = bytearray(len(text))
        self._is_restored = is_restored

    def protect(self, start: int, end: int) -> None:
        self._protected[start:end] = b"\1" * (end - start)

    def is_protected(self, start: int, end: int) -> bool:
        return 1 in self._protected[start:end]

    def make(self, rule: str, changes: list[Change]) -> None:
        """Make one rule's changes, which come in order."""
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
            elif overlaps or self.is_protected(start, end):
                continue
            self.changes += earlier[done:first]
            self.changes += [] if restored else [Change(start, end, replacement, doubtful, rule)]
            done = last
        self.changes += earlier[done:]
        if changes:
            self.view = "".join(self._masked())

    def _masked(self) -> Iterator[str]:
        done = 0
        for change in self.changes:
            yield self.original[done : change.start] + change.replacement.ljust(change.end - change.start, REMOVED)
            done = change.end
        yield self.original[done:]

    def finished(self) -> list[Change]:
        """The changes, widened so that they leave no double space and no empty line, and join no words."""
        widened: list[Change] = []
        run: list[Change] = []  # removals with nothing but white space between them
        for change in self.changes:
            if run and (change.replacement or self.original[run[-1].end : change.start].strip()):
                widened += self._widened(run, widened[-1].end if widened else 0, change.start)
                run = []
            (widened if change.replacement else run).append(change)
        return widened + self._widened(run, widened[-1].end if widened else 0, len(self.original))

    def _widened(self, run: list[Change], lowest: int, highest: int) -> list[Change]:
        if not run:
            return []
        text = self.original
        start = lowest + len(text[lowest : run[0].start].rstrip())
        end = highest - len(text[run[-1].end : highest].lstrip())
        edges = [start, *(edge for change in run for edge in change[:2]), end]
        gaps = [text[low:high] for low, high in zip(edges[::2], edges[1::2], strict=True)]
        before, after = text[start - 1 : start] if start else "", text[end : end + 1]
        kept = max(gaps, key=lambda gap: (gap.count("\n"), len(gap)))
        if not before or not after or ("\n" not in kept and (before in OPENING or after in CLOSING)):
            kept = ""
        elif not kept and (before.isalnum() or before in CLOSING) and after.isalnum():
            kept = " " if text[start:end].isprintable() else ""
        ends = [*(change.end for change in run[:-1]), end]
        spans = zip(run, [start, *ends], ends, strict=False)
        changes = [change._replace(start=low, end=high) for change, low, high in spans]
        if kept and kept == gaps[-1]:
            changes[-1] = changes[-1]._replace(end=run[-1].end)
        elif kept and kept == gaps[0]:
            changes[0] = changes[0]._replace(start=run[0].start)
        else:
            changes[-1] = changes[-1]._replace(replacement=kept)
        return changes
