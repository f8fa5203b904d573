"""One line of marked text as Markdown: emphasis, links, code and formulas, with all else escaped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from unicodedata import category

from open_wikipedia.markup.markers import BOLD, CODE, HELD, HELD_TEXT, ITALIC, LINK, LINK_END, MARKS, release

# Each starts with a set of characters, which is what `re` can search for quickly.
TOKEN = re.compile(f"([{MARKS}{HELD}](?:(?<!{HELD})|[^{HELD}]*+{HELD}))")
SPECIAL = re.compile(
    rf"""[\\`*\[\]<$~&_!]
        (?: (?<![&_!]) | (?<=&)(?=\#?\w+;|\w*+(?:$|[{MARKS}])) | (?<=_)(?:(?<![^\W_]_)|(?![^\W_]))
          | (?<=!)(?=$|{LINK}) )""",
    re.VERBOSE,
)
_TEXT = f"[^{MARKS}{HELD}]++"
_WORDS = rf"(?!\s){_TEXT}(?<!\s)"
_LINK = f"{LINK}{_WORDS}{LINK_END}"
# Most lines: links, and emphasis that CommonMark reads as such with stars. Nothing overlaps, or ends in a space.
REGULAR = re.compile(
    rf"""(?: {_TEXT} | {_LINK}
           | {LINK} (?P<inner>{ITALIC}|{BOLD}) {_WORDS} (?P=inner) {LINK_END}
           | (?: (?<![^ ("“]) | (?<![{MARKS}])(?=[{BOLD}{ITALIC}]++[^\W_]) )
             (?P<style>{BOLD}{ITALIC}|{BOLD}|{ITALIC}) (?!\s) (?:{_TEXT}|{_LINK})++ (?<!\s)
             (?: (?P=style)(?![^ ),.;:"”]) | (?<=[^\W_])(?P=style)(?![{MARKS}]) )
         )*+""",
    re.VERBOSE,
)
# What could end a formula, or be read as a tag, a link or code by a reader that knows no formulas.
UNSAFE_IN_TEX = re.compile(r"\\[^<`\]]|\\\Z|[$`]|<(?=[A-Za-z0-9/!?])|\](?=[(\[:])")
SAFE_IN_TEX = {"$": "\\$", "`": "‘", "<": "< ", "]": "] ", "\\": "\\ "}
BACKTICKS = re.compile("`+")
DELIMITERS = {BOLD: ("**", "strong"), ITALIC: ("*", "em")}
SWITCHES = frozenset({ITALIC, BOLD, CODE, LINK_END})
FORMULAS = {"math": "${}$", "chem": "$\\ce{{{}}}$"}


@dataclass(slots=True)
class _Run:
    text: str
    styles: dict[str, str]  # a mark, and for a link its address
    is_formula: bool = False


class _Delimiter:
    def __init__(self, mark: str) -> None:
        self.stars, self.tag = DELIMITERS[mark]
        self.start = self.end = 0
        self.as_html = False


def fence(code: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in BACKTICKS.findall(code))])


def inline_markdown(line: str, styles: dict[str, str], addresses: Iterator[str]) -> str:
    """`styles` are those that are on where the line starts. They are updated for the next line.

    Each LINK in the line takes the next of `addresses`.
    """
    if not styles and REGULAR.fullmatch(line):
        form = escape(line).replace(BOLD, "**").replace(ITALIC, "*").replace("%", "%%").replace(LINK_END, "](%s)")
        return form.replace(LINK, "[") % tuple(islice(addresses, line.count(LINK)))
    pieces: list[str | _Delimiter] = [" "]
    _write(_runs(line, styles, addresses), pieces)
    return _with_delimiters([*filter(None, pieces), " "]).strip()


def escape(text: str) -> str:
    return SPECIAL.sub(_with_backslash, text)


def _with_backslash(special: re.Match[str]) -> str:
    return "\\" + special[0]


def _inert(tex: str) -> str:
    """TeX passes over the spaces that this adds."""
    return UNSAFE_IN_TEX.sub(lambda unsafe: SAFE_IN_TEX.get(unsafe[0], unsafe[0]), tex)


def _runs(line: str, styles: dict[str, str], addresses: Iterator[str]) -> list[_Run]:
    runs: list[_Run] = []
    for token in filter(None, TOKEN.split(line)):
        held = token[0] == HELD and HELD_TEXT.fullmatch(token)
        if token in SWITCHES:
            if styles.pop(token, None) is None and token != LINK_END:
                styles[token] = ""
        elif token == LINK:
            styles[LINK_END] = next(addresses)
        elif held and held[1] in FORMULAS:
            if tex := release(token).strip():
                runs.append(_Run(FORMULAS[held[1]].format(_inert(tex)), dict(styles), is_formula=True))
        elif text := release(token) if token[0] == HELD else token:
            own = styles | {CODE: ""} if held and held[1] == "code" else dict(styles)
            if runs and runs[-1].text.endswith(" "):
                text = text.lstrip(" ")
            if text:
                runs.append(_Run(text, own))
    return runs


def _write(runs: list[_Run], pieces: list[str | _Delimiter], done: frozenset[str] = frozenset({CODE})) -> None:
    """Write the runs, opening first whichever style lasts longest. Code can hold nothing else, so it comes last."""
    index = 0
    while index < len(runs):
        run = runs[index]
        pending = run.styles.keys() - done
        if not pending:
            index += _write_plain(runs, index, pieces)
            continue
        end, mark = 0, ""
        for candidate in sorted(pending):
            if (own_end := _end_of_style(runs, index, candidate)) > end:
                end, mark = own_end, candidate
        before, inner, after = _without_edge_space(runs[index:end])
        index = end
        pieces.append(before)
        if inner:
            delimiter = None if mark == LINK_END else _Delimiter(mark)
            pieces.append(delimiter or "[")
            _write(inner, pieces, done | {mark})
            pieces.append(delimiter or f"]({run.styles[mark]})")
        pieces.append(after)


def _end_of_style(runs: list[_Run], start: int, mark: str) -> int:
    value, end = runs[start].styles[mark], start + 1
    while end < len(runs) and runs[end].styles.get(mark) == value:
        end += 1
    return end


def _write_plain(runs: list[_Run], start: int, pieces: list[str | _Delimiter]) -> int:
    first = runs[start]
    if first.is_formula:
        pieces.append(first.text)
        return 1
    end = start + 1
    while end < len(runs) and runs[end].styles == first.styles and not runs[end].is_formula:
        end += 1
    text = "".join([run.text for run in runs[start:end]])
    if CODE in first.styles and text.strip():
        ticks, padding = fence(text, 1), " " if "`" in text else ""
        text = f"{ticks}{padding}{text}{padding}{ticks}"
    pieces.append(text if CODE in first.styles else escape(text))
    return end - start


def _without_edge_space(runs: list[_Run]) -> tuple[str, list[_Run], str]:
    if not runs[0].text[0].isspace() and not runs[-1].text[-1].isspace():
        return "", runs, ""
    filled = [index for index, run in enumerate(runs) if run.text.strip()]
    whole = "".join(run.text for run in runs)
    if not filled:
        return whole, [], ""
    inner = runs[filled[0] : filled[-1] + 1]
    inner[0].text = inner[0].text.lstrip()
    inner[-1].text = inner[-1].text.rstrip()
    return whole[: len(whole) - len(whole.lstrip())], inner, whole[len(whole.rstrip()) :]


def _with_delimiters(pieces: list[str | _Delimiter]) -> str:
    """Stars where CommonMark reads them as emphasis, and HTML tags where it would not."""
    for index, piece in enumerate(pieces):
        if type(piece) is _Delimiter:
            piece.start, piece.end = piece.start or index, index
    spelled = []
    for index, piece in enumerate(pieces):
        if isinstance(piece, _Delimiter):
            if opens := index == piece.start:
                piece.as_html = not (_flanks(pieces, index, 1) and _flanks(pieces, piece.end, -1))
            piece = f"<{'' if opens else '/'}{piece.tag}>" if piece.as_html else piece.stars
        spelled.append(piece)
    return "".join(spelled)


def _flanks(pieces: list[str | _Delimiter], index: int, inward: int) -> bool:
    inside, outside = pieces[index + inward], pieces[index - inward]
    if isinstance(outside, _Delimiter):
        # Only `***both***` is safe: the outer pair of stars has been judged, and holds nothing else.
        own = pieces[index]
        assert isinstance(own, _Delimiter)
        return (outside.start, outside.end) == (own.start - 1, own.end + 1) and not outside.as_html
    beside = outside[-1 if inward > 0 else 0]
    if isinstance(inside, _Delimiter):
        return beside.isspace() or (beside.isascii() and _is_punctuation(beside))
    return beside.isspace() or not _is_punctuation(inside[0 if inward > 0 else -1]) or category(beside)[0] == "P"


def _is_punctuation(character: str) -> bool:
    return category(character)[0] in "PS"
