"""What a section holds, told by its links and its punctuation, and so in any language."""

import re
from enum import IntEnum, auto

from open_wikipedia.markup.document import Block

SHORTEST_PROSE = 60  # bytes; less is a label
MOSTLY, LARGELY = 1 / 2, 1 / 3  # of a block's characters
YEAR = re.compile(r"(?<!\d)(?:1[3-9]|20)\d\d(?!\d)")
SEPARATOR = re.compile(r"[,.:;/(、，：（『「《،]")
FEWEST_SEPARATORS = 2  # between an author, a title and an imprint
LONGEST_PART = 40  # characters from one separator to the next, on average; the clauses of prose are longer
TERSE_PART = 10  # as in `J. Nowak, Las, Gdańsk 1990, s. 5`
FULL_STOP = "。"  # Chinese and Japanese say much in few characters, and end a sentence so, but no citation
LIFE_DATES = re.compile(r" ?[(（](?:[*†]|[^()（）]{0,25}?\d{3} ?[–—-])")
STARTS_AS_WORK = re.compile(r"""\W{0,2}\d|["“„«『《]""")  # with its date or its title, since the author is the subject
AUTHOR = re.compile(r"(?:\w++\.? ){0,3}([\w'-]++)[,:.]")  # the surname of the first
FEWEST_WORKS = 2
QUALIFIER = re.compile(r" \([^()]*\)$")
NOT_A_LETTER = re.compile(r"[\W_]+")


class Content(IntEnum):
    NOTHING = auto()
    PROSE = auto()
    FOOTNOTES = auto()
    CITATIONS = auto()
    WORKS = auto()  # titles with dates, but without authors
    OTHER_SITES = auto()
    ARTICLES = auto()  # bare links
    OTHER = auto()


def content_of(blocks: list[Block]) -> Content:
    """PROSE if there is any, else what most of the blocks are."""
    found: dict[Content, int] = {}
    for block in blocks:
        if (content := _of_block(block)) is Content.PROSE:
            return content
        if content is not Content.NOTHING:
            found[content] = found.get(content, 0) + 1
    return max(found, key=found.__getitem__) if found else Content.NOTHING


def lists_own_works(blocks: list[Block], title: str) -> bool:
    """Whether the entries name no author, or the article's subject as the author."""
    entries = [block for block in blocks if block.is_item]
    if len(entries) < FEWEST_WORKS:
        return False
    surname = (QUALIFIER.sub("", title).split() or [title])[-1]
    own = sum(_of_block(block) is Content.WORKS or _author(block.text) == surname for block in entries)
    return own >= FEWEST_WORKS and 2 * own > len(entries)


def _author(entry: str) -> str | None:
    return found[1] if (found := AUTHOR.match(entry)) else None


def _of_block(block: Block) -> Content:
    if block.kind == "references":
        return Content.FOOTNOTES
    if block.table:
        return Content.OTHER
    text = block.text
    linked = sum([link.end - link.start for link in block.links])
    away = [link for link in block.links if isinstance(link.target, str)]
    is_long = len(text.encode()) >= SHORTEST_PROSE or text.endswith(FULL_STOP)
    if not block.is_item and is_long and linked < MOSTLY * len(text):
        return Content.CITATIONS if _is_no_sentence(text) else Content.PROSE
    if away and (not away[0].start or linked >= LARGELY * len(text) or len(text) < SHORTEST_PROSE):
        return Content.OTHER_SITES
    if block.links and len(NOT_A_LETTER.sub("", text)) <= linked:
        return Content.ARTICLES
    if block.links and not block.links[0].start and LIFE_DATES.match(text, block.links[0].end):
        return Content.OTHER
    if YEAR.search(text) or "ISBN" in text:
        has_author = not STARTS_AS_WORK.match(text) and len(SEPARATOR.findall(text)) >= FEWEST_SEPARATORS
        return Content.CITATIONS if has_author else Content.WORKS
    is_label = block.kind == ";" or not (block.is_item or block.links)
    return Content.NOTHING if is_label else Content.OTHER


def _is_no_sentence(paragraph: str) -> bool:
    """To lose prose is worse than to keep a citation, so a paragraph counts as one only on strong evidence."""
    part = len(paragraph) / (len(SEPARATOR.findall(paragraph)) + 1)
    if "ISBN" in paragraph:
        return part <= LONGEST_PART
    return part <= TERSE_PART and FULL_STOP not in paragraph and "," in paragraph and bool(YEAR.search(paragraph))
