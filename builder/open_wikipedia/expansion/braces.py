"""Match braces into calls and parameters. Like MediaWiki's preprocessor, it knows no other markup but links."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from open_wikipedia.markup.markers import POEM, POEM_END

Nodes: TypeAlias = "str | list[str | Call | Parameter]"
DEEPEST = 400  # braces nested deeper are text; MediaWiki expands 100 levels
PARAMETER = "{{{"  # what `split` gives as the name of one


class Part:
    """What follows a `|`. It has a `name` if it holds an `=`."""

    __slots__ = ("name", "value")

    def __init__(self, name: "Nodes | None", value: Nodes) -> None:
        self.name = name
        self.value = value

    def whole(self) -> Nodes:
        """As it was written, with its name."""
        if self.name is None:
            return self.value
        if isinstance(self.name, str) and isinstance(self.value, str):
            return f"{self.name}={self.value}"
        return [*_listed(self.name), "=", *_listed(self.value)]

    def nodes(self) -> "list[str | Call | Parameter]":
        return _listed(self.whole())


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


def _listed(nodes: Nodes) -> "list[str | Call | Parameter]":
    return [nodes] if isinstance(nodes, str) else nodes


def written(nodes: Nodes) -> str:
    """The wikitext that `nodes` were parsed from, but for what follows a parameter's default."""
    pieces = []
    waiting = _listed(nodes)[::-1]
    while waiting:
        if isinstance(node := waiting.pop(), str):
            pieces.append(node)
            continue
        count, parts = (2, node.parts) if isinstance(node, Call) else (3, [node.default] if node.default else [])
        inner = [inner for part in parts for inner in ("|", *part.nodes())]
        waiting += reversed(["{" * count, *_listed(node.name), *inner, "}" * count])
    return "".join(pieces)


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
            yield from part.nodes()


# Most calls and parameters hold no other markup, and are read as one token.
_FLAT = rf"(?:[^{{}}\[\n{POEM}]++|\n(?!=)|\[(?!\[)|\[\[[^\[\]{{}}|=]*+\]\])*+"
TOKEN = re.compile(
    rf"""  \| | = | \{{\{{ (?: {_FLAT}\}}\}} | \{{{_FLAT}\}}\}}\}} | \{{*+ ) | \}}+
         | \[\[ (?: [^\[\]{{}}]*+ \]\] )? | \]\] | -\{{(?!\{{) | {POEM} | {POEM_END}
         | \n=++[^\n=|{{}}\[]++=++  # the equals signs of a heading name no argument
    """,
    re.VERBOSE,
)
SHELTER_ENDS = {"[[": "]]", "-{": "}-", POEM: POEM_END}


def _flat(source: str, starts_line: bool) -> Call | Parameter:
    is_parameter = source[2] == "{"
    name, *written = (source[3:-3] if is_parameter else source[2:-2]).split("|")
    parts = [Part(*part.split("=", 1)) if "=" in part else Part(None, part) for part in written]
    return Parameter(name, parts[0] if parts else None) if is_parameter else Call(name, parts, starts_line)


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
            elif token[-1] == "{":
                stack.append(top := _Open(len(token), at > 0 and text[at - 1] == "\n"))
            else:
                top.nodes.append(_flat(token, at > 0 and text[at - 1] == "\n"))
                if not top.count:
                    return top.nodes, done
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
WHOLE_CALL = _whole_call_pattern(depth=4)


def parse(text: str) -> Nodes:
    nodes: list[str | Call | Parameter] = []
    done = 0
    while (start := text.find("{{", done)) >= 0:
        if done < start:
            nodes.append(text[done:start])
        parsed, done = _parse_braces(text, start)
        nodes += parsed
    return text if not done else [*nodes, text[done:]] if done < len(text) else nodes


def split(text: str) -> tuple[list[str], list[str], list[str]]:
    """The texts around a page's own calls, the calls' sources, and their names as far as they are written out."""
    texts, sources, names = [], [], []
    done = position = 0
    before = ""
    while (start := text.find("{", position)) >= 0:  # one character is found much faster than two
        if call := WHOLE_CALL.match(text, start):
            texts.append(before + text[done:start])
            sources.append(call[0])
            names.append(call[1])
            before, done = "", (position := call.end())
        elif text.startswith("{{", start):
            nodes, position = _parse_braces(text, start)
            between, done = [before, text[done:start]], position
            for node in nodes:
                if isinstance(node, str):
                    between.append(node)
                    continue
                texts.append("".join(between))
                sources.append(text[start:position] if len(nodes) == 1 else written([node]))
                names.append(_written_name(node))
                between = []
            before = "".join(between)
        else:
            position = start + 1
    return [*texts, before + text[done:]], sources, names


def _written_name(node: Call | Parameter) -> str:
    """It ends with a brace where the rest is computed."""
    if isinstance(node, Parameter):
        return PARAMETER
    return node.name if isinstance(node.name, str) else (head if isinstance(head := node.name[0], str) else "") + "{"
