"""Lines into blocks: paragraphs, headings, list items and preformatted text."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from open_wikipedia.markup.document import HEADING_KINDS, ITEM_KINDS, LIST_MARKS
from open_wikipedia.markup.links import URL
from open_wikipedia.markup.markers import (
    BOLD,
    BREAK,
    CODE,
    GAP,
    ITALIC,
    KIND,
    LINE,
    LINK,
    LINK_END,
    NO_VALUE,
    POEM,
    POEM_END,
    SEAM,
    SHOWN,
    follows,
)

# The blocks' kinds, and their contents. A kind can also be an edge such as "@blockquote", which opens or closes others.
RawBlocks = tuple[list[str], list[str]]

LINE_MARKS = frozenset(LIST_MARKS + " =-")
QUOTATION = "blockquote" + KIND
JOINERS = {"": " ", "code": LINE}  # the kinds that run on over several lines
_NO_TEXT = f"[ \t{GAP}{BREAK}{LINE}{SEAM}{SHOWN}{ITALIC}{BOLD}{CODE}{LINK_END}]|{LINK}[^{LINK}]*+{LINK}"
HEADING = re.compile(rf"(={{1,6}})(.+)\1(?:{_NO_TEXT})*+")
TERM_LINE = re.compile(r"\n([*#:]*+;[*#:;]*+)([^\n]*+)")
LIST_PREFIX = re.compile(r"[*#:;]*+")
DEEPEST_TERM = 20  # levels of lists
COLON_OR_SHELTER = re.compile(rf"\[\[|\]\]|-\{{|\}}-|<[^<>]*+>|''+|\[{URL}[^\[\]]*+\]|\b{URL}|&#?\w++;|:")
LONE_GAP = re.compile(rf"\n(?:{GAP}|{NO_VALUE}(?<!\w\n.))[{GAP}{NO_VALUE}{SHOWN} ]*+(?=\n)")
POEM_TEXT = re.compile(f"{POEM}([^{POEM}{POEM_END}]*+){POEM_END}")
POEM_INDENT = re.compile(r"^:+", re.MULTILINE)


def break_poems(text: str) -> str:
    """Keep a poem's lines apart. They stay lines of wikitext, for bold and italics end with their line."""

    def verses(poem: re.Match[str]) -> str:
        lines = POEM_INDENT.sub("", poem[1].strip("\n")).split("\n")
        lines = [line if line.startswith(("*", "#", "==", "----")) else SEAM + line for line in lines]
        return BREAK + ("" if lines[0].startswith(SEAM) else "\n") + f"{LINE}\n".join(lines) + BREAK

    return POEM_TEXT.sub(verses, text).replace(POEM, "").replace(POEM_END, "")


def without_lone_gaps(text: str) -> str:
    """A call on a line of its own is no part of the sentences around it, so it takes nothing of them along."""
    return LONE_GAP.sub("\n" + SEAM, text) if GAP in text or NO_VALUE in text else text


def split_definitions(text: str) -> str:
    """Put the two halves of `; term : definition` on lines of their own."""
    return TERM_LINE.sub(_split_definition, text) if follows(";", "\n*#:", text) else text


def _split_definition(line: re.Match[str]) -> str:
    """Each term that the line opens takes a colon. A line that goes on with the list above it opens at most one."""
    prefix, content = line.groups()
    above = LIST_PREFIX.match(line.string, line.string.rfind("\n", 0, line.start()) + 1)
    goes_on = above and above[0].replace(";", ":") == prefix.replace(";", ":")
    colons = list(islice(_free_colons(content), prefix.endswith(";") if goes_on else prefix.count(";")))
    if not colons:
        return line[0]
    *terms, definition = (content[start + 1 : end] for start, end in pairwise([-1, *colons, len(content)]))
    outer = prefix.rpartition(";")[0][:DEEPEST_TERM]
    return "".join(f"\n{outer};{SEAM}{term}" for term in terms) + f"\n{prefix.replace(';', ':')}{SEAM}{definition}"


def _free_colons(content: str) -> Iterator[int]:
    """Where the colons are that stand in no link, element or emphasis."""
    depth, styled = 0, False
    for token in COLON_OR_SHELTER.finditer(content):
        if token[0].endswith(":") and depth <= 0 and not styled:  # an address does not keep its last one
            yield token.end() - 1
        elif token[0].startswith(("]]", "</", "}-")):
            depth -= 1
        elif token[0].startswith(("[[", "<", "-{")) and not token[0].endswith("/>"):
            depth += 1
        styled ^= token[0].startswith("''")


def to_blocks(text: str) -> RawBlocks:
    """`text` ends with a newline."""
    kinds: list[str] = []
    contents: list[str] = []
    kind = content = ""
    has_quotations = KIND in text and follows(KIND, QUOTATION[-2], text)
    quoted = False  # inside a quotation, an indented line is no code
    for line in text.split("\n"):
        if not line or (first := line[0]) not in LINE_MARKS:
            line_kind = ""
        elif first in ITEM_KINDS:
            item = line.lstrip(LIST_MARKS)
            line_kind, line = line[: len(line) - len(item)], item
        elif first == "=":
            heading = HEADING.fullmatch(line)
            line_kind, line = heading.groups() if heading else ("", line)
        else:
            line_kind, line = _classify(line, continues_code=kind == "code", quoted=quoted)
        if has_quotations and KIND in line and (tag := line.rfind(QUOTATION)) > 0:
            quoted = line[tag - 1] == "@"
        if content:
            if line and line_kind == kind and kind in JOINERS:
                content += JOINERS[kind] + line
                continue
            if BREAK in content or KIND in content:
                _add_broken(kind, content, kinds, contents)
            else:
                kinds.append(kind)
                contents.append(content)
        kind, content = line_kind, line
    return kinds, contents


def _classify(line: str, *, continues_code: bool, quoted: bool) -> tuple[str, str]:
    if line[0] == "-":
        return "", BREAK + line.lstrip("-") if line.startswith("----") else line
    if quoted or BREAK in line or not (continues_code or line.strip()):
        return "", line.strip()
    return "code", line[1:] or SEAM


def _add_broken(kind: str, text: str, kinds: list[str], contents: list[str]) -> None:
    for piece in filter(None, text.split(BREAK)):
        if piece[0] == KIND:
            own_kind, _, content = piece[1:].partition(KIND)
            kinds.append(own_kind)
            contents.append("" if own_kind.startswith("@") else content.replace(KIND, ""))
        else:
            kinds.append(kind)
            contents.append(piece.replace(KIND, ""))
            if kind in HEADING_KINDS and any(map(str.isalnum, piece)):  # a block inside a heading starts a new line
                kind = ""
