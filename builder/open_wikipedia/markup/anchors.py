"""The anchor that MediaWiki gives a heading."""

import re

from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.wikis.titles import tidy

LONGEST_ANCHOR = 1024
HELD = re.compile("\x7f[^\x7f]*+\x7f")
INTERNAL_LINK = re.compile(r"\[\[:?(?:[^\[\]|]++\|)?([^\[\]]++)\]\]")
EXTERNAL_LINK = re.compile(r"\[(?i:(?:[a-z]++:)?//|mailto:|news:|tel:|urn:)[^ \[]++ ([^\[\]]++)\]")
TAG_OR_EMPHASIS = re.compile(r"<[^<>]*+>|''(?:'''|')?(?!')")
PERCENT_ESCAPE = re.compile(r"%(?=[0-9A-Fa-f]{2})")
SPACE = re.compile(r"[ \t\n\f\r]")
# What would be read as markup if the anchor stood in wikitext.
MARKUP = re.compile(r"""[&"'<>{}\[\]|＿]|I(?=SBN)|R(?=FC)|P(?=MID)|(?<=[a-z]):(?=//)|(?<=mailto):""")
REFERENCES = {"&": "&amp;", '"': "&quot;", "'": "&#039;", "<": "&lt;", ">": "&gt;", "＿": "&#xFF3F;"}


def anchor(heading: str) -> str:
    """The anchor for a heading's plain text."""
    return SPACE.sub("_", tidy(f"#{heading.strip(' _')}")[1 : LONGEST_ANCHOR + 1])


def anchor_encode(wikitext: str) -> str:
    """`{{anchorencode:}}`: the anchor for a heading's wikitext, safe to put into a link."""
    labels = EXTERNAL_LINK.sub(r"\1", INTERNAL_LINK.sub(r"\1", HELD.sub("", wikitext)))
    name = PERCENT_ESCAPE.sub("%25", anchor(decode_entities(TAG_OR_EMPHASIS.sub("", labels))))
    return MARKUP.sub(lambda mark: REFERENCES.get(mark[0]) or f"&#{ord(mark[0])};", name)
