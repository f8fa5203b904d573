"""An article as lines with their kinds. Authors also type headings and lists without the markup for them."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from open_wikipedia.editions.article import Article
from open_wikipedia.editions.plain_text import placed
from open_wikipedia.formosan.spelling import WORD
from open_wikipedia.markup.document import Block

PROSE, HEADING, ITEM = "prose", "heading", "list item"
CODE = "code"  # in a language that is named, or a formula: the markup makes code of any indented prose too
TYPED = 7  # the level of a heading that is only a short line
LONGEST_HEADING = 9  # words
LONGEST_TITLE = 200  # characters of a heading with its gloss, or of a work that is cited
FEWEST_WORDS = 3  # of a line that is a sentence

LINE = re.compile(r"\S(?:.*\S)?")
BULLET = re.compile(r"(?:[\s\0]*+(?:[·•‧・･◎●○◆◇■□▪►★☆※§＊*#]|[-–－](?![\d-])|o(?=\xa0\s*+[^a-z])))++")
LIST_NUMBER = re.compile(r"(?:[(（]?\d{1,3}(?:[.)）、](?!\d)|(?=\s\s|\xa0\s))|[①-⑳])[^\S\n]*+")
REMARK = re.compile(r"[(（][^()（）\n]*+[)）]")
ENDED = re.compile(r"[.!?。！？…][\s\0”\"’'」』)）]*+(?:\[\d+\][\s\0]*+)*+$")
INNER_FULL_STOP = re.compile(r" [A-Za-z]{4,}+\. ?[A-Za-z]++ ")
UNFINISHED = tuple(",，;；、")
SOURCE_MARKUP = re.compile(r"''+|\[\[(?:[^\[\]|]*\|)?(?=[^\[\]]*\]\])|\]\]")
SOURCE_BREAK = re.compile(r"\n(?<![\n.,;，=|}>]\n)(?=['\[“]*+([A-Z][a-z]{0,20}))")
# It starts with one class of characters, each of which ends or anchors a sign, so that prose is passed over quickly.
CITATION_SIGN = re.compile(
    r"""[)）\]:.↑NRAPJ版自索檔档源考頁論《〈<》〉]
    (?: (?<= [(（] (?:1[5-9]|20) \d\d [)）] ) [.。,，:：] | (?<= \[ \d{4}-\d\d-\d\d \] ) | (?<= \) ) [:,]\ ?\d+[-–]\d
      | (?<= ISBN | ISSN | doi: ) | (?<= : ) // | (?<= ↑ ) | (?: (?<= \ p\. ) | (?<= \ pp\. | [Vv]ol\. ) ) \ ?\d
      | (?<=R)etrieved | (?<=A)(?:ccessed|rchived) | (?<=University\ P)ress | (?<=J)ournal\ of
      | (?<= 出版 | 取自 | 檢索 | 存檔 | 存档 | 士論 | \d頁 ) | (?<= 頁 ) \ ?\d | (?<= 來源 ) [^)）\n]
      | (?<= [参參]考 ) [自中]
      | (?<= \d{4} [^\n\w] [《〈<] ) | (?<= \d{4} [《〈<] ) | (?<= [》〉] ) [^\n\w(（]{0,4} \d{4}
    )""",
    re.VERBOSE,
)
FOOTNOTE_START = re.compile(r"\[\d{1,3}\]|\^ ")


class Line(NamedTuple):
    kind: str
    start: int
    end: int
    level: int = 0  # of a heading
    links_out: bool = False  # whether it holds an external link
    cites: bool = False  # whether it has that or another sign of a reference, in whatever language

    @property
    def is_marked_heading(self) -> bool:
        return 0 < self.level < TYPED


def blocks_of(article: Article) -> list[Block]:
    assert article.rendered.document  # the pipeline makes one for a stage
    return article.rendered.document.blocks


def outline(article: Article) -> list[Line]:
    text = article.text
    breaks = _source_breaks(text, article.wikitext)
    blocks = placed(blocks_of(article))
    lines = [line for start, block in blocks for line in _lines(text, start, block, breaks)]
    # A short line heads what follows it. Before another, or before nothing, it is an item of a list, but for the title.
    for index in range(len(lines)):
        is_last = index + 1 == len(lines)
        if lines[index].level == TYPED and (is_last or (index > 0 and lines[index + 1].kind == HEADING)):
            lines[index] = lines[index]._replace(kind=ITEM, level=0)
    return lines


def _is_short(line: str) -> bool:
    return len(line) < LONGEST_TITLE and len(REMARK.sub("", line).split()) <= LONGEST_HEADING


def _source_breaks(text: str, wikitext: str) -> list[int]:
    """Where a paragraph runs on over a line's end that its author meant as a break, as after a typed heading."""
    breaks: list[int] = []
    for found in SOURCE_BREAK.finditer(wikitext):
        line = SOURCE_MARKUP.sub("", wikitext[wikitext.rfind("\n", 0, found.start()) + 1 : found.start()]).strip()
        if line and line[-1] not in ".,;，" and (line[-1] in "”)）" or _is_short(line)):
            place = text.find(f"{line[-40:]} {found[1]}", breaks[-1] if breaks else 0)
            breaks += [place + len(line[-40:])] if place >= 0 else []
    return breaks


def _lines(text: str, start: int, block: Block, breaks: list[int]) -> Iterator[Line]:
    level, end = block.level, start + len(block.text)
    kind = HEADING if level else PROSE if block.kind in ("", "code") else ITEM if block.is_item else CODE
    if level and not _is_short(block.text) and ENDED.search(block.text):  # a slip in the markup
        kind, level = PROSE, 0
    links_out = [start + link.start for link in block.links if isinstance(link.target, str)]
    for low, high in _spans(text, start, end, breaks):
        content = text[low:high]
        has_link = bool(links_out) and bisect(links_out, low - 1) < bisect(links_out, high)
        cites = has_link or bool(FOOTNOTE_START.match(content) or CITATION_SIGN.search(content))
        own_kind = _typed_kind(content, cites) if kind == PROSE else kind
        yield Line(own_kind, low, high, level or (TYPED if own_kind == HEADING else 0), has_link, cites)


def _spans(text: str, start: int, end: int, breaks: list[int]) -> list[tuple[int, int]]:
    if not breaks and text.find("\n", start, end) < 0 and not text[start].isspace():
        return [(start, end)]  # as most blocks are
    edges = [start, *breaks[bisect(breaks, start) : bisect(breaks, end - 1)], end]
    return [line.span() for low, high in pairwise(edges) for line in LINE.finditer(text, low, high)]


def _typed_kind(line: str, cites: bool) -> str:
    """Of a line of a paragraph. A short one counts as a heading here, whatever follows it."""
    if BULLET.match(line) or LIST_NUMBER.match(line):
        return ITEM
    if len(line) >= LONGEST_TITLE or line.endswith(UNFINISHED):
        return PROSE
    bare = REMARK.sub("", line)
    if ENDED.search(bare) or ENDED.search(line):
        return ITEM if len(list(islice(WORD.finditer(bare), FEWEST_WORDS))) < FEWEST_WORDS else PROSE
    return PROSE if not _is_short(line) or INNER_FULL_STOP.search(bare) else ITEM if cites else HEADING


def sections(lines: list[Line]) -> Iterator[tuple[Line | None, list[Line]]]:
    """Each heading, with the lines up to the next one of any level. The lead has no heading."""
    heading, body = None, list[Line]()
    for line in lines:
        if line.kind == HEADING:
            yield heading, body
            heading, body = line, []
        else:
            body.append(line)
    yield heading, body
