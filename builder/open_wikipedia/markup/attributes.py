"""What an element's attributes say of it: whether it is text, a box, or hidden."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from open_wikipedia.markup.markers import GAP, REFERENCES, SHOWN

ATTRIBUTE = re.compile(r"""\b(class|style|role|id)\s*+=\s*+(?:"([^"]*+)|'([^']*+)|(\S++))""")
NOT_DISPLAYED = re.compile(r"display\s*:\s*none|(?<!-)visibility\s*:\s*hidden")
FOOTNOTE_LISTS = frozenset({"references", "reflist", "mw-references-wrap"})
ERROR_CLASSES = frozenset({"error", "scribunto-error"})


@cache
def _set_apart() -> dict[str, frozenset[str]]:
    """The classes, roles and ids by which MediaWiki and the wikis mark what is not running text."""
    listed = tomllib.loads(Path(__file__).with_name("set_apart.toml").read_text("utf-8"))
    return {name: frozenset(" ".join(groups.values()).split()) for name, groups in listed.items()}


@lru_cache(4096)
def stand_in(attributes: str) -> str | None:
    """What replaces an element that has these attributes; None if it is part of the text."""
    for name, *values in ATTRIBUTE.findall(attributes.lower()):
        value = "".join(values)
        if name == "style":
            if NOT_DISPLAYED.search(value):
                return SHOWN
        elif not _set_apart()[name].isdisjoint(words := value.split()):
            return SHOWN if FOOTNOTE_LISTS.isdisjoint(words) else REFERENCES
        elif name == "class" and not ERROR_CLASSES.isdisjoint(words):
            return GAP
    return None
