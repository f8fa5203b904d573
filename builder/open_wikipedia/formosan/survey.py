"""What cleaning learns from the whole wiki before it touches an article. Nothing here names a word of a language."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from open_wikipedia.formosan.lexicon import Lexicon, WordCounts
from open_wikipedia.formosan.outline import ITEM, PROSE, REMARK, Line, sections
from open_wikipedia.formosan.spelling import IN_WORD, WORD, word_keys

HAN = re.compile(r"[\u3400-\u9fff]+")
# "(Kuwaping a sowal: 埃及)": the words before a colon and another script name a language.
LABEL = re.compile(rf"[(（;；]([{IN_WORD} ]{{3,40}}?) ?[:：] ?[\u0370-\u1dff\u3040-\ud7ff]")
SEVERAL, MANY = 2, 10  # articles


@lru_cache(maxsize=4096)
def heading_keys(heading: str) -> list[str]:
    """Its letters, and its Chinese gloss: either may stay the same where the other is spelled anew."""
    letters = "".join(word_keys(REMARK.sub("", heading))).replace("'", "")
    return [key for key in (letters, "".join(HAN.findall(heading))) if key]


@dataclass
class Survey:
    words: WordCounts = field(default_factory=WordCounts)
    headings: Counter[str] = field(default_factory=Counter)  # those made with markup
    over_references: Counter[str] = field(default_factory=Counter)
    over_prose: Counter[str] = field(default_factory=Counter)
    last_lines: Counter[str] = field(default_factory=Counter)  # short ones, after the prose of a section
    label_words: Counter[str] = field(default_factory=Counter)

    def count(self, text: str, lines: list[Line]) -> None:
        """Add one article."""
        passages = []
        for heading, body in sections(lines):
            plain = [line for line in body if not line.cites]
            passages += [text[line.start : line.end] for line in plain]
            if len(body) > 1 and body[-1].kind == ITEM and body[-2].kind == PROSE:
                self.last_lines[text[body[-1].start : body[-1].end]] += 1
            if heading:
                passages.append(title := text[heading.start : heading.end])
                keys = heading_keys(title)
                self.headings.update(keys if heading.is_marked_heading else [])
                if any(line.kind == PROSE for line in plain) and 2 * len(plain) > len(body):
                    self.over_prose.update(keys)
                elif body and 2 * len(plain) <= len(body):
                    self.over_references.update(keys)
        self.words.count(passages)
        self.label_words.update(set(word_keys(" ".join(LABEL.findall(text)))))

    def add(self, other: "Survey") -> None:
        for mine, theirs in (self, other), (self.words, other.words):
            for name, counts in vars(theirs).items():
                if isinstance(counts, Counter):
                    getattr(mine, name).update(counts)

    def learnt(self, code: str) -> "Learnt":
        references = {key for key, n in self.over_references.items() if n >= max(2 * self.over_prose[key], SEVERAL)}
        copied = {key for line, n in self.last_lines.items() if self._is_copied(line, n) for key in heading_keys(line)}
        return Learnt(
            code, self.words, _several(self.headings), frozenset(references | copied), _several(self.label_words)
        )

    def _is_copied(self, line: str, articles: int) -> bool:
        """Whether a line came with a pattern from another wiki: many articles have it, and nothing else its words."""
        words = WORD.findall(line) if articles >= MANY else []
        return 2 * sum(self.words.uses[word] < 2 * articles for word in words) > len(words)


def _several(counts: Counter[str]) -> frozenset[str]:
    return frozenset(key for key, count in counts.items() if count >= SEVERAL)


@dataclass
class Learnt:
    """One wiki's words and habits. Headings are known by their keys."""

    code: str
    words: WordCounts
    headings: frozenset[str]
    reference_headings: frozenset[str]
    label_words: frozenset[str]

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.code, self.words)

    def is_heading(self, title: str) -> bool:
        return not self.headings.isdisjoint(heading_keys(title))

    def heads_references(self, title: str) -> bool:
        return not self.reference_headings.isdisjoint(heading_keys(title))
