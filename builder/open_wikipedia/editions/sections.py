"""A Document cut at its headings."""

from typing import Literal, NamedTuple

from open_wikipedia.markup.document import HEADING_KINDS, Block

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
    sections = [Section((), [])]
    for block in blocks:
        if block.kind in HEADING_KINDS:
            above = [heading for heading in sections[-1].headings if len(heading.kind) < len(block.kind)]
            sections.append(Section((*above, block), []))
        else:
            sections[-1].blocks.append(block)
    return sections


def blocks_of(sections: list[Section]) -> list[Block]:
    return [block for section in sections for block in (*section.headings[-1:], *section.blocks)]
