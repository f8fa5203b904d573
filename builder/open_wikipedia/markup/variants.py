"""Language-converter markup, `-{ }-`, resolved for a reader who has chosen a variant, or none."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from open_wikipedia.markup.links import URL
from open_wikipedia.markup.markers import HELD, HELD_TEXT, KIND, LINK, SEAM, held_text, hold
from open_wikipedia.markup.transliteration import has_only_foreign_latin, transliterator

BRACKET = re.compile(r"(-\{|\}-)")
PAGE_RULE = re.compile(r"-\{([^{}|]{1,20}+\|[^{}]*+)\}-")
RULE_SYNTAX = re.compile(r"[:;|={}]")
CODE_ELEMENT = re.compile(r"(<code\b[^<>]*+>)((?:[^<]++|<(?!/?code\b))*+)(?=</code)", re.IGNORECASE)
NOT_LANGUAGE = re.compile(
    rf"({HELD}[^{HELD}]*+{HELD}|{LINK}[^{LINK}]*+{LINK}|{KIND}[^{KIND}]*+{KIND}|&#?\w++;|\b{URL})"
)
# Whose spelling a script takes from a rule that gives none for it.
REGIONS = {"zh-hans": ["zh-cn", "zh-sg", "zh-my"], "zh-hant": ["zh-tw", "zh-hk", "zh-mo"]}
SILENT_FLAGS = frozenset("HT-")
DEEPEST = 10  # as in MediaWiki
LONGEST_TERM = 40  # characters

Terms = dict[str, str]  # what a page's rules make of a word, wherever it stands


class _Rule(NamedTuple):
    flags: set[str]
    body: str
    spellings: dict[str, str]  # by variant
    replacements: dict[str, Terms]  # by variant, from `word=>variant:spelling`


class Converter:
    """`variants` are the language's, the unconverted one first. Without a `variant`, no script is converted."""

    def __init__(self, variants: list[str], variant: str | None) -> None:
        self._variants, self._variant = variants, variant
        self._transliterate = transliterator(variant) if variant else None
        self._preferred = [variant, *REGIONS.get(variant, []), variants[0]] if variant else variants
        names = "|".join(map(re.escape, variants))
        self._separator = re.compile(rf";\s*+(?=(?:[^;=]*+=>\s*+)?(?:{names})\s*+:|$)", re.IGNORECASE)

    def terms(self, page: str) -> Terms:
        """What the rules with the flag A or H say for the whole page. They stand in hidden elements too."""
        terms: Terms = {}
        for rule in map(self._rule, PAGE_RULE.findall(page)) if self._variant else ():
            own = dict(rule.replacements.get(self._variant or "", {}))
            if spelling := rule.spellings.get(
                self._variant or "", "" if rule.spellings or rule.replacements else rule.body
            ):
                own |= dict.fromkeys([spelling, *rule.spellings.values()], spelling)
            if "-" in rule.flags:
                for term in own:
                    terms.pop(term, None)
            elif rule.flags & {"A", "H"}:
                terms |= {term: new for term, new in own.items() if 0 < len(term) <= LONGEST_TERM and new.isprintable()}
        return terms

    def shelter_code(self, text: str) -> str:
        return CODE_ELEMENT.sub(r"\1-{R|\2}-", text) if self._variant else text

    def resolve(self, text: str, terms: Terms) -> str:
        if not self._variant and "-{" not in text:
            return text
        if LINK in text:  # no rule may see into a link's target
            parts = text.split(LINK)
            parts[1::2] = [hold("nowiki", target) if RULE_SYNTAX.search(target) else target for target in parts[1::2]]
            text = LINK.join(parts)
        levels: list[list[str]] = [[]]
        for piece in BRACKET.split(text):
            if piece == "-{" and len(levels) <= DEEPEST:
                levels.append([])
            elif piece == "}-" and len(levels) > 1:
                shown = self._shown(self._rule("".join(levels.pop())))
                levels[-1].append(SEAM + shown if shown.startswith(" ") else shown)
            else:
                levels[-1].append(piece if len(levels) > 1 else self._converted(piece, terms))
        return "-{".join(["".join(levels[0]), *(self._converted("".join(level), terms) for level in levels[1:])])

    def _rule(self, written: str) -> _Rule:
        flags, bar, body = written.partition("|")
        rule = _Rule({flag.strip() for flag in flags.split(";")} if bar else set(), body if bar else written, {}, {})
        for choice in self._separator.split(rule.body.replace("=&gt;", "=>")):
            variant, colon, spelling = choice.partition(":")
            original, arrow, variant = variant.rpartition("=>")
            if colon and (variant := variant.strip().lower()) in self._variants:
                if arrow:
                    rule.replacements.setdefault(variant, {})[original.strip()] = spelling.strip()
                else:
                    rule.spellings[variant] = spelling.strip()
        return rule

    def _shown(self, rule: _Rule) -> str:
        if "R" in rule.flags:
            return rule.body
        if not SILENT_FLAGS.isdisjoint(rule.flags) and "A" not in rule.flags:
            return ""
        if not rule.flags.isdisjoint(self._variants):  # `-{zh-hans;zh-hant|...}-` is converted for those alone
            return rule.body if rule.flags.isdisjoint(self._preferred[:-1]) else self._converted(rule.body, {})
        for variant in self._preferred:
            if variant in rule.spellings:
                return rule.spellings[variant]
            if self._variant and variant in rule.replacements:
                return next(iter(rule.replacements[variant].values()))
        others = [*rule.spellings.values(), *(term for terms in rule.replacements.values() for term in terms)]
        return self._converted(others[0], {}) if others else rule.body

    def _converted(self, text: str, terms: Terms) -> str:
        if not self._transliterate:
            return text
        if self._variant == "sr-ec" and "\n" in text:
            return "\n".join([self._converted(line, terms) for line in text.split("\n")])
        pieces = NOT_LANGUAGE.split(text)
        is_done = self._variant == "sr-ec" and has_only_foreign_latin("".join(pieces[::2]))
        transliterate: Callable[[str], str] = str if is_done else self._transliterate
        for place, piece in enumerate(pieces):
            if place % 2 == 0:
                pieces[place] = "".join(transliterate(rest) + new for rest, new in _between_terms(piece, terms))
            elif (held := HELD_TEXT.fullmatch(piece)) and held[1] == "nowiki":
                pieces[place] = hold("nowiki", transliterate(held_text(held)))
        return "".join(pieces)


def _between_terms(text: str, terms: Terms) -> Iterator[tuple[str, str]]:
    """Each stretch without a term, and what becomes of the longest term after it."""
    done = 0
    for start in range(len(text)) if terms else ():
        if start >= done:
            for end in range(min(start + LONGEST_TERM, len(text)), start, -1):
                if text[start:end] in terms:
                    yield text[done:start], terms[text[start:end]]
                    done = end
                    break
    yield text[done:], ""
