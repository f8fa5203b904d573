"""Tell a template's notice from the article's text, by what it looks like and by whose words it holds."""

import re

from open_wikipedia.editions.plain_text import visible_blocks
from open_wikipedia.markup.blocks import HEADING_KINDS, LIST_MARKS, Block
from open_wikipedia.markup.markers import BOLD, ITALIC

WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")
STARTS_A_BLOCK = re.compile(
    r"(?:[ \x01]|<br[^<>]*+>)*+(?:[\n\x03]|<(?:div|center|p|hr|table)\b)|<br\s[^<>]*clear", re.IGNORECASE
)
BOX = re.compile(
    r"""<(?:center|small)\b | <(?:div|p)\s[^<>]{0,500}?(?:float|border|background|font-size|font-style|align|position)
      | (?:^|\n)----""",
    re.IGNORECASE | re.VERBOSE,
)
FLOATED = re.compile(r"<div\s[^<>]{0,500}?(?:float\s*:\s*(?:right|left)|position\s*:\s*absolute)", re.IGNORECASE)
QUOTATION = re.compile(r"<blockquote|\x05|class\s*=[^<>\n]{0,100}?(?:quot|cita[tz]|zitat|poem)", re.IGNORECASE)
LONGEST_LABEL = 60  # bytes


class Appearance:
    """What a template's output shows. `blocks` is that output, parsed with marks."""

    def __init__(self, output: str, blocks: list[Block]) -> None:
        shown = visible_blocks([block for block in blocks if block[0] not in HEADING_KINDS])
        self._blocks = [(kind, text) for kind, text in shown if WORD.search(text)]
        self._output = output
        self._italic = all(map(_is_italic, (text for _, text in self._blocks)))
        self.text = " ".join(text for _, text in self._blocks)
        self.has_heading = any(kind in HEADING_KINDS for kind, _ in blocks)
        self.is_dressed = bool(self._blocks) and (self._italic or bool(BOX.search(output)))

    def is_notice(self, arguments: str) -> bool:
        """Whether the output, standing apart from the text around it, speaks for the wiki and not for the article."""
        given = set(WORD.findall(arguments.lower()))
        words = WORD.findall(self.text.lower())
        own = sum(len(word) for word in words if word not in given)
        passed = sum(map(len, words)) - own
        if not own or (passed > own and QUOTATION.search(self._output)):
            return False
        if not passed:
            is_list = all(kind and kind[0] in LIST_MARKS[:2] for kind, _ in self._blocks)
            return self.is_dressed or not (is_list or len(self.text.encode()) < LONGEST_LABEL)
        # A hatnote is a stock phrase in italics around titles, and a side box has labels around its values.
        if (self._italic or FLOATED.search(self._output)) and passed < 12 * own:
            return True
        return self.is_dressed and passed < own


def _is_italic(text: str) -> bool:
    stretches = text.replace(BOLD, "").split(ITALIC)
    return sum(map(len, stretches[1::2])) > 3 * sum(map(len, stretches[::2]))
