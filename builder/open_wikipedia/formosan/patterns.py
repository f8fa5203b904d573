"""Articles that were written by filling names and figures into a pattern, or by copying another."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby

from open_wikipedia.formosan.spelling import WORD, word_key

FEWEST_FIXED_WORDS = 3  # with fewer, a sentence is its own pattern
MANY_ARTICLES = 3
COMPARED = 40  # of the articles that share a pattern; through these, all the others are reached too
SLOT = "_"


class Patterns:
    """Of one language's articles, each given as its sentences. An article is known by its number."""

    def __init__(self, articles: Sequence[Sequence[str]]) -> None:
        words = [[WORD.findall(sentence) for sentence in article] for article in articles]
        spread = Counter(word for article in words for word in {word for own in article for word in own})
        fixed = {word: word_key(word) for word, count in spread.items() if count >= MANY_ARTICLES and word.islower()}
        self.of_sentences = [[_pattern(own, fixed) for own in article] for article in words]
        self._lengths = [list(map(len, article)) for article in words]
        self.holders: dict[str, list[int]] = defaultdict(list)
        for number, patterns in enumerate(self.of_sentences):
            for pattern in set(patterns):
                self.holders[pattern].append(number)

    def clusters(self) -> list[list[int]]:
        """Groups in which each article has half of its words or more in common with another, the largest first."""
        leaders = list(range(len(self.of_sentences)))

        def leader(number: int) -> int:
            while leaders[number] != number:
                leaders[number] = number = leaders[leaders[number]]
            return number

        for number in range(len(leaders)):
            for other in self._like(number):
                leaders[leader(number)] = leader(other)
        groups = defaultdict(list)
        for number in range(len(leaders)):
            groups[leader(number)].append(number)
        return sorted((group for group in groups.values() if len(group) > 1), key=len, reverse=True)

    def _like(self, number: int) -> list[int]:
        shared: Counter[int] = Counter()
        for pattern, length in zip(self.of_sentences[number], self._lengths[number], strict=True):
            for other in self.holders[pattern][:COMPARED]:
                shared[other] += length
        return [other for other, words in shared.items() if 2 * words >= sum(self._lengths[number]) > 0]


def _pattern(words: list[str], fixed: dict[str, str]) -> str:
    """A sentence without its figures, and with a slot for each run of names and rare words."""
    keys = [fixed.get(word, SLOT) for word in words]
    if len(keys) - keys.count(SLOT) < FEWEST_FIXED_WORDS:
        return " ".join(words)
    return " ".join(key for key, _ in groupby(keys))
