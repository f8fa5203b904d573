"""Carry out a draft's changes on a Document, so that its blocks, its links and its text still agree."""

import sys
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, starmap

from open_wikipedia.editions.plain_text import placed
from open_wikipedia.formosan.draft import Change
from open_wikipedia.markup.document import Block, Link

CLOSING = ".,;!?)]）」』”。，、；！？"
DEEPER_THAN_HEADINGS = 7
OPENING = "([（「『“"


class Shift:
    """Takes a place in a text to where it is after some changes."""

    def __init__(self, changes: list[Change]) -> None:
        self._starts, self._ends = [*(c.start for c in changes), sys.maxsize], [c.end for c in changes]
        self._moves = [0, *accumulate(len(c.replacement) - (c.end - c.start) for c in changes)]

    def __call__(self, place: int) -> int:
        passed = bisect_right(self._ends, place)
        return min(place, self._starts[passed]) + self._moves[passed]


def edit(text: str, blocks: list[Block], changes: list[Change]) -> tuple[list[Block], list[Change]]:
    """The blocks that are left, and the changes, widened so that they turn `text` into the text of those blocks."""
    edited: dict[int, Block] = {}
    made: list[Change] = []
    last, last_end, done = None, 0, 0
    for start, block, own in _by_block(text, blocks, changes):
        end = start + len(block.text)
        edited[id(block)] = new = _edited(block, own, start) if own else block
        if not new.text:
            own[0] = own[0]._replace(start=done)
        else:
            separator = "" if last is None else "\n" if last.is_item and block.is_item else "\n\n"
            if done > last_end and text[done:start] != separator:
                made[-1] = made[-1]._replace(end=start, replacement=separator)
            last, last_end = block, end
        made += own
        done = end
    return _with_the_same_headings_shown(blocks, edited), made


def _by_block(text: str, blocks: list[Block], changes: list[Change]) -> Iterator[tuple[int, Block, list[Change]]]:
    """Each block that is shown, with its start and its part of the changes."""
    taken = 0
    for start, block in placed(blocks):
        end, own = start + len(block.text), []
        while taken < len(changes) and (change := changes[taken]).start < end:
            if change.end > start:
                own.append(Change(max(change.start, start), min(change.end, end), *change[2:]))
            if change.end > end:
                break  # it goes on in the next block
            taken += 1
        yield start, block, own and _widened(text, own, start, end)


def _edited(block: Block, changes: list[Change], offset: int) -> Block:
    pieces: list[str] = []
    done = 0
    for change in changes:
        pieces += block.text[done : change.start - offset], change.replacement
        done = change.end - offset
    text = "".join(pieces) + block.text[done:]
    if not (text and (block.links or block.formulas)):
        return block._replace(text=text)
    shift = Shift(changes)

    def moved(start: int, end: int) -> tuple[int, int]:
        return shift(start + offset) - offset, shift(end + offset) - offset

    links = [Link(*moved(start, end), target) for start, end, target in block.links]
    formulas = [(start, end) for start, end in starmap(moved, block.formulas) if start < end]
    return block._replace(
        text=text, links=tuple(link for link in links if link.start < link.end), formulas=tuple(formulas)
    )


def _with_the_same_headings_shown(blocks: list[Block], edited: dict[int, Block]) -> list[Block]:
    """A heading over nothing stays hidden when the next one goes, and one that the user restored stays in sight."""
    left = []
    filled = 0  # a heading of a lower level than this has text under it
    for old in reversed(blocks):
        block, was_shown = edited.get(id(old), old), id(old) in edited
        is_shown = bool(block.text) and (not block.level or block.level < filled)
        if is_shown == was_shown or (was_shown and block.text):
            left.append(block if is_shown == was_shown else block._replace(kind=""))
            if block.text:
                filled = min(filled, left[-1].level) if left[-1].level else DEEPER_THAN_HEADINGS
    return left[::-1]


def _widened(text: str, changes: list[Change], lowest: int, highest: int) -> list[Change]:
    """One block's changes, so that they leave no double space and no empty line, and join no words."""
    widened: list[Change] = []
    runs = list(_runs(text, changes))
    for index, run in enumerate(runs):
        if run[0].replacement:
            widened += run
            continue
        low, high = (
            widened[-1].end if widened else lowest,
            runs[index + 1][0].start if index + 1 < len(runs) else highest,
        )
        start, end = low + len(text[low : run[0].start].rstrip()), high - len(text[run[-1].end : high].lstrip())
        widened += _closed_up(text, run, start, end, at_edge=start == lowest or end == highest)
    return widened


def _runs(text: str, changes: list[Change]) -> Iterator[list[Change]]:
    """Removals with nothing but white space between them. A replacement is on its own."""
    run: list[Change] = []
    for change in changes:
        if run and (change.replacement or run[-1].replacement or text[run[-1].end : change.start].strip()):
            yield run
            run = []
        run.append(change)
    if run:
        yield run


def _closed_up(text: str, run: list[Change], start: int, end: int, *, at_edge: bool) -> list[Change]:
    edges = [start, *(edge for change in run for edge in change[:2]), end]
    gaps = [text[low:high] for low, high in zip(edges[::2], edges[1::2], strict=True)]
    before, after = text[start - 1 : start], text[end : end + 1]
    kept = max(gaps, key=lambda gap: (gap.count("\n"), len(gap)))
    if at_edge or ("\n" not in kept and (before in OPENING or after in CLOSING)):
        kept = ""
    elif not kept and (before.isalnum() or before in CLOSING + "’'") and (after.isalnum() or after in "’'‘"):
        kept = " " if text[start:end].isprintable() else ""
    ends = [*(change.end for change in run[:-1]), end]
    changes = [Change(low, high, *change[2:]) for change, low, high in zip(run, [start, *ends], ends, strict=False)]
    if kept and kept == gaps[-1]:
        changes[-1] = changes[-1]._replace(end=run[-1].end)
    elif kept and kept == gaps[0]:
        changes[0] = changes[0]._replace(start=run[0].start)
    elif kept:
        changes[-1] = changes[-1]._replace(replacement=kept)
    return changes
