"""Tell a wiki's own words from foreign ones.

English is known from wordfreq. The wiki's language is known only from its letters and from the wiki itself: the
counts of its words, and the runs of three letters in those that English lacks.
"""

import gzip
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib.util import find_spec
from itertools import chain, islice, repeat
from math import exp, log
from pathlib import Path

import msgpack

from open_wikipedia.formosan.spelling import IN_WORD, WORD, letters, word_key

COMMON = 1e-5  # a word with this share of English text is one that any reader knows
ESTABLISHED = 3e-7  # below this, wordfreq's words are mostly names and words of other languages
STRONG = 2.0  # log odds
MOST_EVIDENCE = 6.0
ANY_LETTER = -3.0  # the log chance of a letter in a language of which nothing is known
WELL_COVERED = 0.7  # when this share of a wiki's text is words of several articles, a new word is some evidence
LINKING_USES, LINKING_AT_END = 10, 0.04  # a word that is used this often, and ends a phrase this seldom, links others
LOAN_USES, LOAN_EXCESS = 10, 8  # so many uses, and so many times as common as in English, make a word the wiki's
PARTICLES = 10
BACKWARDS_PHRASE_END = re.compile(rf"[.,(（\n] ?([{IN_WORD}]++)")


@cache
def _english() -> dict[str, float]:
    """wordfreq's list, read from its file: importing the package takes twice as long as that, in every worker."""
    package = find_spec("wordfreq")
    assert package and package.origin
    packed = Path(package.origin).with_name("data") / "large_en.msgpack.gz"
    _, *bands = msgpack.unpackb(gzip.decompress(packed.read_bytes()))  # each a hundredth of a decade rarer
    shares: dict[str, float] = {}
    for number, words in enumerate(bands):
        shares.update(zip(words, repeat(10 ** (-number / 100))))
    return shares


@cache
def _plainly_english() -> frozenset[str]:
    words = [word for word in islice(_english(), 20_000) if len(word) > 2]
    return frozenset([*words, *map(str.capitalize, words)])


def english_share(key: str) -> float:
    """A word's share of English text. Quotation marks and a possessive make no difference."""
    frequencies = _english()
    bare = key[1:-1] if key[0] == key[-1] == "'" else key
    return frequencies.get(bare) or (frequencies.get(bare[:-2], 0) / 20 if bare.endswith("'s") else 0)


def is_shared(key: str) -> bool:
    """Whether a word is at home in English, as "a" and a loan such as "email" are, whatever the wiki makes of it."""
    return english_share(key) > (1e-3 if len(key) < 4 else COMMON / 4)


class _Spelling:
    """How likely a string is to be spelled so, from the runs of three letters in some words."""

    def __init__(self, words: Iterable[str], alphabet: frozenset[str]) -> None:
        self._alphabet = alphabet | {"$"}
        self._counts: Counter[str] = Counter()
        self._totals: Counter[str] = Counter()
        for run, count in Counter(run for word in words for run in self._runs(word)).items():
            for tail in run, run[1:], run[2:]:
                self._counts[tail] += count
                self._totals[tail[:-1]] += count
        self._log_chance_of_run = lru_cache(None)(self._of_run)

    @staticmethod
    def _runs(word: str) -> list[str]:
        padded = f"$${word}$"
        return [padded[start : start + 3] for start in range(len(word) + 1)]

    def _of_run(self, run: str) -> float:
        chance = (1 if run[2] in self._alphabet else 0.01) / len(self._alphabet)
        for tail in run[2:], run[1:], run:
            chance = (self._counts[tail] + 8 * chance) / (self._totals[tail[:-1]] + 8)
        return log(chance)

    def log_chance(self, word: str) -> float:
        return sum(map(self._log_chance_of_run, self._runs(word[:60])))


@cache
def _english_spelling() -> _Spelling:
    return _Spelling(islice(_english(), 8000), frozenset("abcdefghijklmnopqrstuvwxyz'"))


def _unless_english(passage: str) -> list[str]:
    words = WORD.findall(passage)
    english = sum(map(_plainly_english().__contains__, words))
    if english > 2 and 8 * english > len(words) and len(sentences := passage.split(". ")) > 1:
        return [word for sentence in sentences for word in _unless_english(sentence)]
    return words if 5 * english <= 2 * len(words) else []


@dataclass
class WordCounts:
    """By word, as it is written."""

    uses: Counter[str] = field(default_factory=Counter)
    articles: Counter[str] = field(default_factory=Counter)
    phrase_ends: Counter[str] = field(default_factory=Counter)  # uses before punctuation or a line's end

    def count(self, passages: list[str]) -> None:
        """Add one article, but for those of its passages that look English at a glance."""
        words = list(chain.from_iterable(map(_unless_english, passages)))
        self.uses.update(words)
        self.articles.update(set(words))
        backwards = "\n".join([*passages, ""])[::-1]  # forwards, the search would start at every letter
        self.phrase_ends.update(" ".join(BACKWARDS_PHRASE_END.findall(backwards))[::-1].split())


class Lexicon:
    def __init__(self, code: str, counts: WordCounts) -> None:
        self._letters = letters(code)
        self._phrase_ends, self._written = counts.phrase_ends, counts.uses
        self._keys = dict(zip(counts.uses, map(word_key, counts.uses), strict=True))
        self._uses: Counter[str] = Counter()
        self._in_lower_case: Counter[str] = Counter()
        for (word, key), uses in zip(self._keys.items(), counts.uses.values(), strict=True):
            self._uses[key] = self._uses.get(key, 0) + uses
            if word.islower():
                self._in_lower_case[key] = self._in_lower_case.get(key, 0) + uses
        widespread = {self._keys[word] for word, articles in counts.articles.items() if articles > 1}
        self._total = self._uses.total() + 100
        self.is_large = sum(map(self._uses.__getitem__, widespread)) > WELL_COVERED * self._total > 10_000
        self._known = widespread if self.is_large else set(self._uses)
        self.englishness = lru_cache(None)(self._englishness)
        self.strangeness = lru_cache(None)(self._strangeness)

    @cached_property
    def _spelling(self) -> _Spelling:
        own = (key for key in self._known if english_share(key) < ESTABLISHED and self._letters.issuperset(key))
        return _Spelling(own, self._letters)

    @cached_property
    def particles(self) -> frozenset[str]:
        """The commonest words, of which a clause has some."""
        return frozenset(key for key, _ in self._uses.most_common(PARTICLES))

    def is_known(self, word: str) -> bool:
        """Whether the wiki's articles share a word."""
        return word_key(word) in self._known

    def is_name(self, key: str) -> bool:
        return 4 * self._in_lower_case[key] <= self._uses[key]

    def has_glottal_stop(self, key: str) -> bool:
        """Whether the apostrophe at a word's edge belongs to it, as it does if the wiki mostly writes it so."""
        return self._uses[key] > max(self._uses[key.strip("'")], 2)

    def is_linking(self, word: str) -> bool:
        """Whether a word needs another after it, as a case marker or a preposition does."""
        uses = self._written[word]
        if not self.is_large:  # too few uses to tell, but such words are short
            return len(word) <= 3 and word.islower()
        return uses >= LINKING_USES and self._phrase_ends[word] < LINKING_AT_END * uses and word.islower()

    @cached_property
    def everyday(self) -> frozenset[str]:
        """The words, as written, that are surely the language's: known, and neither names nor English."""
        keys = {
            key
            for key in self._known
            if not (self.is_name(key) or is_shared(key))
            and (english_share(key) < ESTABLISHED or self.englishness(key) < -STRONG / 2)
        }
        return frozenset([*keys, *(word for word, key in self._keys.items() if key in keys)])

    def _englishness(self, key: str) -> float:
        """The log odds that a word is English. Below zero, it is more likely the wiki's own."""
        share = english_share(key)
        own, foreign = self._spelling.log_chance(key), _english_spelling().log_chance(key)
        odds = log(share + 1e-300 + 0.02 * exp(foreign)) - own + 1.2
        # A word that the wiki uses far more than English does is its own, unless it is spelled the English way.
        own_share = (self._uses[key] - 0.7) / self._total
        if own_share > 0 and foreign - own < 3:
            odds = min(odds, log(share + 1e-9) - log(own_share) + max(foreign - own, 0))
        could_be_own = self._letters.issuperset(key) or (key in self._known and not self.is_name(key))
        if share < ESTABLISHED and could_be_own:
            odds = min(odds, 0)  # a guess from spelling alone never makes a possible word of the language English
        return max(-MOST_EVIDENCE, min(odds, MOST_EVIDENCE))

    def _strangeness(self, key: str) -> float:
        """The log odds that a word is of any other language. A small wiki has too few words to tell."""
        if not self.is_large:
            return 0.0
        if key in self._known:
            return -STRONG if len(key) > 2 and key in self.everyday else 0.0
        foreign = max(_english_spelling().log_chance(key), ANY_LETTER * (len(key) + 1))
        return max(-STRONG, min(foreign - self._spelling.log_chance(key) + STRONG / 2, 2 * STRONG))

    def is_foreign_word(self, key: str) -> bool:
        """Whether a word keeps its spelling wherever it stands: an English word, or a name as English writes it."""
        if self._in_lower_case[key] > max(LOAN_USES, LOAN_EXCESS * english_share(key) * self._total):
            return False  # as the Seediq loan "undo"
        looks_english = _english_spelling().log_chance(key) - self._spelling.log_chance(key) > MOST_EVIDENCE
        is_foreign_name = self.is_name(key) and (english_share(key) >= ESTABLISHED or looks_english)
        return is_foreign_name or self.englishness(key) > 0

    def english_words(self, keys: list[str]) -> list[bool]:
        """Which of a sentence's words are English. One that could be either goes with its neighbours."""
        odds = [0.0, *map(self.englishness, keys), 0.0]
        pull = [max(-STRONG, min(value, STRONG)) / 2 for value in odds]
        return [odds[index] + pull[index - 1] + pull[index + 1] > 0 for index in range(1, len(odds) - 1)]
