"""Sentences. Several of these wikis start them with a small letter or a glottal stop, and often with no space."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from open_wikipedia.formosan.lexicon import Lexicon
from open_wikipedia.formosan.outline import (
    ENDED,
    FEWEST_WORDS,
    HEADING,
    ITEM,
    LIST_NUMBER,
    LONGEST_HEADING,
    PROSE,
    UNFINISHED,
    Line,
)
from open_wikipedia.formosan.spelling import IN_WORD, WORD, other_letters, word_key, word_keys

REMOVED = "\0"  # stands for each removed character while a text is cleaned
MIXED = "mixed"
# A remark in brackets ends nothing, unless it is a sentence. The one class at the start makes the search quick.
ENDING = re.compile(
    r"""[(（”.!?。！？]
        (?: (?<= [(（] ) (?P<remark> [^()（）\n]{0,300}+ [)）] )
          | (?<= ” ) (?P<quotation> )
          | (?<! [(（] ) [.!?。！？]*+ (?: [\0\ ]*+ (?: [.。”」』》»)）\]] | ["’'] (?!\w) ) )*+
        )""",
    re.VERBOSE,
)
PLAIN_END = re.compile(r"(?<=[a-z]{4}\.)(?: +[A-Z]|$)")  # as most are
# What follows a quotation and cannot stand alone, as "mesa." ("they say") does.
TAIL = re.compile(r"(?<=[”」\"]) *+(?:[a-z][^\s.]*+ ){0,2}[a-z][^\s.]*+\.(?!\S)")
YEAR_OR_COUNT = re.compile(r"\d{2,4} ?[a-z]")
ABBREVIATION = re.compile(
    rf"(?<![{IN_WORD}])(?:[A-Z]|Mr|Mrs|Ms|Dr|St|Mt|Prof|Rev|Jr|Inc|Ltd|Co|[Vv]ol|pp?|eds?|vs|cf|e\.g|i\.e|et al)$"
)
DOMAIN_OR_SUFFIX = re.compile(r"(?:com|org|net|gov|edu|tw|html?|php|pdf|svg|jpe?g|png)\b", re.IGNORECASE)
LAST_WORD = re.compile(rf"(?<![{IN_WORD}])[{IN_WORD}]++(?=[\0 ]*+$)")
NEXT = re.compile(r"\0*+(?P<space>\s*+)[\s\0]*+(?P<first>.?)")
CLOSING = (*UNFINISHED, *")）”」』》")
TEXT = re.compile(r"[^\s\0](?:.*[^\s\0])?", re.DOTALL)
SHORTEST_WRAPPED = 40  # characters of a line that its author broke only because it was full


class Sentence(NamedTuple):
    kind: str
    start: int
    end: int


def last_word(text: str, start: int, end: int) -> str:
    word = LAST_WORD.search(text, max(start, end - 60), end)
    return word[0] if word else ""


def sentence_spans(text: str, start: int, end: int, lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    """The sentences of a stretch, without the space around them. A list's number belongs to its sentence."""
    for ending in ENDING.finditer(text, start, end):
        if ending["remark"] and ending[0][-2] not in ".!?。":
            continue
        sentence = TEXT.search(text, start, ending.end())
        if sentence and _ends(ending, sentence.start(), end, lexicon):
            yield sentence.span()
            start = ending.end()
    if sentence := TEXT.search(text, start, end):
        yield sentence.span()


def _ends(ending: re.Match[str], start: int, limit: int, lexicon: Lexicon) -> bool:
    text, marks = ending.string, ending[0]
    if PLAIN_END.match(text, ending.end(), limit):
        return True
    following = NEXT.match(text, ending.end(), limit)
    assert following
    first = following["first"]
    if first in UNFINISHED or first in ".:：" or TAIL.match(text, ending.end(), limit):
        return False
    after = WORD.match(text, following.start("first"))
    if ending["quotation"] is not None:  # the full stop was left out, if an ordinary word has a capital after it
        return bool(after and following["space"] and first.isupper() and after[0] in lexicon.everyday)
    if ending["remark"] or marks.startswith("..") or (marks[0] in "!?！？" and len(marks) > 1):
        return first.isupper()  # else the sentence goes on, as after a quotation
    if marks == "." and _is_abbreviated(text, start, ending.start(), first):
        return False
    if following["space"] or marks[0] in "。！？" or marks[-1] in "”」" or first in "“「" or other_letters(first):
        return True
    # Without a space, a full stop may also stand inside a name, an address or a figure.
    before = last_word(text, start, ending.start())
    if not after:
        is_year = before.isalpha() and YEAR_OR_COUNT.match(text, ending.end())
        return bool(is_year) or (first.isdigit() and before in lexicon.everyday)
    if DOMAIN_OR_SUFFIX.match(after[0]):
        return False
    is_plain = before.islower() and len(before) > 1 and (lexicon.is_known(before) or first.isupper())
    return (
        is_plain
        or text[ending.start() - 1] == " "
        or after[0] in lexicon.everyday
        or lexicon.is_linking(after[0].lower())
    )


def _is_abbreviated(text: str, start: int, stop: int, following: str) -> bool:
    if LIST_NUMBER.fullmatch(text, start, stop + 1) or (following.isdigit() and text.endswith("No", 0, stop)):
        return True
    return bool(ABBREVIATION.search(text, max(stop - 5, start), stop))


def sentences(text: str, lines: Iterable[Line], lexicon: Lexicon) -> Iterator[Sentence]:
    """An article's sentences, each with its kind. A heading is one."""
    whole = _unwrapped(text, lines, lexicon)
    for index, (kind, start, end, *_) in enumerate(whole):
        is_alone = index > 0 and all(line.kind == HEADING for line in whole[index - 1 : index + 2 : 2])
        if kind == PROSE and is_alone and _is_phrase(text[start:end], lexicon):
            kind = ITEM
        spans = [(start, end)] if kind == HEADING else sentence_spans(text, start, end, lexicon)
        for low, high in spans:
            sentence = text[low:high]
            own_kind = ITEM if kind == PROSE and _is_scrap(sentence, lexicon) else kind
            yield Sentence(MIXED if other_letters(sentence) else own_kind, low, high)


def _is_scrap(sentence: str, lexicon: Lexicon) -> bool:
    """Whether a piece of a paragraph is a numbered item, a word or two, a row of names, or a pattern left unfilled."""
    words = WORD.findall(sentence)
    if LIST_NUMBER.match(sentence) or len(words) < FEWEST_WORDS:
        return True
    is_unfilled = sentence.endswith(" .") and (sentence.endswith(", .") or lexicon.is_linking(words[-1]))
    small = [word for word in words if word.islower()]
    are_names = len(small) < min(FEWEST_WORDS, len(words) / 4) and lexicon.particles.isdisjoint(map(word_key, words))
    return is_unfilled or are_names


def _is_phrase(line: str, lexicon: Lexicon) -> bool:
    """Whether all that stands under a heading is an answer to it, such as an address, and no sentence."""
    words = line.split()
    has_name = any(word[0].isupper() for word in words[1:])
    return has_name and len(words) <= LONGEST_HEADING and sum(key in lexicon.particles for key in word_keys(line)) < 2


def _unwrapped(text: str, lines: Iterable[Line], lexicon: Lexicon) -> list[Line]:
    """Join the lines that break a sentence, as those of text pasted from a page of print do."""
    joined: list[Line] = []
    for line in lines:
        if not TEXT.search(text, line.start, line.end):
            continue
        if joined and _runs_on(text, joined[-1], line, lexicon):
            joined[-1] = Line(PROSE, joined[-1].start, line.end)
        else:
            joined.append(line if line.kind in (HEADING, ITEM) else line._replace(kind=PROSE))
    return joined


def _runs_on(text: str, line: Line, following: Line, lexicon: Lexicon) -> bool:
    if text.startswith(CLOSING, following.start):
        return HEADING not in (line.kind, following.kind)
    if line.kind != PROSE or ENDED.search(text, max(line.start, line.end - 80), line.end):
        return False
    if following.kind == HEADING or LIST_NUMBER.match(text, following.start):
        return False
    needs_more = text.endswith(UNFINISHED, 0, line.end) or lexicon.is_linking(last_word(text, line.start, line.end))
    starts_small = text[following.start].islower() and not text[line.start].islower()
    is_full = line.end - line.start >= SHORTEST_WRAPPED and text[line.end - 1] not in ":："
    return (needs_more and following.kind == PROSE) or (is_full and starts_small)
