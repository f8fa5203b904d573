"""A page once it is rendered."""

from typing import NamedTuple

from open_wikipedia.editions.renderer import Rendered


class Article(NamedTuple):
    id: int
    namespace: int
    title: str  # with its namespace
    timestamp: str
    revision: int
    wikitext: str
    rendered: Rendered
    properties: dict[str, str] | None = None  # None if the source has none for any page

    @property
    def text(self) -> str:
        return self.rendered.text
