"""Match braces into calls and parameters. Like MediaWiki's preprocessor, it knows no other markup but links."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from open_wikipedia.markup.markers import POEM, POEM_END

Nodes: TypeAlias = "str | list[str | Call | Parameter]"
DEEPEST = 400  # braces nested deeper are text; MediaWiki expands 100 levels


class Part:
    """What follows a `|`. It has a `name` if it holds an `=`."""

    __slots__ = ("name", "value")

    def __init__(self, name: "Nodes | None", value: Nodes) -> None:
        self.name = name
        self.value = value


class Call:
    """`{{name|part|...}}`"""

    __slots__ = ("name", "parts", "starts_line")

    def __init__(self, name: Nodes, parts: list[Part], starts_line: bool) -> None:
        self.name = name
        self.parts = parts
        self.starts_line = starts_line


class Parameter:
    """`{{{name|default}}}`"""

    __slots__ = ("default", "name")

    def __init__(self, name: Nodes, default: Part | None) -> None:
        self.name = name
        self.default = default


class _Open:
    """A run of opening braces, and what has been read since."""

    __slots__ = ("count", "name", "nodes", "parts", "shelters", "starts_line")

    def __init__(self, count: int, starts_line: bool) -> None:
        self.count = count
        self.starts_line = starts_line
        self.parts: list[Part] = []
        self.name: Nodes | None = None
        self.nodes: list[str | Call | Parameter] = []
        self.shelters: list[str] = []  # open links and the like, inside which `|`, `=` and `}}` are text

    def take_nodes(self) -> Nodes:
        nodes, self.nodes = self.nodes, []
        return nodes[0] if len(nodes) == 1 and isinstance(nodes[0], str) else nodes or ""

    def end_part(self) -> None:
        self.parts.append(Part(self.name, self.take_nodes()))
        self.name = None

    def close(self, braces: int) -> Call | Parameter:
        self.end_part()
        (first, *parts), self.parts = self.parts, []
        self.count -= braces
        if braces == 3:
            return Parameter(first.value, parts[0] if parts else None)
        return Call(first.value, parts, self.starts_line and not self.count)

    def as_text(self) -> Iterator[str | Call | Parameter]:
        self.end_part()
        for index, part in enumerate(self.parts):
            yield "|" if index else "{" * self.count
            for nodes in (part.value,) if part.name is None else (part.name, "=", part.value):
                yield from [nodes] if isinstance(nodes, str) else nodes


TOKEN = re.compile(
    rf"""  \| | = | \{{\{{+ | \}}+
         | \[\[ (?: [^\[\]{{}}]*+ \]\] )? | \]\] | -\{{(?!\{{) | {POEM} | {POEM_END}
         | \n=++[^\n=|{{}}\[]++=++  # the equals signs of a heading name no argument
    """,
    re.VERBOSE,
)
SHELTER_ENDS = {"[[": "]]", "-{": "}-", POEM: POEM_END}


def _parse_braces(text: str, start: int) -> tuple[list[str | Call | Parameter], int]:
    """Read from the `{{` at `start` until it is closed or the text ends."""
    stack = [top := _Open(0, False)]
    done = start
    for match in TOKEN.finditer(text, start):
        token, at = match[0], match.start()
        first = token[0]
        if first == "}":
            spare = len(token)
            while spare >= 2 and top.count and not top.shelters:
                if done < at:
                    top.nodes.append(text[done:at])
                braces = min(spare, top.count, 3)
                node = top.close(braces)
                spare, done = spare - braces, at + braces
                at = done
                if top.count < 2:
                    leftover = "{" * stack.pop().count
                    top = stack[-1]
                    if leftover:
                        top.nodes.append(leftover)
                top.nodes.append(node)
            if not top.count:
                return top.nodes, done
            if spare and top.shelters and top.shelters[-1] == "}-" and text.startswith("-", match.end()):
                top.shelters.pop()
        elif first in "{|=":
            if first == "{" and len(stack) > DEEPEST:
                continue
            if first != "{" and (top.shelters or (first == "=" and (top.name is not None or not top.parts))):
                continue
            if done < at:
                top.nodes.append(text[done:at])
            done = match.end()
            if first == "|":
                top.end_part()
            elif first == "=":
                top.name = top.take_nodes()
            else:
                stack.append(top := _Open(len(token), at > 0 and text[at - 1] == "\n"))
        elif token in SHELTER_ENDS:
            if token != "-{" or text.find("}-", at, at + 2000) > 0:
                top.shelters.append(SHELTER_ENDS[token])
        elif top.shelters and token == top.shelters[-1]:
            top.shelters.pop()
    top.nodes.append(text[done:])
    return [node for unclosed in stack[1:] for node in unclosed.as_text()], len(text)


def _whole_call_pattern(depth: int) -> re.Pattern[str]:
    stretch, harmless = r"[^{}\[]*+", r"\[\[[^{}\[\]]*+\]\]|\[(?!\[)|\{(?!\{)|\}(?!\})"
    body = rf"{stretch}(?:(?:{harmless}){stretch})*+"
    for _ in range(depth):
        body = rf"{stretch}(?:(?:{harmless}|\{{\{{(?!\{{){body}\}}\}}){stretch})*+"
    return re.compile(rf"\{{\{{([^{{}}\[|]*+)(?:\}}\}}|\|{stretch}\}}\}}|\|{body}\}}\}})")


# Finds a well-formed call's name and end in one step, so that a call which is not rendered is never parsed.
WHOLE_CALL = _whole_call_pattern(depth=3)


def split(text: str, *, lazily: bool = False) -> "list[str | Call | Parameter | re.Match[str]]":
    """The text and the braces in it. `lazily` leaves most calls as matches of WHOLE_CALL, for `parse_match`."""
    nodes: list[str | Call | Parameter | re.Match[str]] = []
    done = position = 0
    while (start := text.find("{", position)) >= 0:  # one character is found much faster than two
        call = WHOLE_CALL.match(text, start) if lazily else None
        if not call and not text.startswith("{{", start):
            position = start + 1
            continue
        if done < start:
            nodes.append(text[done:start])
        if call:
            nodes.append(call)
            done = position = call.end()
        else:
            parsed, position = _parse_braces(text, start)
            nodes += parsed
            done = position
    if done < len(text):
        nodes.append(text[done:])
    return nodes


def parse(text: str) -> Nodes:
    return [node for node in split(text) if not isinstance(node, re.Match)] if "{{" in text else text


def parse_match(call: re.Match[str]) -> Nodes:
    nodes = _parse_braces(call[0], 0)[0]
    if isinstance(nodes[0], Call):
        nodes[0].starts_line = call.string[call.start() - 1] == "\n"
    return nodes
