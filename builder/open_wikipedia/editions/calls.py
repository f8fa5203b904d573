"""The calls in a page's source, at any depth, as they are written."""

import re
from collections.abc import Callable

NAME = re.compile(r"\{\{\s*+(?P<name>[^{}|<\n]++)")
NO_WIKITEXT = r"<(?:!--(?s:.*?)(?:-->|\Z)|(?P<tag>nowiki|math)\b[^<>/]*+>(?s:.*?)(?:</(?P=tag)>|\Z))"
CALL = re.compile(f"{NO_WIKITEXT}|{NAME.pattern}")
BRACES = re.compile(rf"{NO_WIKITEXT}|\{{\{{|\}}\}}")


def called_names(wikitext: str) -> set[str]:
    """Each name as it is written, a parser function's with its first argument."""
    return set(NAME.findall(wikitext))


def written_calls(wikitext: str, is_wanted: Callable[[str], object]) -> list[tuple[str, int]]:
    """The name and the start of each call whose name is wanted. Comments and the like hold none."""
    return [
        (found["name"], found.start())
        for found in CALL.finditer(wikitext)
        if found["name"] and is_wanted(found["name"])
    ]


def call_at(wikitext: str, start: int) -> str:
    """The call that starts there; nothing if it is never closed."""
    depth = 0
    for mark in BRACES.finditer(wikitext, start):
        depth += (mark[0] == "{{") - (mark[0] == "}}")
        if not depth:
            return wikitext[start : mark.end()]
    return ""
