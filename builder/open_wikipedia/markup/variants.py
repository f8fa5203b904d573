"""Language-converter markup, `-{ }-`, resolved as for a reader who has chosen no variant."""

import re

from open_wikipedia.markup.markers import LINK, hold

BRACKET = re.compile(r"(-\{|\}-)")
RULE_SYNTAX = re.compile(r"[:;|={}]")
DEEPEST = 10  # as in MediaWiki
SILENT_FLAGS = frozenset("HT-")


class Converter:
    def __init__(self, variants: list[str]) -> None:
        self._variants = variants
        names = "|".join(map(re.escape, variants))
        self._separator = re.compile(rf";\s*+(?=(?:[^;=]*+=>\s*+)?(?:{names})\s*+:|$)", re.IGNORECASE)

    def resolve(self, text: str) -> str:
        if LINK in text:  # no rule may see into a link's target
            parts = text.split(LINK)
            parts[1::2] = [hold("nowiki", target) if RULE_SYNTAX.search(target) else target for target in parts[1::2]]
            text = LINK.join(parts)
        levels: list[list[str]] = [[]]
        for piece in BRACKET.split(text):
            if piece == "-{" and len(levels) <= DEEPEST:
                levels.append([])
            elif piece == "}-" and len(levels) > 1:
                rule = "".join(levels.pop())
                levels[-1].append(self._shown(rule))
            else:
                levels[-1].append(piece)
        return "-{".join("".join(level) for level in levels)

    def _shown(self, rule: str) -> str:
        written_flags, bar, body = rule.partition("|")
        flags = {flag.strip() for flag in written_flags.split(";")} if bar else set()
        body = body if bar else rule
        if "R" in flags:
            return body
        if not SILENT_FLAGS.isdisjoint(flags):
            return ""
        spellings = {}
        for choice in self._separator.split(body):
            variant, colon, spelling = choice.partition(":")
            original, arrow, variant = variant.rpartition("=>")
            if colon and (variant := variant.strip().lower()) in self._variants:
                spellings[variant] = (original if arrow else spelling).strip()
        return next((spellings[variant] for variant in self._variants if variant in spellings), body)
