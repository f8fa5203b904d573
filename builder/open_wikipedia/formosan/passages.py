"""What a stretch of text is made of: the wiki's own words, English words, and other scripts."""

from typing import NamedTuple

import regex

from open_wikipedia.formosan.lexicon import STRONG, Lexicon, is_shared
from open_wikipedia.formosan.spelling import OTHER_SCRIPT, WORD, word_key

OTHER_LETTER = regex.compile(OTHER_SCRIPT, regex.V1)
FEWEST_ENGLISH_WORDS = 4  # fewer are a name or a title as often as a sentence


class Makeup(NamedTuple):
    words: int  # in the Latin script
    english: int
    own: int  # clearly the wiki's own
    own_in_lower_case: int  # those that cannot be names
    other_letters: int

    @property
    def is_foreign(self) -> bool:
        """Sure enough to remove as a sentence."""
        if self.other_letters > 3 * self.words:
            return self.own_in_lower_case == 0 and (self.own == 0 or self.other_letters > 8 * self.own + 6)
        mostly_english = self.english >= FEWEST_ENGLISH_WORDS and 3 * self.english >= 2 * self.words
        return mostly_english and 10 * self.own_in_lower_case <= self.words and 5 * self.own <= self.words

    @property
    def may_be_foreign(self) -> bool:
        return self.english >= 2 and 2 * self.english >= self.words

    @property
    def is_doubtful(self) -> bool:
        return self.own > 0 or (0 < self.words < 6 and not self.other_letters)


def makeup(text: str, lexicon: Lexicon) -> Makeup:
    words = WORD.findall(text)
    keys = [word_key(word) for word in words]
    english = lexicon.english_words(keys)
    own = [
        word
        for word, key, is_english in zip(words, keys, english, strict=True)
        if not is_english and lexicon.englishness(key) < -STRONG / 2 and not is_shared(key)
    ]
    other_letters = 0 if text.isascii() else len(OTHER_LETTER.findall(text))
    return Makeup(len(words), sum(english), len(own), sum(word.islower() for word in own), other_letters)
