"""Passages in another language: what a stretch of text is made of, and the rules that go by it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from open_wikipedia.formosan.draft import Change, Draft
from open_wikipedia.formosan.lexicon import STRONG, Lexicon, is_shared
from open_wikipedia.formosan.outline import HEADING, LIST_NUMBER, PROSE, Line, sections
from open_wikipedia.formosan.sentences import MIXED, REMOVED, sentence_spans, sentences
from open_wikipedia.formosan.spelling import WORD, other_letters, word_key
from open_wikipedia.formosan.survey import Learnt

FEWEST_ENGLISH_WORDS = 4  # fewer are a name or a title as often as a sentence
FEWEST_OWN_WORDS = 3  # of a sentence of the language
LETTERS_TO_A_WORD = 2  # of Chinese, which weigh as much as a word in the Latin script
FEWEST_UNKNOWN = 10  # words of prose, of which no other article has one
FEWEST_QUOTED = 4  # foreign sentences that show a section to be a text in another language
GLANCE = 80  # characters at the start of a sentence
CLEARLY_STRANGE = 4 * STRONG
CHINESE_CLAUSE = re.compile(r"[\u3400-\u9fff]{3}[，。]")
FIRST_LETTER = re.compile(r"[^\W\d_]")


class Makeup(NamedTuple):
    words: int  # in the Latin script
    everyday: int  # the language's, as other articles show
    own: int  # those, and others that are spelled like them and are no names
    english: int = 0
    english_in_lower_case: int = 0
    strangeness: float = 0  # the log odds that those in lower case are of another language
    other_letters: int = 0
    starts_in_other_script: bool = False
    has_chinese_clause: bool = False

    @property
    def is_other_script(self) -> bool:
        """Chinese that names something in Latin letters is foreign. The language with Chinese nouns is not."""
        outweighs = self.other_letters > LETTERS_TO_A_WORD * self.words
        if self.own:
            is_chinese = self.has_chinese_clause or (self.starts_in_other_script and self.own < FEWEST_OWN_WORDS)
            return is_chinese and self.other_letters > 2 * LETTERS_TO_A_WORD * self.words
        return self.starts_in_other_script or outweighs or (self.other_letters > 0 and 2 * self.english > self.words)

    @property
    def is_english(self) -> bool:
        is_enough = self.english >= FEWEST_ENGLISH_WORDS or (self.english > 2 and self.english_in_lower_case > 0)
        return is_enough and 3 * self.english >= 2 * self.words and 10 * self.own <= self.words

    @property
    def is_strange(self) -> bool:
        """In any other language that has Latin letters."""
        return self.strangeness >= CLEARLY_STRANGE and 5 * self.own <= self.words and self.everyday < FEWEST_OWN_WORDS

    @property
    def is_foreign(self) -> bool:
        """Sure enough to remove."""
        return self.is_other_script or self.is_english or self.is_strange

    @property
    def may_be_foreign(self) -> bool:
        return (self.english >= 2 and 2 * self.english >= self.words) or self.strangeness > STRONG

    @property
    def is_doubtful(self) -> bool:
        return self.own > 0 or self.words > self.english or (0 < self.words < 6 and not self.other_letters)


PLAINLY_OWN = Makeup(FEWEST_OWN_WORDS, FEWEST_OWN_WORDS, FEWEST_OWN_WORDS)


@lru_cache(maxsize=4096)  # headings, and the sentences of patterns, come again and again
def makeup(text: str, lexicon: Lexicon) -> Makeup:
    words, other = WORD.findall(text), other_letters(text)
    everyday = sum(map(lexicon.everyday.__contains__, words))
    if not other and 4 * everyday > len(words):
        return Makeup(len(words), everyday, everyday)  # as most sentences are
    keys = list(map(word_key, words))
    english = lexicon.english_words(keys)
    own = sum(
        word in lexicon.everyday or (word.islower() and _is_spelled_as_own(key, lexicon))
        for word, key, is_english in zip(words, keys, english, strict=True)
        if not is_english
    )
    small = [index for index, word in enumerate(words) if word.islower()]
    first = FIRST_LETTER.search(text)
    return Makeup(
        len(words),
        everyday,
        own,
        sum(english),
        sum(english[index] and len(keys[index]) > 2 for index in small),
        sum(lexicon.strangeness(keys[index]) for index in small),
        other,
        bool(other and first and not WORD.match(first[0])),
        bool(other and CHINESE_CLAUSE.search(text)),
    )


def _is_spelled_as_own(key: str, lexicon: Lexicon) -> bool:
    return lexicon.englishness(key) < -STRONG / 2 and lexicon.strangeness(key) <= 0 and not is_shared(key)


def unnumbered_sentences(text: str, line: Line, lexicon: Lexicon) -> list[tuple[int, int]]:
    spans = [(line.start, line.end)] if line.kind == HEADING else sentence_spans(text, line.start, line.end, lexicon)
    starts = ((number.end() if (number := LIST_NUMBER.match(text, low, end)) else low, end) for low, end in spans)
    return [(start, end) for start, end in starts if start < end]


def remove_large_blocks(draft: Draft, learnt: Learnt) -> Iterator[Change]:
    """Sentences in another language. Those that may be are left in the draft's doubts."""
    text, lexicon = draft.view, learnt.lexicon
    for heading, body in sections(draft.lines):
        if heading and _is_foreign_heading(text, heading, lexicon):
            yield Change(heading.start, heading.end)
        spans = [span for line in body for span in unnumbered_sentences(text, line, lexicon)]
        makeups = [_at_a_glance(text[start:end], lexicon) for start, end in spans]
        if all(found is PLAINLY_OWN for found in makeups):
            continue
        is_unknown = lexicon.is_large and _is_unknown_prose(text, body, sum(found.everyday for found in makeups))
        foreign = [True] * len(spans) if is_unknown else _with_neighbours(makeups)
        for (start, end), found, is_foreign in zip(spans, makeups, foreign, strict=True):
            if is_foreign:
                yield Change(start, draft.past_holes(end), doubtful=found.is_doubtful)
            elif found.may_be_foreign:
                draft.doubts.append((start, end))


def _at_a_glance(sentence: str, lexicon: Lexicon) -> Makeup:
    is_plain = len(lexicon.everyday.intersection(sentence[:GLANCE].split())) >= FEWEST_OWN_WORDS
    return PLAINLY_OWN if is_plain else makeup(sentence, lexicon)


def _is_foreign_heading(text: str, heading: Line, lexicon: Lexicon) -> bool:
    """A name is no passage, and neither is the title with which an article starts."""
    title = text[heading.start : heading.end]
    if title.isascii() and not lexicon.everyday.isdisjoint(title.replace(REMOVED, " ").split()):
        return False
    found = makeup(title, lexicon)
    return found.is_other_script or (found.is_foreign and found.english_in_lower_case > 0 and heading.start > 0)


def _is_unknown_prose(text: str, body: list[Line], everyday: int) -> bool:
    """Whether a section is prose with next to none of the language's everyday words, however it is spelled."""
    if everyday > 1:
        return False
    words = (word for line in body if line.kind == PROSE for word in WORD.findall(text, line.start, line.end))
    return sum(map(str.islower, words)) >= FEWEST_UNKNOWN


def _with_neighbours(makeups: list[Makeup]) -> list[bool]:
    """Which sentences are foreign. One that only may be goes with a foreign one in Latin letters beside it."""
    foreign = [found.is_foreign for found in makeups]
    in_latin_letters = sum(found.is_foreign and not found.other_letters for found in makeups)
    is_quoted = in_latin_letters >= max(FEWEST_QUOTED, len(makeups) / 2)
    places = range(len(makeups))
    for order in (places, places[::-1]) if any(foreign) else ():
        follows = False
        for index in order:
            found = makeups[index]
            leans = found.strangeness > 0 or 2 * found.english > found.words
            is_part = is_quoted and found.everyday < 2 and found.words > 2
            foreign[index] |= follows and (is_part or (leans and 4 * found.own <= found.words))
            follows = foreign[index] and not found.is_other_script
    return foreign


def remove_mixed_sentences(draft: Draft, learnt: Learnt) -> Iterator[Change]:
    if other_letters(draft.view):
        for kind, start, end in sentences(draft.view, draft.lines, learnt.lexicon):
            if kind == MIXED:
                yield Change(start, draft.past_holes(end))
