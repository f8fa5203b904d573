"""What should not be in a corpus, found from its XML alone: a second look that shares no rule with the cleaning."""

import re
from collections import Counter
from itertools import pairwise
from typing import Any

from open_wikipedia.formosan.patterns import MANY_ARTICLES, Patterns
from open_wikipedia.formosan.statistics import LISTED
from open_wikipedia.formosan.validate import Text

LEFTOVER_MARKUP = re.compile(r"\[\[|\]\]|\{\{|\}\}|==|\bthumb\||\dpx\b|</\w+>|<\w+ ?/>|&\w+;|\\[a-z]+\{|^[·•●◎#]")
CITATION = re.compile(r"\b(?:ISBN|ISSN|Retrieved)\b|\bdoi:|://|\[\d{1,3}\]|\[\d{4}-\d\d-\d\d\]|原始內容|出版社")
HEADING = re.compile(r"(?:[^\s.!?。,]+ ?){1,6}+")


def flaws(texts: list[Text]) -> list[dict[str, Any]]:
    """Each kind, with its count and some examples."""
    sentences = [(text, original) for text in texts for original, _ in text.sentences]
    found = {
        "sentences with leftover markup": [pair for pair in sentences if LEFTOVER_MARKUP.search(pair[1])],
        "sentences with a citation": [pair for pair in sentences if CITATION.search(pair[1])],
        "articles that end in a heading": _orphan_headings(texts),
    }
    return [
        {
            "kind": kind,
            "count": len(own),
            "examples": [{"file": text.path.name, "sentence": sentence} for text, sentence in own[:LISTED]],
        }
        for kind, own in found.items()
    ]


def _orphan_headings(texts: list[Text]) -> list[tuple[Text, str]]:
    """A short last line is one if it comes right after a sentence in several articles."""
    after_sentence: Counter[str] = Counter()
    for text in texts:
        pairs = pairwise(original for original, _ in text.sentences)
        after_sentence.update({line for before, line in pairs if HEADING.fullmatch(line) and before.endswith(".")})
    return [(text, last) for text in texts if after_sentence[last := text.sentences[-1][0]] >= MANY_ARTICLES]


def pattern_clusters(texts: list[Text]) -> list[dict[str, Any]]:
    patterns = Patterns([[original for original, _ in text.sentences] for text in texts])
    clusters = []
    for cluster in patterns.clusters():
        first = texts[cluster[0]]
        spread = [len(patterns.holders[own]) * len(own) for own in patterns.of_sentences[cluster[0]]]
        example = first.sentences[spread.index(max(spread))][0]
        clusters.append({"files": [texts[number].path.name for number in cluster], "example": example})
    return clusters
