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
    over_nothing: Counter[str] = field(default_factory=Counter)  # short lines with which a section ends
    label_words: Counter[str] = field(default_factory=Counter)

    def count(self, text: str, lines: list[Line]) -> None:
        """Add one article."""
        passages = []
        for heading, body in sections(lines):
            plain = [line for line in body if not line.cites]
            passages += [text[line.start : line.end] for line in plain]
            if len(body) > 1 and body[-1].kind == ITEM and body[-2].kind == PROSE:
                self.over_nothing.update(heading_keys(text[body[-1].start : body[-1].end]))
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


@dataclass
class Learnt:
    """One wiki's words and habits."""

    code: str
    survey: Survey

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.code, self.survey.words)

    def is_heading(self, title: str) -> bool:
        return any(self.survey.headings[key] >= SEVERAL for key in heading_keys(title))

    def heads_references(self, title: str) -> bool:
        """Whether it mostly stands over references, or is what is left of such a heading, copied from another wiki."""
        survey = self.survey
        for key in heading_keys(title):
            references, nothing = survey.over_references[key], survey.over_nothing[key]
            if references + nothing >= max(2 * survey.over_prose[key], SEVERAL) and (
                references >= SEVERAL or (nothing >= MANY and self._has_words_of_its_own(title, nothing))
            ):
                return True
        return False

    def _has_words_of_its_own(self, title: str, lines: int) -> bool:
        return 2 * sum(self.survey.words.uses[word] < 2 * lines for word in WORD.findall(title)) > len(word_keys(title))

    def is_label_word(self, key: str) -> bool:
        return self.survey.label_words[key] >= SEVERAL
