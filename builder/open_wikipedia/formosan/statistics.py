"""The figures of one language's report."""

import random
from collections import Counter, defaultdict
from math import log
from statistics import median
from typing import Any

from open_wikipedia.formosan.log import KEPT, LOGS, Entry
from open_wikipedia.formosan.patterns import MANY_ARTICLES
from open_wikipedia.formosan.spelling import word_keys
from open_wikipedia.formosan.validate import Text

LISTED = 25
PLOTTED_WORDS, PLOTTED_LETTERS = 300, 32
FEWEST_WORDS = 20  # for an article's vocabulary to say anything


def article_words(text: Text) -> list[str]:
    return word_keys(" ".join(original for original, _ in text.sentences))


def _shares(own: Counter[str], other: Counter[str], most: int) -> list[dict[str, Any]]:
    total, other_total = own.total() or 1, other.total() or 1
    return [
        {"item": item, "count": count, "share": count / total, "reference_share": other[item] / other_total}
        for item, count in sorted(own.items(), key=lambda pair: (-pair[1], pair[0]))[:most]
    ]


def _letters(words: Counter[str]) -> Counter[str]:
    letters: Counter[str] = Counter()
    for word, count in words.items():
        for letter in word:
            letters[letter] += count
    return letters


def frequencies(words: Counter[str], reference: Counter[str]) -> dict[str, Any]:
    unseen = 0.5 / (reference.total() or 1)
    everything = _shares(words, reference, len(words))
    # A word's part in the divergence of the two corpora, which weighs how much more common it is by how common.
    excess = sorted(everything, key=lambda row: -row["share"] * log(row["share"] / (row["reference_share"] or unseen)))
    return {
        "words": everything[:PLOTTED_WORDS],
        "letters": _shares(_letters(words), _letters(reference), PLOTTED_LETTERS),
        "over_represented": [row for row in excess[:LISTED] if reference and row["share"] > row["reference_share"]],
    }


def repetition(texts: list[Text]) -> dict[str, Any]:
    by_content, by_sentence = defaultdict(list), Counter[str]()
    for text in texts:
        by_content[tuple(original for original, _ in text.sentences)].append(text.path.name)
        by_sentence.update({original: 1 for original, _ in text.sentences if original.count(" ") >= 3})
    return {
        "duplicate_articles": sorted((names for names in by_content.values() if len(names) > 1), key=len, reverse=True),
        "repeated_sentences": [
            {"sentence": sentence, "articles": count}
            for sentence, count in by_sentence.most_common(LISTED)
            if count >= MANY_ARTICLES
        ],
    }


def outliers(texts: list[Text], words: list[list[str]]) -> list[dict[str, Any]]:
    """Articles in which the share of words that other articles use too is under half the usual."""
    articles_with = Counter(word for article in words for word in set(article))
    shared = [
        (sum(articles_with[word] > 1 for word in article) / len(article), text)
        for text, article in zip(texts, words, strict=True)
        if len(article) >= FEWEST_WORDS
    ]
    usual = median(share for share, _ in shared) if shared else 0
    return [
        {"file": text.path.name, "shared_words": share, "usual": usual, "start": text.sentences[0][0][:200]}
        for share, text in sorted(shared)
        if share < usual / 2
    ]


def removals(entries: list[Entry]) -> list[dict[str, Any]]:
    by_rule = {rule: [entry for entry in entries if entry.rule == rule] for rule in LOGS}
    return [
        {
            "rule": rule,
            "count": len(own),
            "doubtful": sum(entry.doubtful for entry in own),
            "characters": 0 if rule == KEPT else sum(len(entry.removed) for entry in own),
            "examples": [entry._asdict() for entry in sorted(own, key=lambda e: (not e.doubtful, e.id))[:LISTED]],
        }
        for rule, own in by_rule.items()
    ]


def sample(texts: list[Text], count: int = 8) -> list[Text]:
    return random.Random(0).sample(texts, min(count, len(texts)))
