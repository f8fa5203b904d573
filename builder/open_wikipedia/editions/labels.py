"""Where the labels of links stand in Markdown and in wikitext. Where that is in doubt, they have no place."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate

from open_wikipedia.editions.calls import DEEPEST, TAG, blank
from open_wikipedia.expansion.appearance import PREFIXED_LINK
from open_wikipedia.markup import tables
from open_wikipedia.markup.document import Block
from open_wikipedia.wikis.site import Target

FARTHEST_LABEL = 50_000  # characters from the link before; the search for one that is not there has to end
# The end of a link, which stands between a label and its trail; or what can stand within a label.
MARKUP = re.compile(r"(\*{0,3}+\](?<!\\\])\([^\s()]*+\)\*{0,3}+|\*++|\\(?=\W)|</?(?:em|strong)>|`++|\$)")
INNERMOST_CALL = re.compile(r"\{\{[^{}]*+\}\}")
SOURCE_LINK = re.compile(r"\[\[(?=([^\[\]|]*+))(?:[^\[\]|]*+\|)?+[ :']*+([^\[\]]*+)\]\]")

PlacedLink = tuple[int | None, int | None, Target]


def own_links(block: Block) -> list[tuple[int, int, Target]]:
    """Those within the wiki."""
    return [(start, end, to) for start, end, to in block.links if not isinstance(to, str) and not to.interwiki]


def in_markdown(block: Block, markdown: str, offset: int) -> Iterator[PlacedLink]:
    """Without its markup, a block's Markdown has a label as often before the link as its plain text has."""
    pieces = MARKUP.split(markdown)
    text, ends = "".join(pieces[::2]), list(accumulate(map(len, pieces[::2])))
    cut = [0, *accumulate(map(len, pieces[1::2]))]
    done = position = 0
    for start, end, target in own_links(block):
        label, limit = block.text[start:end], position + FARTHEST_LABEL
        at = text.find(label, position, limit) if label and start - done < FARTHEST_LABEL else -1
        for _ in range(block.text.count(label, done, start) if at >= 0 else 0):
            at = text.find(label, at + len(label), limit) if at >= 0 else at
        if at < 0:
            yield None, None, target
            continue
        done, position, piece = end, at + len(label), bisect_right(ends, at)
        if position <= ends[piece] or ("](" in pieces[2 * piece + 1] and position <= ends[piece + 1]):
            yield offset + cut[piece] + at, offset + cut[piece] + min(position, ends[piece]), target
        else:
            yield None, None, target


def in_wikitext(blocks: list[Block], source: str, offset: int, target_of: Callable[[str], object]) -> list[PlacedLink]:
    """The links to one page are paired with the source's, if it has as many: in its running text, or in all."""
    links = [(block.text[start:end], target) for block in blocks for start, end, target in own_links(block)]
    counts = Counter[object](target for _, target in links)
    places: dict[object, Iterator[tuple[int, int]]] = {}
    bare = TAG.sub(blank, source)
    for text in (bare, _running_text(bare)) if links else ():
        written = defaultdict(list)
        for link in SOURCE_LINK.finditer(text):
            written[target_of(link[1])].append(link.span(2))
        places |= {target: iter(spans) for target, spans in written.items() if len(spans) == counts[target]}
    placed: list[PlacedLink] = []
    for label, target in links:
        start, end = next(places[target]) if target in places else (0, 0)
        typed = source[start:end].rstrip("' ")
        is_whole = typed and label.startswith(typed)
        placed.append((offset + start, offset + start + len(typed), target) if is_whole else (None, None, target))
    return placed


def _running_text(source: str) -> str:
    for _ in range(DEEPEST):
        source = INNERMOST_CALL.sub(blank, source)
    source = PREFIXED_LINK.sub(lambda link: blank(link) if "[[" in link[0][2:] else link[0], source)  # with a caption
    pieces: list[str] = []
    done = 0
    for start, end in tables.outermost(source := "\n" + source):
        pieces += source[done:start], "x" * (end - start)
        done = end
    return "".join([*pieces, source[done:]])[1:]
