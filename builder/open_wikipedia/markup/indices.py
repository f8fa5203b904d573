"""Superscripts and subscripts, written so that they keep their meaning: 10⁶, H₂O, 3rd, 2^(n+1)."""

import re

from open_wikipedia.markup.markers import (
    EXPONENT,
    HELD,
    INDEX_END,
    INDEX_MARKERS,
    MARKS,
    SUBSCRIPT,
    SUPERSCRIPT,
    release,
    without,
)

NUMERIC = "0123456789+-−–=()"
RAISED, LOWERED = str.maketrans(NUMERIC, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾"), str.maketrans(NUMERIC, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
INNERMOST = re.compile(f"([{SUPERSCRIPT}{SUBSCRIPT}{EXPONENT}])([^{INDEX_MARKERS}\x03\x04]*+){INDEX_END}")
NEXT_LETTER = re.compile(rf"[{MARKS}]*+[^\W_]")
# What an ending follows: 3, 1., XIV, M, Mgr, n.
ABBREVIATED = re.compile(r"(?:\d|\b[A-ZÀ-ÞА-ЯΑ-Ω]\w*|\b[^\W\d]{2,}|\bn)\.?\Z")
# Few single letters end ordinals and abbreviations, and they are seldom exponents: 2e, 1o, 1a, Dr, St, 5й.
ENDING = re.compile(r"(?:[eoaèéºªηο]|-?[^\W\d_]{2,5}|-?(?!\d)[\u0400-\u1fff])\.?")
BRACKETED = re.compile(r"\([^()]*+\)")
REMARK = re.compile(r"[^\W\d_]{2}[(（](?![a-z](?![a-z]))[^()（）]*+[)）]")  # a word's end, and no variable
OPERATOR = re.compile(r"\S *+[+−–]")
SPACE = " \xa0"
EDGE = SPACE + MARKS
LONGEST_BASE = 60  # characters looked at, marks among them
DEEPEST = 4  # indices of indices; deeper ones are flat


def resolve_indices(text: str) -> str:
    for _ in range(DEEPEST):
        if INDEX_END not in text:
            break
        text = INNERMOST.sub(_written, text)
    return without(INDEX_MARKERS, text)


def _written(index: re.Match[str]) -> str:
    kind, content = index.groups()
    if HELD in content and "UNIQ--nowiki-" in content and not release(content).strip(NUMERIC + MARKS):
        content = release(content)
    core = without(MARKS, content).strip()
    if not core.strip(NUMERIC + " "):
        return content.translate(LOWERED if kind == SUBSCRIPT else RAISED)
    before = without(MARKS, index.string[max(index.start() - LONGEST_BASE, 0) : index.start()])
    if not any(map(str.isalnum, core)) or not before[-1:].strip("\x03\x04 \xa0"):
        return content  # a sign such as † or ®, or an index on nothing: neither runs into a number or a word
    if before.endswith("⁄") and not OPERATOR.search(core):
        return content  # a denominator
    if kind == SUPERSCRIPT and (_is_ending(before, core) or REMARK.fullmatch(before[-2:] + core)):
        return content
    is_one_piece = core.isalnum() and (len(core) == 1 or kind == SUBSCRIPT)
    is_bare = BRACKETED.fullmatch(core) or (is_one_piece and not NEXT_LETTER.match(index.string, index.end()))
    start, end = len(content) - len(content.lstrip(EDGE)), len(content.rstrip(EDGE))
    inner = content[start:end] if is_bare else f"({content[start:end]})"
    return ("_" if kind == SUBSCRIPT else "^") + without(SPACE, content[:start]) + inner + content[end:]


def _is_ending(before: str, core: str) -> bool:
    base = ABBREVIATED.search(before)
    if not base or not (core.islower() or core.upper() == core.lower() or core in ("ST", "ND", "RD", "TH")):
        return False
    return bool(ENDING.fullmatch(core)) or (core in ("r", "s", "t") and not base[0][0].isdigit())
