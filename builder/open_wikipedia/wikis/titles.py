"""Titles: their parts, what they may hold, and how they stand in an address."""

import re
from typing import NamedTuple
from urllib.parse import quote

MEDIA, SPECIAL, ARTICLE, TALK, USER, PROJECT, FILE, MESSAGES, TEMPLATE, CATEGORY = -2, -1, 0, 1, 2, 4, 6, 8, 10, 14
MODULE = 828
LONGEST_TITLE, LONGEST_SPECIAL_TITLE = 255, 512  # bytes
TITLE_SPACE = re.compile(r"[ _\xa0\u1680\u180e\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
DIRECTION_MARK = re.compile(r"[\u200e\u200f\u202a-\u202e]")
NOT_IN_TITLE = re.compile(
    r"""[<>\[\]|{}\x00-\x1f\x7f\ufffd\ud800-\udfff]
    | %[0-9A-Fa-f]{2} | &[A-Za-z0-9\x80-\U0010ffff]++;  # these would be decoded once more
    | (?<![^/]) \.\.? (?![^/])                          # a step of a relative path
    | ~~~ | ^:""",
    re.VERBOSE,
)
# Most titles are done when their first letter is a capital.
NEEDS_CARE = re.compile(r"[<>\[\]|{}%&~:#_/\ufffd]")
ESCAPED_BYTES = [quote(bytes([byte]).replace(b" ", b"_"), safe=";@$!*(),/~:") for byte in range(256)]


class Title(NamedTuple):
    """A page of this wiki."""

    namespace: int
    name: str  # without the namespace


class Target(NamedTuple):
    """What a link can lead to: also a section, or a page of another wiki. Then the name may be empty."""

    interwiki: str
    namespace: int
    name: str
    fragment: str


def tidy(text: str) -> str:
    """`text` with single spaces, and without direction marks."""
    if not text.isprintable() or "_" in text or "  " in text:  # of the spaces, only the ordinary one is printable
        text = TITLE_SPACE.sub(" ", DIRECTION_MARK.sub("", text))
    return text.strip(" ")


def is_legal(namespace: int, name: str) -> bool:
    longest = LONGEST_SPECIAL_TITLE if namespace == SPECIAL else LONGEST_TITLE
    return len(name) <= longest and not NOT_IN_TITLE.search(name) and len(name.encode()) <= longest


def url_escape(title: str) -> str:
    return title.encode("utf-8", "replace").decode("latin-1").translate(ESCAPED_BYTES)
