"""Tell a wiki's own words from English ones.

English is known from wordfreq. The wiki's language is known only from its letters and from the wiki itself: the
counts of its words, and the runs of three letters in those that English lacks.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import islice
from math import exp, log

from open_wikipedia.formosan.sentences import sentence_spans
from open_wikipedia.formosan.spelling import letters, word_keys

COMMON = 1e-5  # a word with this share of English text is one that any reader knows
ESTABLISHED = 3e-7  # below this, wordfreq's words are mostly names and words of other languages
STRONG = 2.0  # log odds
MOST_EVIDENCE = 6.0


@cache
def _english() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en")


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
        padded = [f"$${word}$" for word in words]
        self._counts = Counter(
            word[end - size : end] for word in padded for end in range(3, len(word) + 1) for size in (1, 2, 3)
        )
        self._totals: Counter[str] = Counter()
        for run, count in self._counts.items():
            self._totals[run[:-1]] += count

    def log_chance(self, word: str) -> float:
        padded, total = f"$${word}$", 0.0
        for end in range(3, len(padded) + 1):
            chance = (1 if padded[end - 1] in self._alphabet else 0.01) / len(self._alphabet)
            for size in (1, 2, 3):
                run = padded[end - size : end]
                chance = (self._counts.get(run, 0) + 8 * chance) / (self._totals.get(run[:-1], 0) + 8)
            total += log(chance)
        return total


@cache
def _english_spelling() -> _Spelling:
    return _Spelling(islice(_english(), 8000), frozenset("abcdefghijklmnopqrstuvwxyz'"))


def count_words(texts: Iterable[str]) -> dict[str, int]:
    """The words of those sentences that do not look English at a glance."""
    counts: Counter[str] = Counter()
    for text in texts:
        for start, end in sentence_spans(text):
            keys = word_keys(text[start:end])
            telling = [english_share(key) for key in keys if len(key) > 2]
            if 2 * sum(share > COMMON / 10 for share in telling) <= len(telling):
                counts.update(keys)
    return dict(counts)


class Lexicon:
    def __init__(self, code: str, counts: dict[str, int]) -> None:
        self._counts = counts
        self._total = sum(counts.values()) + 100
        self._letters = letters(code)
        own = (word for word in counts if english_share(word) < ESTABLISHED and self._letters.issuperset(word))
        self._spelling = _Spelling(own, self._letters)
        self.englishness = lru_cache(None)(self._englishness)

    def _englishness(self, key: str) -> float:
        """The log odds that a word is English. Below zero, it is more likely the wiki's own."""
        share = english_share(key)
        own, foreign = self._spelling.log_chance(key[:60]), _english_spelling().log_chance(key[:60])
        odds = log(share + 1e-300 + 0.02 * exp(foreign)) - own + 1.2
        # A word that the wiki uses far more than English does is its own, unless it is spelled the English way.
        own_share = (self._counts.get(key, 0) - 0.7) / self._total
        if own_share > 0 and foreign - own < 3:
            odds = min(odds, log(share + 1e-9) - log(own_share) + max(foreign - own, 0))
        if share < ESTABLISHED and self._letters.issuperset(key):
            odds = min(odds, 0)  # a guess from spelling alone never makes a possible word of the language English
        return max(-MOST_EVIDENCE, min(odds, MOST_EVIDENCE))

    def english_words(self, keys: list[str]) -> list[bool]:
        """Which of a sentence's words are English. One that could be either goes with its neighbours."""
        odds = [0.0, *map(self.englishness, keys), 0.0]
        pull = [max(-STRONG, min(value, STRONG)) / 2 for value in odds]
        return [odds[index] + pull[index - 1] + pull[index + 1] > 0 for index in range(1, len(odds) - 1)]
