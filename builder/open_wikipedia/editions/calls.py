"""The calls in a page's source, at any depth, as they are written."""

import re
from collections.abc import Iterator

NAME = re.compile(r"\{\{\s*+([^{}|<\n]++)")
BRACES = re.compile(r"<!--(?s:.*?)(?:-->|\Z)|<(nowiki|math)\b[^<>/]*+>(?s:.*?)(?:</\1>|\Z)|(\{\{)|(\}\})")


def called_names(wikitext: str) -> set[str]:
    """Each name as it is written, a parser function's with its first argument."""
    return set(NAME.findall(wikitext))


def written_calls(wikitext: str) -> Iterator[tuple[str, slice]]:
    """Each call's name and place. One that stands in another comes before it."""
    starts = []
    for mark in BRACES.finditer(wikitext):
        if mark[2]:
            starts.append(mark.start())
        elif mark[3] and starts and (name := NAME.match(wikitext, starts.pop())):
            yield name[1], slice(name.start(), mark.end())
