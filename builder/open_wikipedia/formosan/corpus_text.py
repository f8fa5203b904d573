"""A cleaned article as the corpus holds it: sentences in two tiers, and a dialect."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from open_wikipedia.formosan.lexicon import Lexicon
from open_wikipedia.formosan.log import Entry, places
from open_wikipedia.formosan.outline import Line
from open_wikipedia.formosan.sentences import MIXED, sentences
from open_wikipedia.formosan.standard import Standardiser

NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
LETTER = re.compile(r"[^\W\d_]")
TAKE_WORDS = ("link_removal", "remove_Annotations", "remove_character_strings", "decisions")


class CorpusSentence(NamedTuple):
    kind: str
    original: str
    standard: str
    notes: str


class CorpusText(NamedTuple):
    page_id: int
    title: str
    dialect: str
    sentences: list[CorpusSentence]


def corpus_sentences(
    text: str, lines: Iterable[Line], entries: list[Entry], lexicon: Lexicon, standardiser: Standardiser
) -> list[CorpusSentence]:
    """Those with a letter in them."""
    losses = [
        (place, entry.rule)
        for place, entry in places(entries)
        if entry.rule in TAKE_WORDS and LETTER.search(entry.removed) and "\n" not in entry.removed
    ]
    found = []
    for kind, start, end in sentences(text, lines, lexicon):
        original = NOT_IN_XML.sub("", " ".join(line.strip() for line in text[start:end].split("\n") if line))
        if LETTER.search(original) and (standard := standardiser.standardise(original)):
            near = losses[bisect_left(losses, start, key=itemgetter(0)) : bisect_right(losses, end, key=itemgetter(0))]
            notes = ["mixed: holds words in another script"] if kind == MIXED else []
            notes += [f"words removed by {', '.join(sorted({rule for _, rule in near}))}"] if near else []
            found.append(CorpusSentence(kind, original, standard, "; ".join(notes)))
    return found
