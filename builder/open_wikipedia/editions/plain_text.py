"""Blocks written as plain text."""

from itertools import pairwise

from open_wikipedia.markup.document import HEADING_KINDS, ITEM_KINDS, Block, without_empty_sections

Heading = tuple[int, str, str]  # its level, its title, and its line as it stands in the edition's text


def _shown(blocks: list[Block]) -> list[Block]:
    return without_empty_sections([block for block in blocks if block.text])


def _separators(blocks: list[Block]) -> list[str]:
    """What stands before each block: a blank line, but for a list item that follows another."""
    items = [block.kind[:1] in ITEM_KINDS for block in blocks]
    return ["", *["\n" if first and second else "\n\n" for first, second in pairwise(items)]]


def write_text(blocks: list[Block]) -> tuple[str, list[Heading]]:
    shown = _shown(blocks)
    text = "".join([separator + block.text for separator, block in zip(_separators(shown), shown, strict=False)])
    return text, [(len(block.kind), block.text, block.text) for block in shown if block.kind in HEADING_KINDS]


def placed(blocks: list[Block]) -> list[tuple[int, Block]]:
    """The blocks that `write_text` writes, each with the offset at which it starts in that text."""
    shown, places, end = _shown(blocks), [], 0
    for separator, block in zip(_separators(shown), shown, strict=False):
        places.append((end + len(separator), block))
        end += len(separator) + len(block.text)
    return places
