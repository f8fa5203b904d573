"""Where a block's links and formulas stand in its text, and the anchors of headings."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from open_wikipedia.markup.anchors import anchor
from open_wikipedia.markup.document import Link
from open_wikipedia.markup.links import URL
from open_wikipedia.markup.markers import BOLD, HELD, ITALIC, LINE, LINK, LINK_END, MARKS, release
from open_wikipedia.tuples import maker
from open_wikipedia.wikis.site import Target

TOKEN = re.compile(f"([{MARKS}{LINE}{HELD}](?:(?<!{HELD})|[^{HELD}]*+{HELD}))")
FORMULA_STARTS = (f"{HELD}UNIQ--math-", f"{HELD}UNIQ--chem-")
BARE_URL = re.compile(rf"\b(?!//){URL}")
UNSPACED_COLON = re.compile(r":\S")  # which is found far faster
AFTER_URL = ",;.:!?"

Spans = tuple[tuple[Link, ...], tuple[tuple[int, int], ...]]  # the links and the formulas
_link = maker(Link)


@cache
def _patterns(trail: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A link's trail, and a label without spaces at its ends with that trail."""
    label = rf"{LINK}([{ITALIC}{BOLD}]*+(?!\s)[^{LINK}{LINK_END}]++)(?<![\s{LINK}]){LINK_END}"
    return re.compile(trail), re.compile(f"{label}((?:{trail})?)")


def find_spans(text: str, marked: str, targets: tuple[Target | str, ...], trail: str) -> Spans:
    """A link within the wiki takes in the letters that follow it, which match the language's `trail`."""
    has_address = ":" in text and UNSPACED_COLON.search(text) and BARE_URL.search(text)
    if not targets and not has_address and HELD not in marked:
        return (), ()
    trail_pattern, link_pattern = _patterns(trail)
    pieces = link_pattern.split(marked)  # text, label, trail, text, ...
    if ITALIC in marked or BOLD in marked:
        pieces = [piece.replace(ITALIC, "").replace(BOLD, "") for piece in pieces]
    if has_address or "".join(pieces) != text or str in map(type, targets) or len(pieces) != 3 * len(targets) + 1:
        return _searched_spans(text, marked, iter(targets), trail_pattern)
    ends = list(accumulate(map(len, pieces)))
    return tuple(map(_link, zip(ends[::3], ends[2::3], targets, strict=False))), ()


def _searched_spans(text: str, marked: str, targets: Iterator[Target | str], trail: re.Pattern[str]) -> Spans:
    """Find each stretch of `marked` in the text, which differs from it only in markers and spaces."""
    links: list[Link] = []
    formulas = []
    target, label_start, end = None, -1, 0
    tokens = TOKEN.split(marked + LINK_END)  # a label can run on into the next block
    for place, token in enumerate(tokens):
        if token in (LINK, LINK_END):
            if isinstance(target, str):
                links.append(Link(end if label_start < 0 else label_start, end, target))
            elif target and label_start >= 0:
                letters = trail.match(tokens[place + 1]) if token == LINK_END else None
                label_end = end + letters.end() if letters and text.startswith(letters[0], end) else end
                links.append(Link(label_start, label_end, target))
            target, label_start = next(targets, None) if token == LINK else None, -1
        elif token not in MARKS and (shown := (release(token) if token[0] == HELD else token).strip()):
            if (start := text.find(shown, end)) < 0:
                continue
            end = start + len(shown)
            if label_start < 0:
                label_start = start
            if token.startswith(FORMULA_STARTS):
                formulas.append((start, end))
            elif not target and ":" in token and token[0] != HELD:
                links += _bare_links(text, start, end)
    return tuple(links), tuple(formulas)


def _bare_links(text: str, start: int, end: int) -> Iterator[Link]:
    for match in BARE_URL.finditer(text, start, end):
        url = match[0].rstrip(AFTER_URL if "(" in match[0] else AFTER_URL + ")")
        yield Link(match.start(), match.start() + len(url), url)


class Anchors:
    """Names a page's headings. One whose name is taken, in any case, gets a number."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def of(self, title: str) -> str:
        name = anchor(title)
        key = name.encode("utf-8", "replace").lower().decode()  # MediaWiki folds ASCII only
        suffix = ""
        while key + suffix in self._counts:
            self._counts[key] += 1
            suffix = f"_{self._counts[key]}"
        self._counts[key + suffix] = 1
        return name + suffix
