"""Where sections and links stand in an edition's text."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from open_wikipedia.editions import labels, markdown, plain_text
from open_wikipedia.editions.labels import PlacedLink, own_links
from open_wikipedia.editions.sections import Section, blocks_of
from open_wikipedia.markup.document import HEADING_KINDS, Block

Heading = tuple[int, str, str]  # its level, its title, and its line as it is written


class Span(NamedTuple):
    """A section in a text. It ends where the next one starts."""

    section: Section
    start: int
    after_heading: int
    end: int


class Outline(NamedTuple):
    spans: list[Span]  # the lead first
    links: Iterator[PlacedLink]  # those within the wiki


def plain_outline(text: str, sections: list[Section]) -> Outline:
    """For the text that `write_text` makes of these sections."""
    places = plain_text.placed(blocks_of(sections))
    headings = [(at, at + len(block.text), block) for at, block in places if block.kind in HEADING_KINDS]
    links = ((at + start, at + end, to) for at, block in places if block.links for start, end, to in own_links(block))
    return Outline(_spans(text, sections[0], _headed(sections, headings)), links)


def markdown_outline(text: str, sections: list[Section], edges: list[int]) -> Outline:
    """For what `MarkdownWriter.write` makes of these sections."""
    places = list(zip(edges[::2], edges[1::2], markdown.shown(blocks_of(sections)), strict=False))
    headings = [place for place in places if place[2].kind in HEADING_KINDS]
    links = (link for at, end, block in places if block.links for link in labels.in_markdown(block, text[at:end], at))
    return Outline(_spans(text, sections[0], _headed(sections, headings)), links)


def source_outline(
    text: str, sections: list[Section], headings: list[Heading], target_of: Callable[[str], object]
) -> Outline:
    """For wikitext. A section whose heading is not there, as when a template makes it, is not listed."""
    lines, position, starts, found = f"\n{text}\n", 0, [], [0]
    titles = [(section.headings[-1].level, section.heading) for section in sections[1:]]
    for level, title, line in headings:
        if (at := lines.find(f"\n{line}\n", position)) >= 0 and (index := _index(titles, (level, title), found[-1])):
            starts.append((sections[index], at, at + len(line)))
            found.append(index)
            position = at + 1
    spans = _spans(text, sections[0], starts)
    links = (
        link
        for (_, start, _, end), (first, last) in zip(spans, pairwise([*found, len(sections)]), strict=True)
        for link in labels.in_wikitext(blocks_of(sections[first:last]), text[start:end], start, target_of)
    )
    return Outline(spans, links)


def _index(titles: list[tuple[int, str]], title: tuple[int, str], done: int) -> int | None:
    """Of the next section with this title, the lead being section 0."""
    try:
        return titles.index(title, done) + 1
    except ValueError:
        return None


def _headed(sections: list[Section], headings: Iterable[tuple[int, int, Block]]) -> list[tuple[Section, int, int]]:
    by_heading = {id(section.headings[-1]): section for section in sections[1:]}
    return [(by_heading[id(heading)], start, end) for start, end, heading in headings]


def _spans(text: str, lead: Section, starts: list[tuple[Section, int, int]]) -> list[Span]:
    ends = [*(start for _, start, _ in starts), len(text)]
    return [Span(*start, end) for start, end in zip([(lead, 0, 0), *starts], ends, strict=True)]
