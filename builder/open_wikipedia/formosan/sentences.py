"""Sentences. Several of these wikis start them with a small letter, or with a glottal stop."""

from collections.abc import Iterator

import regex

REMOVED = "\0"  # stands for each removed character while a text is cleaned
LIST_NUMBER = regex.compile(r"\(?\d{1,3}[.)、](?!\d)[ \xa0]*+")
ENDING = regex.compile(
    r"""  (?P<bracket> [(（] [^()（）\n]{0,200}+ [)）] )  # a remark in brackets ends nothing
        | \n
        | [。！？]++ [」』”"）)]*+
        | [.!?]++ [”"»)\]’']*+ (?= \0*+ [\s\p{Han}] )
        | (?<= \p{Ll}{2}[’'^]? ) [.!?] (?= \0*+ \p{Lu} [\p{Ll}\ ] )  # the space was left out
    """,
    regex.VERBOSE,
)
ABBREVIATION = regex.compile(
    r"(?<![\p{L}'’^])"
    r"(?:\p{Lu}|Mr|Mrs|Ms|Dr|St|Mt|Prof|Rev|Jr|Inc|Ltd|[Vv]ol|pp?|eds?|vs|cf|e\.g|i\.e|et al|No(?=\.\s*\d))\.",
    regex.REVERSE,
)
TEXT = regex.compile(r"[^\s\0](?:.*[^\s\0])?")


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Each sentence's start and end, without the space around it. A list's number belongs to its sentence."""
    start = 0
    for ending in ENDING.finditer(text):
        sentence = None if ending["bracket"] else TEXT.search(text, start, ending.end())
        if ending[0] == "." and sentence and _goes_on(text, sentence.start(), ending.end()):
            continue
        if sentence:
            yield sentence.span()
        if not ending["bracket"]:
            start = ending.end()
    if sentence := TEXT.search(text, start):
        yield sentence.span()


def _goes_on(text: str, start: int, end: int) -> bool:
    if text[end : end + 1] == "\n":
        return False
    tail = max(end - 8, start)
    short = ABBREVIATION.search(text[tail:end] + ("" if text[end - 3 : end] != "No." else text[end : end + 3]))
    return bool(LIST_NUMBER.fullmatch(text, start, end) or (short and short.end() == end - tail))
