"""Bold and italics, and the apostrophes among them that are text."""

import re

from open_wikipedia.markup.markers import BOLD, ITALIC, SEAM

RUN = re.compile("('''*)")  # two literal quotes are found faster than `{2,}`
INSIDE_WORD = re.compile(r"\w''\w")
MARKED = {2: ITALIC, 3: BOLD, 5: BOLD + ITALIC}


def resolve_quotes(text: str, *, marks: bool, glottal_stops: bool) -> str:
    """Remove the markup, or turn it into `marks`. With `glottal_stops`, a lone `''` inside a word is spelling."""
    pieces = RUN.split(text)  # text, run, text, ...
    runs = pieces[1::2]
    every_line = marks or glottal_stops
    if not every_line and _is_all_markup(pieces, runs):
        return SEAM.join(pieces[::2])
    pieces[1::2] = [MARKED.get(len(run), "") for run in runs] if marks else [SEAM] * len(runs)
    # In plain text, only a line with bold can hold an apostrophe that stays.
    doubtful = [number for number, run in enumerate(runs) if every_line or run != "''"]
    end = 0
    for start in doubtful:
        if start >= end:
            end = start + 1
            while start and "\n" not in pieces[2 * start]:
                start -= 1
            while end < len(runs) and "\n" not in pieces[2 * end]:
                end += 1
            line = runs[start:end]
            bold, italics = line.count("'''"), line.count("''")
            if bold % 2 or bold + italics < len(line) or (every_line and italics % 2):
                places = range(2 * start + 1, 2 * end, 2)
                _resolve_line(pieces, dict(zip(places, line, strict=True)), marks, glottal_stops)
    return "".join(pieces)


def _is_all_markup(pieces: list[str], runs: list[str]) -> bool:
    """Whether there are only italics, and bold that ends in the line where it starts."""
    bold, end = runs.count("'''"), -1
    if bold % 2 or bold + runs.count("''") < len(runs):
        return False
    for _ in range(bold // 2):
        end = runs.index("'''", (start := runs.index("'''", end + 1)) + 1)
        if "\n" in "".join(pieces[2 * start + 2 : 2 * end + 1]):
            return False
    return True


def _resolve_line(pieces: list[str], runs: dict[int, str], marks: bool, glottal_stops: bool) -> None:
    """Replace one line's runs, which are given by their places in `pieces`."""
    sizes = {}
    italics = bold = False
    for index, run in runs.items():
        sizes[index] = size = 3 if len(run) == 4 else min(len(run), 5)
        pieces[index - 1] += run[size:]
        italics ^= size != 3
        bold ^= size != 2
    line_end = index + 1
    if italics and bold and (candidates := [index for index, size in sizes.items() if size == 3]):
        index = min(candidates, key=lambda index: _unlike_an_apostrophe(pieces[index - 1]))
        pieces[index - 1] += "'"
        sizes[index], italics, bold = 2, False, False
    elif italics and glottal_stops and (lone := _lone_in_word(pieces, sizes)):
        del sizes[lone]
        pieces[lone] = runs[lone]
        italics = False
    for index, size in sizes.items():
        pieces[index] = MARKED[size] if marks else SEAM
    if marks and (italics or bold):
        rest, newline, following = pieces[line_end].partition("\n")
        pieces[line_end] = rest + ITALIC * italics + BOLD * bold + newline + following


def _unlike_an_apostrophe(before: str) -> int:
    """With odd counts of both, one `'''` is an apostrophe and `''`: by choice after a one-letter word, as in l'."""
    if before.endswith(" "):
        return 2
    return 0 if before[-2:-1] == " " and before[-1].isascii() else 1


def _lone_in_word(pieces: list[str], sizes: dict[int, int]) -> int | None:
    pairs = (index for index, size in sizes.items() if size == 2)
    return next((i for i in pairs if INSIDE_WORD.match(pieces[i - 1][-1:] + "''" + pieces[i + 1][:1])), None)
