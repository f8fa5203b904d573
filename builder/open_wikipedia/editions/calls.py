"""The calls in a page's source, at any depth, as they are written."""

import re
from collections.abc import Callable
from typing import Any

from open_wikipedia.markup.extension_tags import EXTENSION_TAGS, strip_tags

Pair = dict[str, str]  # a `name` and a `value`

NAME = re.compile(r"\{\{\s*+(?P<name>[^{}|<\n]++)")
NO_WIKITEXT = r"<(?:!--(?s:.*?)(?:-->|\Z)|(?P<tag>nowiki|math)\b[^<>/]*+>(?s:.*?)(?:</(?P=tag)>|\Z))"
CALL = re.compile(f"{NO_WIKITEXT}|{NAME.pattern}")
BRACES = re.compile(rf"{NO_WIKITEXT}|\{{\{{|\}}\}}")
# What holds no bar that parts two parameters: comments and extension tags, then calls and links from the inside out.
TAG = re.compile(
    rf"<!--.*?(?:-->|\Z)|<({'|'.join(sorted(EXTENSION_TAGS))})\b[^<>]*+(?<!/)>.*?(?:</\1>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
INNERMOST = re.compile(r"\{\{[^{}]*+\}\}|\[\[(?:[^\[\]{]++|\[[^\[\]]*+\])*+\]\]")
DEEPEST = 20
STRAY_MARKUP = re.compile(r"[<\[{}&:\n]")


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


def parameters(call: str) -> list[Pair]:
    """mwparserfromhell parts them in a copy without other markup, since open tags and deep calls can stall it."""
    if "|" not in call:
        return []
    import mwparserfromhell  # only one column pays for the import

    bare = TAG.sub(blank, call[2:-2])
    for _ in range(DEEPEST):
        bare, count = INNERMOST.subn(blank, bare)
        if not count:
            break
    template: Any = mwparserfromhell.parse("{{" + STRAY_MARKUP.sub("x", bare) + "}}", skip_style_tags=True).nodes[0]
    pairs, end = [], len("{{") + len(str(getattr(template, "name", "")))
    for parameter in getattr(template, "params", ()):
        name, value = str(parameter.name), str(parameter.value)
        if parameter.showkey:
            name, end = strip_tags(call[end + 1 : end + 1 + len(name)]), end + 1 + len(name)
        pairs.append({"name": name.strip(), "value": call[end + 1 : (end := end + 1 + len(value))].strip()})
    return pairs


def blank(markup: re.Match[str]) -> str:
    return "x" * len(markup[0])
