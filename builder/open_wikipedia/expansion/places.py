"""Where a call stands, and so what takes the place of one that shows no text.

Such calls are all replaced by the same rule. That is what lets a shortcut skip one without knowing its very output.
"""

import re
from enum import IntEnum, auto

from open_wikipedia.expansion.appearance import Shows
from open_wikipedia.markup.markers import BREAK, GAP, SHOWN

BLANK = " \t" + SHOWN
LOOK_AHEAD = 40  # characters
BLOCK_MARKS = ("*", "#", ":", ";", "=", "|", "!", "{|")
REST_OF_LINE = re.compile(
    r"[ \t\x01]*+(?: \n(?P<ends_block> [ \t]*+\n | [*\#:;=] | \{\| )? | \Z | (?P<link> \[\[[^\[\]:]{1,30}: ) )",
    re.VERBOSE,
)


class Place(IntEnum):  # which hashes faster than an Enum
    IN_LINE = auto()
    IN_MARKUP = auto()  # in a link or a tag, or before the mark that a line starts with
    IN_PARAGRAPH = auto()  # on a line of its own, between two lines that could be one paragraph
    BETWEEN_BLOCKS = auto()


IN_LINE, IN_MARKUP, IN_PARAGRAPH, BETWEEN_BLOCKS = Place  # which are found faster than an Enum's attributes
ALONE = (IN_PARAGRAPH, BETWEEN_BLOCKS)


def place_between(before: str, after: str) -> Place:
    """`after` is the next of the page's own text, past any calls."""
    if before[-1] not in "\n \t\x01" or not (before := before.rstrip(BLANK)).endswith("\n"):
        is_inside = before.rfind("[") > before.rfind("]") or ("<" in before and before.rfind("<") > before.rfind(">"))
        return IN_MARKUP if is_inside else IN_LINE
    if not (rest := REST_OF_LINE.match(after)):
        return IN_MARKUP if after.startswith(BLOCK_MARKS) else IN_LINE
    if rest["ends_block"] or before.endswith("\n\n"):
        return BETWEEN_BLOCKS
    _, is_whole, line = before[:-1].rpartition("\n")
    ends_block = not line.strip(BLANK + GAP) or line.endswith(BREAK) or (is_whole and line.startswith(BLOCK_MARKS))
    return BETWEEN_BLOCKS if ends_block else IN_PARAGRAPH


def following_texts(texts: list[str]) -> list[str]:
    """For each call between `texts`, the first text after it that is more than white space."""
    following = texts[1:]
    for index in range(len(following) - 2, -1, -1):
        if len(text := following[index]) < 4 and not text.strip(BLANK):
            following[index] = text[:1] + following[index + 1][:LOOK_AHEAD]
    return following


def stand_in(shows: Shows, place: Place) -> str:
    if place is BETWEEN_BLOCKS:
        return BREAK + "\n"
    if shows is Shows.BOX:
        return BREAK
    return "" if place is IN_MARKUP or (place is IN_PARAGRAPH and shows is Shows.NOTHING) else SHOWN
