"""Lines into blocks: paragraphs, headings, list items and preformatted text."""

import re
from collections.abc import Iterator
from typing import TypeVar

from open_wikipedia.markup.links import URL
from open_wikipedia.markup.markers import BREAK, GAP, KIND, LINE, POEM, POEM_END, SHOWN

# A block's kind: "" for a paragraph, "==" for a heading, a list item's prefix such as "*#", "code" and its
# language, "formula", or an edge such as "@blockquote" or "@/table", which has no text and only opens or closes others.
Block = tuple[str, str]
Heading = tuple[int, str, str]  # its level, its title, and its line as it stands in the edition's text
AnyBlock = TypeVar("AnyBlock", Block, tuple[str, str, int])

LIST_MARKS = "*#:;"
ITEM_KINDS = frozenset(LIST_MARKS)  # what a list item's kind starts with
LINE_MARKS = frozenset(LIST_MARKS + " =-")
JOINERS = {"": " ", "code": LINE}  # the kinds that run on over several lines
HEADING_KINDS = frozenset("=" * level for level in range(1, 7))
HEADING = re.compile(r"(={1,6})(.+)\1")
AFTER_HEADING = " \t" + GAP + BREAK + SHOWN
TERM_LINE = re.compile(r"\n([*#:;]++)(?<=;)([^\n]*+)")
COLON_OR_SHELTER = re.compile(rf"\[\[|\]\]|<[^<>]*+>|''+|\[{URL}[^\[\]]*+\]|\b{URL}|&#?\w++;|:")
POEM_TEXT = re.compile(f"{POEM}([^{POEM}{POEM_END}]*+){POEM_END}")
POEM_INDENT = re.compile(r"^:+", re.MULTILINE)


def break_poems(text: str) -> str:
    """Keep a poem's lines apart. They stay lines of wikitext, for bold and italics end with their line."""

    def verses(poem: re.Match[str]) -> str:
        lines = POEM_INDENT.sub("", poem[1].strip("\n")).split("\n")
        return BREAK + f"{LINE}\n{SHOWN}".join(lines) + BREAK

    return POEM_TEXT.sub(verses, text).replace(POEM, "").replace(POEM_END, "")


def split_definitions(text: str) -> str:
    """Put the two halves of `; term : definition` on lines of their own."""
    return TERM_LINE.sub(_split_definition, text) if ";" in text else text


def _split_definition(line: re.Match[str]) -> str:
    prefix, content = line.groups()
    depth, styled = 0, False
    for token in COLON_OR_SHELTER.finditer(content):
        if token[0] == ":" and depth <= 0 and not styled:
            return f"\n{prefix}{content[: token.start()]}\n{prefix[:-1]}:{SHOWN}{content[token.end() :]}"
        if token[0].startswith(("]]", "</")):
            depth -= 1
        elif token[0].startswith(("[[", "<")) and not token[0].startswith("<br") and not token[0].endswith("/>"):
            depth += 1
        styled ^= token[0].startswith("''")
    return line[0]


def to_blocks(text: str) -> list[Block]:
    """`text` ends with a newline."""
    blocks: list[Block] = []
    kind = content = ""
    has_kinds = KIND in text
    quoted = False  # inside a quotation, an indented line is no code
    for line in text.split("\n"):
        if not line or (first := line[0]) not in LINE_MARKS:
            line_kind = ""
        elif first in LIST_MARKS:
            item = line.lstrip(LIST_MARKS)
            line_kind, line = line[: len(line) - len(item)], item
        elif first == "=":
            heading = HEADING.fullmatch(line.rstrip(AFTER_HEADING))
            line_kind, line = heading.groups() if heading else ("", line)
        else:
            line_kind, line = _classify(line, continues_code=kind == "code", quoted=quoted)
        if has_kinds and (tag := line.rfind("blockquote" + KIND)) > 0:
            quoted = line[tag - 1] == "@"
        if content:
            if line and line_kind == kind and kind in JOINERS:
                content += JOINERS[kind] + line
                continue
            if BREAK in content or (has_kinds and KIND in content):
                blocks += _broken(kind, content)
            else:
                blocks.append((kind, content))
        kind, content = line_kind, line
    return blocks


def _classify(line: str, *, continues_code: bool, quoted: bool) -> Block:
    if line[0] == "-":
        return "", BREAK + line.lstrip("-") if line.startswith("----") else line
    if quoted or BREAK in line or not (continues_code or line.strip()):
        return "", line.strip()
    return "code", line[1:] or SHOWN


def _broken(kind: str, text: str) -> Iterator[Block]:
    for piece in text.split(BREAK):
        if piece.startswith(KIND):
            own_kind, _, content = piece[1:].partition(KIND)
            yield own_kind, content.replace(KIND, "")
        elif piece:
            yield kind, piece.replace(KIND, "")


def without_empty_sections(blocks: list[AnyBlock]) -> list[AnyBlock]:
    kept: list[AnyBlock] = []
    waiting: list[AnyBlock] = []
    for block in blocks:
        if block[0] in HEADING_KINDS:
            while waiting and len(waiting[-1][0]) >= len(block[0]):
                waiting.pop()
            waiting.append(block)
        else:
            if waiting:
                kept += waiting
                waiting = []
            kept.append(block)
    return kept
