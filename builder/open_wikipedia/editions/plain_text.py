"""Blocks written as plain text."""

from itertools import accumulate

from open_wikipedia.markup.document import HEADING_KINDS, ITEM_KINDS, Block, without_empty_sections

Heading = tuple[int, str, str]  # its level, its title, and its line as it stands in the edition's text


def _shown(blocks: list[Block]) -> list[Block]:
    return without_empty_sections([block for block in blocks if block.text])


def _pieces(shown: list[Block]) -> list[str]:
    """Each block's text, after what stands before it: a blank line, but for a list item that follows another."""
    pieces: list[str] = []
    before_item = "\n\n"
    for block in shown:
        if block.kind[:1] in ITEM_KINDS:
            pieces += before_item, block.text
            before_item = "\n"
        else:
            pieces += (before_item := "\n\n"), block.text
    pieces[:1] = [""]
    return pieces


def write_text(blocks: list[Block]) -> tuple[str, list[Heading]]:
    shown = _shown(blocks)
    headings = [(len(block.kind), block.text, block.text) for block in shown if block.kind in HEADING_KINDS]
    return "".join(_pieces(shown)), headings


def placed(blocks: list[Block]) -> list[tuple[int, Block]]:
    """The blocks that `write_text` writes, each with the offset at which it starts in that text."""
    shown = _shown(blocks)
    return list(zip(list(accumulate(map(len, _pieces(shown))))[::2], shown, strict=False))
