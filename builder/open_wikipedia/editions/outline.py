"""Where sections and links stand in an edition's text."""

from collections.abc import Iterator
from typing import NamedTuple

from open_wikipedia.editions.markdown import Heading
from open_wikipedia.editions.plain_text import placed
from open_wikipedia.editions.sections import Section, blocks_of
from open_wikipedia.markup.document import Block
from open_wikipedia.wikis.site import Target

FARTHEST_LABEL = 50_000  # characters from the link before; the search for one that is not there has to end
AFTER_LABEL = ("](", "]]", "")  # in Markdown, in wikitext, and in any text

# Its start and end are None if the text does not hold the label as a reader sees it.
PlacedLink = tuple[int | None, int | None, Target]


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
    places = placed(blocks_of(sections))
    by_heading = {id(section.headings[-1]): section for section in sections[1:]}
    starts = [(by_heading[id(block)], at, at + len(block.text)) for at, block in places if id(block) in by_heading]
    links = ((at + start, at + end, to) for at, block in places if block.links for start, end, to in _own_links(block))
    return Outline(_spans(text, sections[0], starts), links)


def searched_outline(text: str, sections: list[Section], headings: list[Heading]) -> Outline:
    """For Markdown and wikitext. A section whose heading is not there, as when a template makes it, is not listed."""
    lines, position, done, starts = f"\n{text}\n", 0, 0, []
    titles = [(len(section.headings[-1].kind), section.heading) for section in sections[1:]]
    labels = [list(_labels(sections[0]))]
    for level, title, line in headings:
        if (at := lines.find(f"\n{line}\n", position)) >= 0 and (index := _index(titles, (level, title), done)):
            labels[-1] += [label for section in sections[done + 1 : index] for label in _labels(section)]
            labels.append(list(_labels(sections[index])))
            starts.append((sections[index], at, at + len(line)))
            position, done = at + 1, index
    labels[-1] += [label for section in sections[done + 1 :] for label in _labels(section)]
    spans = _spans(text, sections[0], starts)
    return Outline(spans, (link for span, own in zip(spans, labels, strict=True) for link in _found(text, span, own)))


def _index(titles: list[tuple[int, str]], title: tuple[int, str], done: int) -> int | None:
    """Of the next section with this title, the lead being section 0."""
    try:
        return titles.index(title, done) + 1
    except ValueError:
        return None


def _spans(text: str, lead: Section, starts: list[tuple[Section, int, int]]) -> list[Span]:
    ends = [*(start for _, start, _ in starts), len(text)]
    return [Span(*start, end) for start, end in zip([(lead, 0, 0), *starts], ends, strict=True)]


def _own_links(block: Block) -> list[tuple[int, int, Target]]:
    return [(start, end, to) for start, end, to in block.links if not isinstance(to, str) and not to.interwiki]


def _labels(section: Section) -> Iterator[tuple[str, Target]]:
    return ((block.text[start:end], to) for block in blocks_of([section]) for start, end, to in _own_links(block))


def _found(text: str, span: Span, labels: list[tuple[str, Target]]) -> Iterator[PlacedLink]:
    position = span.start
    for label, target in labels:
        limit = min(span.end, position + FARTHEST_LABEL)
        nearest = text.find(label, position, limit)
        if nearest < 0:
            yield None, None, target
            continue
        start = next(at for after in AFTER_LABEL if (at := text.find(label + after, nearest, limit)) >= 0)
        position = start + len(label)
        yield start, position, target
