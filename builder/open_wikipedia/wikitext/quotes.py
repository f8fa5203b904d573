"""Bold and italics, and the apostrophes among them that are text."""

import re

from open_wikipedia.wikitext.markers import BOLD, ITALIC, SHOWN

RUN = re.compile(r"(''+)")
INSIDE_WORD = re.compile(r"\w''\w")
MARKED = {2: ITALIC, 3: BOLD, 5: BOLD + ITALIC}


def resolve_quotes(text: str, *, marks: bool, glottal_stops: bool) -> str:
    """Remove the markup, or turn it into `marks`. With `glottal_stops`, a lone `''` inside a word is spelling."""
    # In plain text, only a line with bold can hold an apostrophe that stays.
    needle = "''" if marks or glottal_stops else "'''"
    pieces: list[str] = []
    done = 0
    while (found := text.find(needle, done)) >= 0:
        start, end = text.rfind("\n", 0, found) + 1, text.find("\n", found)
        end = end if end >= 0 else len(text)
        pieces += text[done:start].replace("''", SHOWN), _resolve_line(text[start:end], marks, glottal_stops)
        done = end
    return "".join(pieces) + text[done:].replace("''", SHOWN)


def _resolve_line(line: str, marks: bool, glottal_stops: bool) -> str:
    pieces = RUN.split(line)  # text, run, text, ...
    sizes = {}
    for index in range(1, len(pieces), 2):
        length = len(pieces[index])
        sizes[index] = size = 3 if length == 4 else min(length, 5)
        pieces[index - 1] += "'" * (length - size)
    italics = sum(size != 3 for size in sizes.values()) % 2
    bold = sum(size != 2 for size in sizes.values()) % 2
    if italics and bold and (candidates := [index for index, size in sizes.items() if size == 3]):
        index = min(candidates, key=lambda index: _unlike_an_apostrophe(pieces[index - 1]))
        pieces[index - 1] += "'"
        sizes[index], italics, bold = 2, 0, 0
    elif italics and glottal_stops and (lone := _lone_in_word(pieces, sizes)):
        del sizes[lone]
        italics = 0
    for index, size in sizes.items():
        pieces[index] = MARKED[size] if marks else SHOWN
    return "".join(pieces) + (ITALIC * italics + BOLD * bold if marks else "")


def _unlike_an_apostrophe(before: str) -> int:
    """With odd counts of both, one `'''` is an apostrophe and `''`: by choice after a one-letter word, as in l'."""
    if before.endswith(" "):
        return 2
    return 0 if before[-2:-1] == " " and before[-1].isascii() else 1


def _lone_in_word(pieces: list[str], sizes: dict[int, int]) -> int | None:
    pairs = (index for index, size in sizes.items() if size == 2)
    return next((i for i in pairs if INSIDE_WORD.match(pieces[i - 1][-1:] + "''" + pieces[i + 1][:1])), None)
