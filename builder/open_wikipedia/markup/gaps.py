"""Tidy the punctuation that a dropped template leaves stranded. Other text is never touched."""

import re
from functools import lru_cache

from open_wikipedia.markup.markers import BREAK, GAP, MARKS, SHOWN

SPACE = " \xa0"
SEPARATORS = ",;:，、；：،؛"
STOPS = ".!?。！？"
BRACKETS = dict(zip('([（［「『«“„"', ')]）］」』»”“"', strict=True))
CLOSERS = ")]）］」』"
AROUND_GAP = SPACE + SEPARATORS + GAP + MARKS
# A gap, with the spaces, separators and other gaps after it. Markdown's marks must make no difference.
GAP_RUN = re.compile(f"({GAP}[{AROUND_GAP}]*+)")
NOT_A_MARK = re.compile(f"[^{MARKS}]+")
MARK_OR_GAP = re.compile(f"[{MARKS}{GAP}]+")
SPACED_LETTER = re.compile(r"[^\W\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7a3]")
ATTACHED = re.compile(rf".[{MARKS}]*+[^\W_]")
WORD_CHARACTER = re.compile(r"[\w\x7f]")
_BLANK, _NO_TEXT = f"[{SPACE}{MARKS}]*+", f"[{SPACE},;、，；{MARKS}]*+"
# Brackets that hold nothing else, or in which a separator parts the text from nothing else.
STRANDED = {
    opening: re.compile(
        rf"""{re.escape(opening)} (?: {_NO_TEXT} (?:{SHOWN}{_NO_TEXT})++ {re.escape(BRACKETS[opening])}
              | {_BLANK} (?:{SHOWN}{_BLANK})++ [,;、，；] )""",
        re.VERBOSE,
    )
    for opening in "([（"
}
_LANGUAGE = rf"(?: \( {_BLANK} (?: in[ ]{_BLANK}[A-Z][a-z]++ | [a-z]{{2,3}}+ ) {_BLANK} \) {_BLANK} )?+"
_PUNCTUATION = rf"(?: (?: {SHOWN} | [,;:.] (?= [{MARKS}]*+ (?:[ {SHOWN}{BREAK}]|\Z) ) ) {_BLANK} )*+"
DEBRIS = re.compile(
    rf"""{BREAK} {_BLANK} (?:
        {_LANGUAGE} {SHOWN} {_BLANK} {_PUNCTUATION} {_LANGUAGE} {_PUNCTUATION} (?={BREAK}|\Z)  # (en) CITATION.
      | — \s?+ {_BLANK} {SHOWN} {_BLANK} {_PUNCTUATION} (?={BREAK}|\Z)                         # a quotation's source
      | {SHOWN} {_BLANK} {_PUNCTUATION}                                                       # CITATION, before words
    )""",
    re.VERBOSE,
)
SHORT_RUN = 20  # characters; the same few runs of punctuation stand around nearly every gap


def without_shown(text: str) -> str:
    """Remove what is shown but no text, such as an icon or a citation, and tidy where it opened a block or brackets."""
    for opening, pattern in STRANDED.items():
        if opening in text:
            text = pattern.sub(lambda brackets: brackets[0].replace(SHOWN, GAP), text)
    return DEBRIS.sub(lambda debris: BREAK + NOT_A_MARK.sub("", debris[0]), BREAK + text)[1:].replace(SHOWN, "")


def close_gaps(text: str) -> str:
    if not WORD_CHARACTER.search(text):
        return NOT_A_MARK.sub("", text)
    text = _close(text)
    return _close(text).replace(GAP, "") if GAP in text else text  # empty brackets have become a gap in their turn


def _close(text: str) -> str:
    pieces = GAP_RUN.split(text)  # text, run, text, ...
    for index in range(1, len(pieces), 2):
        preceding, following = pieces[index - 1], pieces[index + 1]
        before = preceding.rstrip(AROUND_GAP)
        is_attached = bool(ATTACHED.match(following))
        between = _between if len(preceding) - len(before) + len(pieces[index]) > SHORT_RUN else _between_cached
        middle, eats_before, eats_after = between(
            before[-1:], preceding[len(before) :], pieces[index], following[:1], index == 1, is_attached
        )
        pieces[index - 1], pieces[index] = before[:-1] if eats_before else before, middle
        if eats_after:
            pieces[index + 1] = following[1:]
    return "".join(pieces)


def _between(
    last: str, left: str, right: str, following: str, is_first: bool, is_attached: bool
) -> tuple[str, bool, bool]:
    """What takes the place of the punctuation `left` and `right` of a gap, and whether `last` and `following` go too.

    `is_attached` says that a word comes straight after `following`, as in `.com`.
    """
    left_marks, right_marks = NOT_A_MARK.sub("", left), NOT_A_MARK.sub("", right)
    left, right = MARK_OR_GAP.sub("", left), MARK_OR_GAP.sub("", right)
    eats_before = eats_after = False
    if last and BRACKETS.get(last) == following and (last != '"' or not left + right):
        middle, eats_before, eats_after = GAP, True, True
    elif (not last and is_first) or (last in BRACKETS and last not in '"“'):
        middle = ""
    elif not following:
        middle = ":" if ":" in left else ""
    elif following in CLOSERS or (following in STOPS and not is_attached):
        middle, eats_after = "", last == following == "."
    elif not left + right and SPACED_LETTER.match(last) and SPACED_LETTER.match(following):
        middle = " "  # what stood between two words kept them apart
    else:
        middle = _one_separator(left, right)
    return left_marks + middle + right_marks, eats_before, eats_after


_between_cached = lru_cache(4096)(_between)


def _one_separator(left: str, right: str) -> str:
    marks = [mark for mark in left + right if mark in SEPARATORS]
    space = " " if any(character in SPACE for character in left + right) else ""
    if not marks:
        return space
    strongest = next((mark for mark in marks if mark in ";；"), marks[0])
    # French sets a space before these marks.
    spaced = strongest in ";:" and left[:1] in tuple(SPACE) and strongest in left
    return (left[0] if spaced else "") + strongest + space
