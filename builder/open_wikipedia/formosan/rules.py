"""The nine rules. Each looks at a draft and proposes changes."""

from collections.abc import Callable, Iterator
from itertools import groupby

import regex

from open_wikipedia.formosan.draft import Change, Draft
from open_wikipedia.formosan.lexicon import Lexicon
from open_wikipedia.formosan.passages import makeup
from open_wikipedia.formosan.sentences import LIST_NUMBER, sentence_spans
from open_wikipedia.formosan.spelling import OTHER_SCRIPT

CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff]"
# UTF-8 that was read as Latin-1 or Windows-1252: a lead byte's character, then those of continuation bytes.
MISREAD = regex.compile(rf"(?:[Â-ô][\x80-¿ŒœŠšŸŽžƒˆ˜–—‘-„†-•…‰‹›€™]{{1,3}})++|(?P<control>{CONTROL}++)")
URL = regex.compile(
    r"""(?: (?:https?|ftp):// | (?<![\w.])www\.(?=[\w-]+\.\w) )
        (?: [!#-'*-;=?-Z^-z|~] | \([!-'*-~]{1,80}\) ){1,2000} (?<![.,;:!?'])""",
    regex.VERBOSE | regex.IGNORECASE,
)
MARKER = regex.compile(r"[\[［] ?(?:(?:[註注]|note|nb) ?)?\d{1,3}(?: ?[,，–-] ?\d{1,3}){0,9} ?[\]］]")
AUTHOR = regex.compile(r"[(（](?:1[5-9]|20)\d\d[a-z]?[)）]|^\p{Lu}[\w'’-]+, \p{Lu}")
CITATION_SIGN = regex.compile(
    r"""[(（](?:1[5-9]|20)\d\d[a-z]?(?:[,/-][^()\n]{1,20})?[)）][.。,，:：]
      | \b(?:ISBN|ISSN|doi|Retrieved|Accessed|Archived)\b
      | \b(?:pp?|[Vv]ol)\.\ ?\d | \d\(\d+\)[:,] | 出版社 | 取自 | 檢索 | 原始內容 | 頁\ ?\d | [碩博]士論文 | ↑
      | \d{4}[^\n]{0,80}[《〈] | [》〉][^\n]{0,80}\d{4} | \b(?:University\ Press|Journal\ of)\b | ://""",
    regex.VERBOSE,
)
BRACKETS = (
    r"\([^()\n]{0,300}+\)|（[^（）\n]{0,300}+）|\[[^\[\]\n]{0,300}+\]|【[^【】\n]{0,300}+】"
    r"|\([^()（\n]{0,300}?）|（[^（）(\n]{0,300}?\)"  # typed half in one width and half in the other
)
BRACKETED = regex.compile(BRACKETS)
# A lone Greek letter inside a Latin word is a phonetic sign.
SCRIPT_RUN = regex.compile(
    rf"(?!(?<=\p{{Latin}})\p{{Greek}}(?!\p{{Greek}})|\p{{Greek}}\p{{Latin}}){OTHER_SCRIPT}"
    rf"(?:[\p{{M}}\ ，、・·‧／/]{{0,3}}+{OTHER_SCRIPT})*+\p{{M}}*+",
    regex.V1,
)
_SPACE, _SEPARATOR = r"[\ \xa0]*+", "[,;，、；：/／]"
_PAIRS = list(zip("(（（([【「『《〈“", ")）)）]】」』》〉”", strict=True))
_NO_WORD = r"[^\w\n(\[（【]{0,600}?"
STILL_THERE = regex.compile(r"[^\s\0](?:[^\0]*[^\s\0])?")
EMPTY_BRACKETS = regex.compile(r"\(\ *\)|（\ *）")
LEFT_EMPTY = regex.compile(
    "|".join(
        [
            r"^(?=[^\w\n]*\0)(?=[^\w\n]*[^\s\0])[^\w\n]*+$",  # a line of nothing but punctuation
            *(rf"{regex.escape(left)}{_NO_WORD}\0++{_NO_WORD}{regex.escape(right)}" for left, right in _PAIRS),
            EMPTY_BRACKETS.pattern,
            r'"\0[\0\ ]*+"',
            rf"(?={_SEPARATOR}|[.。])(?<=(?:^|[,;，、；(（.。!?]){_SPACE}\0++{_SPACE}).",  # it follows only a hole
            rf"{_SEPARATOR}(?={_SPACE}\0[\ \0]*+(?:[)）]|$))",  # it leads only to a hole
        ]
    ),
    regex.MULTILINE,
)
NUMBER = regex.compile(
    r"(?=\d)(?<=(?:^|[.!?。\0])[\ \xa0]*+)\d{1,3}\.(?!\d)(?=[\ \xa0]*+\0[^\w\n]*+(?:$|\d{1,3}\.))", regex.MULTILINE
)

Rule = Callable[[Draft, Lexicon], Iterator[Change]]


def encoding_detection(draft: Draft, _: Lexicon) -> Iterator[Change]:
    for match in MISREAD.finditer(draft.view):
        if match["control"]:
            yield Change(*match.span())
            continue
        from ftfy import fix_encoding

        if (repaired := fix_encoding(match[0])) != match[0] and repaired.isprintable():
            yield Change(*match.span(), repaired)


def link_removal(draft: Draft, _: Lexicon) -> Iterator[Change]:
    return (Change(*url.span()) for url in URL.finditer(draft.view))


def citation_marker_removal(draft: Draft, _: Lexicon) -> Iterator[Change]:
    return (Change(*marker.span()) for marker in MARKER.finditer(draft.view))


def unnumbered_sentences(text: str) -> list[tuple[int, int]]:
    spans = (
        (number.end() if (number := LIST_NUMBER.match(text, start, end)) else start, end)
        for start, end in sentence_spans(text)
    )
    return [(start, end) for start, end in spans if start < end]


def citations_remove(draft: Draft, lexicon: Lexicon) -> Iterator[Change]:
    """Sentences side by side with the signs of a citation and no word of the language's. Prose around them stays."""
    text = draft.view
    for line in regex.finditer(r".+", text):
        if not CITATION_SIGN.search(draft.original, *line.span()):
            continue
        spans = [(line.start() + start, line.start() + end) for start, end in unnumbered_sentences(line[0])]

        def is_prose(span: tuple[int, int]) -> bool:
            sentence = text[slice(*span)]
            found = makeup(sentence, lexicon)
            is_name = AUTHOR.search(sentence) or found.english + found.other_letters > found.own
            return found.own_in_lower_case > 0 or (found.words > found.english and not is_name)

        for prose, group in groupby(spans, is_prose):
            run = list(group)
            start, end = run[0][0], run[-1][1]
            found = makeup(text[start:end], lexicon)
            if (
                not prose
                and found.english + found.other_letters
                and CITATION_SIGN.search(draft.original, start, min(end + 12, line.end()))
            ):
                yield Change(start, end, doubtful=found.own > 0)


def remove_annotations(draft: Draft, lexicon: Lexicon) -> Iterator[Change]:
    for gloss in BRACKETED.finditer(draft.view):
        found = makeup(gloss[0], lexicon)
        digits = sum(map(str.isdigit, gloss[0]))
        is_foreign = found.english == found.words and (found.english > 0 or found.other_letters > 0)
        # Brackets inside a word mark a part of it, and those around a figure hold a fact.
        in_word = found.words and draft.view[gloss.end() : gloss.end() + 1].isalpha()
        if is_foreign and not in_word and not (digits and found.english <= 1 and found.other_letters <= digits):
            yield Change(*gloss.span(), doubtful=found.english == 1 and not found.other_letters)


def remove_large_blocks(draft: Draft, lexicon: Lexicon) -> Iterator[Change]:
    for start, end in unnumbered_sentences(draft.view):
        if (found := makeup(draft.view[start:end], lexicon)).is_foreign:
            yield Change(start, end, doubtful=found.is_doubtful)


def remove_possible_citations(draft: Draft, _: Lexicon) -> Iterator[Change]:
    """The number of a list's item of which nothing is left."""
    return (Change(*number.span()) for number in NUMBER.finditer(draft.view))


def remove_character_strings(draft: Draft, _: Lexicon) -> Iterator[Change]:
    for run in SCRIPT_RUN.finditer(draft.view):
        # Without brackets or a Latin word beside it, the run may have been the only name of something.
        yield Change(
            *run.span(),
            doubtful=draft.view[run.start() - 1 : run.start()] == " " == draft.view[run.end() : run.end() + 1],
        )


def remove_empty_parentheses(draft: Draft, _: Lexicon) -> Iterator[Change]:
    """Only the punctuation: what stood inside it stays in the log of the rule that removed it."""
    for empty in (LEFT_EMPTY if draft.changes else EMPTY_BRACKETS).finditer(draft.view):
        yield from (Change(*marks.span()) for marks in STILL_THERE.finditer(draft.view, *empty.span()))


# In the order in which they run.
RULES: dict[str, Rule] = {
    "encoding_detection": encoding_detection,
    "link_removal": link_removal,
    "citation_marker_removal": citation_marker_removal,
    "citations_remove": citations_remove,
    "remove_large_blocks": remove_large_blocks,
    "remove_Annotations": remove_annotations,
    "remove_possible_citations": remove_possible_citations,
    "remove_character_strings": remove_character_strings,
    "remove_empty_parentheses": remove_empty_parentheses,
}
