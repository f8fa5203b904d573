"""What an element's attributes say of it: whether it is text, a box, or hidden."""

import re
from functools import lru_cache

from open_wikipedia.markup.markers import GAP, REFERENCES, SHOWN

ATTRIBUTE = re.compile(r"""\b(class|style|role|id)\s*+=\s*+(?:"([^"]*+)|'([^']*+)|(\S++))""")
NOT_DISPLAYED = re.compile(r"display\s*:\s*none")
# The classes by which MediaWiki and the wikis mark what is not running text, for print, mobile views and previews.
SET_APART = {
    "class": frozenset(
        """ambox dablink gallery hatnote infobox mbox-small metadata mw-references-wrap navbox navigation-only
        navigation-not-searchable noprint reference references reflist rellink side-box sidebar sistersitebox
        thumb toc vertical-navbox""".split()
    ),
    "role": frozenset({"navigation", "note"}),
    "id": frozenset({"coordinates", "toc"}),
}
FOOTNOTE_LISTS = frozenset({"references", "reflist", "mw-references-wrap"})
ERROR_CLASSES = frozenset({"error", "scribunto-error"})


@lru_cache(4096)
def stand_in(attributes: str) -> str | None:
    """What replaces an element that has these attributes; None if it is part of the text."""
    for name, *values in ATTRIBUTE.findall(attributes.lower()):
        value = "".join(values)
        if name == "style":
            if NOT_DISPLAYED.search(value):
                return SHOWN
        elif not SET_APART[name].isdisjoint(words := value.split()):
            return SHOWN if FOOTNOTE_LISTS.isdisjoint(words) else REFERENCES
        elif name == "class" and not ERROR_CLASSES.isdisjoint(words):
            return GAP
    return None
