"""Blocks written as plain text."""

from itertools import accumulate

from open_wikipedia.markup.document import ITEM_KINDS, Block, shown_blocks


def _pieces(shown: list[Block]) -> list[str]:
    """Each block's text, after what stands before it: a blank line, but for a list item that follows another."""
    pieces: list[str] = []
    before_item = "\n\n"
    for block in shown:
        if (kind := block.kind) and kind[0] in ITEM_KINDS:
            pieces.append(before_item)
            before_item = "\n"
        else:
            pieces.append(before_item := "\n\n")
        pieces.append(block.text)
    pieces[:1] = [""]
    return pieces


def write_text(blocks: list[Block]) -> str:
    return "".join(_pieces(shown_blocks(blocks)))


def placed(blocks: list[Block]) -> list[tuple[int, Block]]:
    """The blocks that `write_text` writes, each with the offset at which it starts in that text."""
    shown = shown_blocks(blocks)
    return list(zip(list(accumulate(map(len, _pieces(shown))))[::2], shown, strict=False))
