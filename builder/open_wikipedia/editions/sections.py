"""A Document cut at its headings."""

from collections.abc import Container
from typing import Literal, NamedTuple

from open_wikipedia.markup.document import HEADING_KINDS, Block
from open_wikipedia.markup.spans import Anchors

Kind = Literal["body", "references", "see-also", "external-links"]


class Section(NamedTuple):
    """What stands between one heading, of any level, and the next. The lead has no heading."""

    headings: tuple[Block, ...]  # its own, after those that it stands under
    blocks: list[Block]
    kind: Kind = "body"

    @property
    def heading(self) -> str:
        return self.headings[-1].text if self.headings else ""

    @property
    def anchor(self) -> str:
        return self.headings[-1].anchor if self.headings else ""


def split_sections(blocks: list[Block]) -> list[Section]:
    """The lead, then each section, also if it is empty."""
    sections, anchors = [Section((), [])], Anchors()
    for block in blocks:
        if block.kind in HEADING_KINDS:
            block = block if block.anchor else block._replace(anchor=anchors.of(block.text))
            above = [heading for heading in sections[-1].headings if len(heading.kind) < len(block.kind)]
            sections.append(Section((*above, block), []))
        else:
            sections[-1].blocks.append(block)
    return sections


def blocks_of(sections: list[Section]) -> list[Block]:
    return [block for section in sections for block in (*section.headings[-1:], *section.blocks)]


def without_kinds(sections: list[Section], kinds: Container[str]) -> list[Section]:
    """Leave out the sections of these kinds. The heading of one stays if a section that is kept stands under it."""
    kept = [section for section in sections if section.kind not in kinds]
    needed = {id(heading) for section in kept if section.blocks for heading in section.headings}
    return [
        section if section.kind not in kinds else section._replace(blocks=[], kind="body")
        for section in sections
        if section.kind not in kinds or id(section.headings[-1]) in needed
    ]
