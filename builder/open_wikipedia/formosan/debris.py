"""What is no text at all: garbled bytes, markup typed as text, program code, and punctuation around nothing."""

import re
from collections.abc import Iterator

import regex

from open_wikipedia.formosan.draft import Change, Draft
from open_wikipedia.formosan.lexicon import Lexicon
from open_wikipedia.formosan.outline import BULLET, CODE, LONGEST_TITLE, Line
from open_wikipedia.formosan.passages import makeup
from open_wikipedia.formosan.survey import Learnt

CONTROL = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffd-\uffff"
MAY_BE_MISREAD = re.compile(f"[Â-ô{CONTROL}]")
# UTF-8 that was read as Latin-1 or Windows-1252: a lead byte's character, then those of continuation bytes.
MISREAD = re.compile(rf"(?:[Â-ô][\x80-¿ŒœŠšŸŽžƒˆ˜–—‘-„†-•…‰‹›€™]{{1,3}})++|(?P<control>[{CONTROL}]++)")
MAY_BE_MARKUP = re.compile(r"[\[\]=|↵\\*'](?<!\w')")
MARKUP = re.compile(
    r"""  \[\[ [^\[\]|:\n]{2,30}+ : [^\[\]|\n]*+  # a category or a file, closed or not
          (?: \]\] | \| (?: .{0,300}? \]\] | (?: [^|\n]{0,12}+ \| )*+ ) )
        | (?: \b (?: thumb | \d+(?:x\d+)?px | left | right | center ) \| )++ | \| \d+(?:x\d+)?px
        | \[\[++ (?!\d+\]) (?: [^\[\]\n]{0,100} \| )? | \]\]++
        | (?<!\S) (?: ={2,}+ | ''++ | \\ ) (?!\S) | (?<=\s) \* $ | ↵
    """,
    re.VERBOSE | re.MULTILINE,
)
PROGRAM_OR_TEX = re.compile(r"\\[a-z]+\{|\{$|\}$|\)\s*;$|= .*;$|\^\d.*=")
_SPACE, _SEPARATOR = r"[\ \xa0]*+", "[,;，、；：/／]"
_PAIRS = list(zip("(（（([【「『《〈“", ")）)）]】」』》〉”", strict=True))
_NO_WORD = r"[^\w\n(\[（【]{0,600}?"
STILL_THERE = re.compile(r"[^\s\0](?:[^\0]*[^\s\0])?")
EMPTY_BRACKETS = re.compile(r"[(（][ \xa0]*+[)）]")
HOLE = re.compile(r"\0[\0 ]*+(?P<rest>[^\w\n]*+)")
PUNCTUATION_BEFORE = regex.compile(r"[^\w\n]*+", regex.REVERSE)
LEFT_EMPTY = regex.compile(
    "|".join(
        [
            r"^[^\w\n]++$",  # a line of nothing but punctuation
            *(rf"{regex.escape(left)}{_NO_WORD}\0++{_NO_WORD}{regex.escape(right)}" for left, right in _PAIRS),
            r'"\0[\0\ ]*+"',
            rf"(?={_SEPARATOR}|[.。])(?<=(?:^|[,;，、；(（.。!?])(?:{_SPACE}\0++)++{_SPACE}).",  # after a hole
            rf"{_SEPARATOR}(?={_SPACE}\0[\ \0]*+(?:[)）.。]|$))",  # before one
        ]
    ),
    regex.MULTILINE,
)


def encoding_detection(draft: Draft, _: Learnt) -> Iterator[Change]:
    first = MAY_BE_MISREAD.search(draft.view)
    for match in MISREAD.finditer(draft.view, first.start()) if first else ():
        if match["control"]:
            yield Change(*match.span())
            continue
        from ftfy import fix_encoding

        if (repaired := fix_encoding(match[0])) != match[0] and repaired.isprintable():
            yield Change(*match.span(), repaired)


def remove_markup(draft: Draft, learnt: Learnt) -> Iterator[Change]:
    text = draft.view
    for line in draft.lines:
        if _is_program_or_formula(text, line, learnt.lexicon):
            yield Change(line.start, line.end)
            continue
        start = line.start
        if bullet := BULLET.match(text, start, line.end):
            yield Change(start, start := bullet.end())
        if MAY_BE_MARKUP.search(text, start, line.end):
            yield from (Change(*markup.span()) for markup in MARKUP.finditer(text, start, line.end))


def _is_program_or_formula(text: str, line: Line, lexicon: Lexicon) -> bool:
    has_signs = line.end - line.start < LONGEST_TITLE and PROGRAM_OR_TEX.search(text, line.start, line.end)
    return line.kind == CODE or bool(has_signs and not makeup(text[line.start : line.end], lexicon).own)


def remove_empty_parentheses(draft: Draft, _: Learnt) -> Iterator[Change]:
    """Only the punctuation: what stood inside it stays in the log of the rule that removed it."""
    text = draft.view
    spans = [empty.span() for empty in EMPTY_BRACKETS.finditer(text)]
    for hole in HOLE.finditer(text):
        marks = PUNCTUATION_BEFORE.match(text, 0, hole.start())
        assert marks
        follows_word = text[marks.start() - 1 : marks.start()].isalnum() and "\0" not in hole["rest"]
        if marks[0].strip() or (hole["rest"] and not follows_word):
            start = max(marks.start() - 1, 0)  # with the letter, or the line's end, on either side
            found = LEFT_EMPTY.finditer(text[start : hole.end() + 1])
            spans += [(start + empty.start(), start + empty.end()) for empty in found]
    for span in sorted(spans):
        yield from (Change(*marks.span()) for marks in STILL_THERE.finditer(text, *span))
