"""Lines into blocks: paragraphs, headings, list items and preformatted text."""

import re
from typing import NamedTuple, TypeVar

from open_wikipedia.wikitext.links import URL
from open_wikipedia.wikitext.markers import BREAK, GAP, KIND, LINE, POEM, POEM_END, SHOWN

# A block's kind: "" for a paragraph, "==" for a heading, a list item's prefix such as "*#", "code" and its
# language, "formula", or an edge such as "@blockquote" or "@/table", which has no text and only opens or closes others.
Block = tuple[str, str]
AnyBlock = TypeVar("AnyBlock", Block, tuple[str, str, int])

LIST_MARKS = "*#:;"
LINE_MARKS = frozenset(LIST_MARKS + " =-")
TERM_LINE = re.compile(r"\n([*#:;]*+)(?<=;)([^\n]*+)")
COLON_OR_SHELTER = re.compile(rf"\[\[|\]\]|<[^<>]*+>|''+|\[{URL}[^\[\]]*+\]|\b{URL}|&#?\w++;|:")
POEM_TEXT = re.compile(f"{POEM}([^{POEM}{POEM_END}]*+){POEM_END}")
POEM_INDENT = re.compile(r"^:+", re.MULTILINE)


class Heading(NamedTuple):
    level: int
    title: str
    line: str  # as it stands in the edition's text


def break_poems(text: str) -> str:
    """Keep a poem's lines apart. They stay lines of wikitext, for bold and italics end with their line."""

    def verses(poem: re.Match[str]) -> str:
        lines = POEM_INDENT.sub("", poem[1].strip("\n")).split("\n")
        return BREAK + f"{LINE}\n{SHOWN}".join(lines) + BREAK

    return POEM_TEXT.sub(verses, text).replace(POEM, "").replace(POEM_END, "")


def split_definitions(text: str) -> str:
    """Put the two halves of `; term : definition` on lines of their own."""
    return TERM_LINE.sub(_split_definition, text)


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
    blocks: list[Block] = []
    lines: list[str] = []
    kind = ""
    quoted = False  # inside a quotation, an indented line is no code
    for line in text.split("\n"):
        if line and line[0] not in LINE_MARKS:
            line_kind = ""
        else:
            line_kind, line = _classify(line, continues_code=kind == "code", quoted=quoted)
        if line_kind != kind or not line or kind not in ("", "code"):
            if lines:
                _add(blocks, kind, (LINE if kind else " ").join(lines))
            kind, lines = line_kind, []
        if line:
            lines.append(line)
            if KIND in line and (tag := line.rfind("blockquote" + KIND)) > 0:
                quoted = line[tag - 1] == "@"
    _add(blocks, kind, (LINE if kind else " ").join(lines))
    return blocks


def _classify(line: str, *, continues_code: bool, quoted: bool) -> Block:
    first = line[:1]
    if first == " ":
        if quoted or BREAK in line or not (continues_code or line.strip()):
            return "", line.strip()
        return "code", line[1:] or SHOWN
    if first == "=":
        heading = line.rstrip(" \t" + GAP + BREAK + SHOWN)
        level = min(len(heading) - len(heading.lstrip("=")), len(heading) - len(heading.rstrip("=")), 6)
        level = min(level, (len(heading) - 1) // 2)
        return "=" * level, heading[level:-level] if level else line
    if first == "-":
        return "", BREAK + line.lstrip("-") if line.startswith("----") else line
    content = line.lstrip(LIST_MARKS)
    return line[: len(line) - len(content)], content


def _add(blocks: list[Block], kind: str, text: str) -> None:
    if BREAK not in text:
        blocks.append((kind, text))
        return
    for piece in text.split(BREAK):
        if piece.startswith(KIND):
            own_kind, _, content = piece[1:].partition(KIND)
            blocks.append((own_kind, content))
        elif piece:
            blocks.append((kind, piece))


def without_empty_sections(blocks: list[AnyBlock]) -> list[AnyBlock]:
    kept: list[AnyBlock] = []
    waiting: list[AnyBlock] = []
    for block in blocks:
        if block[0][:1] == "=":
            while waiting and len(waiting[-1][0]) >= len(block[0]):
                waiting.pop()
            waiting.append(block)
        else:
            if waiting:
                kept += waiting
                waiting = []
            kept.append(block)
    return kept
