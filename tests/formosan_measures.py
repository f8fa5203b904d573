"""How well each language is told from English in MediaWiki's messages: all the Atayal and Sakizaya that is at hand."""

import random
import sys

from formosan_texts import half
from formosan_wiki import Wiki, article
from open_wikipedia.formosan.spelling import WORD
from open_wikipedia.formosan.standard import Standardiser


def _ended(sentence):
    return sentence if sentence[-1] in ".!?。" else sentence + "."


def measure(code, which, misses=None):
    """Mix one English sentence in for every five of the language, and clean the whole as a wiki."""
    misses = [] if misses is None else misses
    own, chance = half(code, which), random.Random(0)
    english = [sentence for sentence in half("en", which) if len(WORD.findall(sentence)) >= 6]
    mixed = chance.sample(english, max(len(own) // 5, 100))
    everything = [(sentence, True) for sentence in own] + [(sentence, False) for sentence in mixed]
    chance.shuffle(everything)
    pages = [everything[start : start + 8] for start in range(0, len(everything), 8)]
    texts = [" ".join(_ended(sentence) for sentence, _ in page) for page in pages]
    articles = [article(f"<nowiki>{text}</nowiki>", code) for text in texts]
    wiki = Wiki(code, articles)
    results = {name: [] for name in ("own kept", "English removed", "own u converted", "English u left")}

    def record(name, passed, example):
        results[name].append(passed)
        if not passed:
            misses.append((name, example))

    for page, text, own_article in zip(pages, texts, articles, strict=True):
        assert own_article.text == text
        gone, position = bytearray(len(text)), 0
        for entry in wiki.clean(own_article)[1].entries:
            if entry.removed != entry.replacement:
                gone[entry.start : entry.start + len(entry.removed)] = b"\1" * len(entry.removed)
        for sentence, is_own in page:
            # Words of the English original, such as "URL", are not the language's own.
            words = [word for word in WORD.finditer(sentence) if not is_own or word[0].lower() not in own[sentence]]
            lost = [gone[position + word.start()] for word in words]
            record(*(("own kept", not any(lost)) if is_own else ("English removed", all(lost))), sentence)
            position += len(_ended(sentence)) + 1

    # The hard case for an English word: alone, in the middle of a sentence of the language.
    standardise = Standardiser(wiki.learnt.lexicon, {"u": "o"}).standardise
    english_words = [word for sentence in english for word in WORD.findall(sentence) if "u" in word.lower()]
    for sentence, original in own.items():
        words = list(WORD.findall(sentence))
        for before, after in zip(words, standardise(" ".join(words)).split(), strict=True):
            if "u" in before.lower() and before.lower() not in original:
                record("own u converted", "u" not in after.lower(), before)
        planted, middle = chance.choice(english_words), len(words) // 2
        after = standardise(" ".join([*words[:middle], planted, *words[middle:]])).split()[middle]
        record("English u left", "u" in after.lower(), planted)
    return {name: (100 * sum(passed) / len(passed), len(passed)) for name, passed in results.items()}


if __name__ == "__main__":
    for language in "tay", "szy":
        figures = measure(language, int(sys.argv[1]) if sys.argv[1:] else 1)
        print(language, *(f"| {name} {share:.1f}% of {count}" for name, (share, count) in figures.items()))
