"""Lists for a spreadsheet: the Chinese glosses that cleaning removed, and the frequency of every word."""

import re
from collections import Counter, defaultdict
from itertools import takewhile

from open_wikipedia.formosan.corpus_text import CorpusText
from open_wikipedia.formosan.log import Entry
from open_wikipedia.formosan.outline import LONGEST_HEADING
from open_wikipedia.formosan.spelling import IN_WORD, word_keys
from open_wikipedia.formosan.spreadsheets import write_rows

GLOSS_RULES = ("remove_Annotations", "remove_character_strings")
CHINESE = re.compile(r"[\u3400-\u9fff]++(?:[·‧・．、/][\u3400-\u9fff]++)*+(?![:：])")
PHRASE = re.compile(rf"(?<![{IN_WORD}-])[{IN_WORD}][{IN_WORD} -]*+(?=[」”』\]]*+$)")
LONGEST_GLOSS = 15  # characters; a longer one is a remark


def glossary(entries: list[Entry]) -> bytes:
    pages: dict[tuple[str, str], list[str]] = defaultdict(list)
    for entry in entries:
        gloss = CHINESE.search(entry.removed) if entry.rule in GLOSS_RULES else None
        if gloss and len(gloss[0]) <= LONGEST_GLOSS and (word := _glossed(entry)):
            pages[word, gloss[0]].append(entry.page)
    pairs = sorted(pages.items(), key=lambda pair: (-len(pair[1]), pair[0]))
    rows = [(*pair, len(own), len(set(own)), " | ".join(dict.fromkeys(own))) for pair, own in pairs]
    return write_rows([["word", "gloss", "count", "articles", "pages"], *rows])


def _glossed(entry: Entry) -> str:
    """A whole heading, a whole name, or else the one word before the gloss."""
    phrase = PHRASE.search(entry.before)
    words = phrase[0].rstrip(": ").split() if phrase else []
    is_line = phrase and phrase.start() == 0 and not entry.after.strip() and len(words) <= LONGEST_HEADING
    name = list(takewhile(lambda word: len(word) > 1 and word.lstrip("'’‘")[:1].isupper(), reversed(words)))
    return " ".join(words if is_line else name[::-1] or words[-1:])


def frequencies(texts: list[CorpusText], tier: str) -> bytes:
    articles = [word_keys(" ".join(getattr(sentence, tier) for sentence in text.sentences)) for text in texts]
    counts = Counter(word for words in articles for word in words)
    spread = Counter(word for words in articles for word in set(words))
    ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    return write_rows([["word", "count", "articles"], *((word, count, spread[word]) for word, count in ranked)])
