"""All that Lua knows of the wiki."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Protocol

from open_wikipedia.wikis.site import Site, Title

CHARACTERS_A_STEP = 128  # work is counted in steps
Arguments = Sequence[tuple[str | None, str]]  # a numbered one has no name


class Context(Protocol):
    """The wiki, as seen from the page that is being expanded.

    A result is remembered by what it read. So ask for the page's title or id each time, and only when it is needed.
    """

    site: Site
    namespace: int  # the current page's, which costs nothing to know
    is_brief: bool  # whether any data is assumed
    steps: int  # left for the call that is running

    def current_title(self) -> Title: ...

    def current_id(self) -> int: ...

    def now(self) -> datetime: ...

    def exists(self, title: Title) -> bool: ...

    def content(self, title: Title) -> str | None: ...

    def redirect(self, title: Title) -> str | None: ...

    def ask_wikidata(self) -> None: ...

    def spend(self, steps: int) -> None: ...

    def module(self, title: Title) -> str | None:
        """A module's source, free of charge."""

    def assumed_data(self, title: Title) -> object:
        """What stands in for a data module, or None."""

    def read_page(self) -> None:
        """Note that the result holds for this page only."""

    def start_data(self, title: Title | None) -> None:
        """What follows is kept for other calls, so it has an allowance of its own and leaves no notes on this one."""

    def end_data(self) -> bool:
        """Whether the data read the page."""


class Frame(Protocol):
    """A call's arguments, and the means to expand wikitext with them."""

    @property
    def title(self) -> Title: ...

    def known_arguments(self) -> Mapping[str, str | None]:
        """None for one that has not been expanded yet."""

    def argument(self, name: str) -> str | None: ...

    def child(self, title: Title, arguments: Arguments) -> "Frame": ...

    def preprocess(self, wikitext: str) -> str: ...

    def template(self, name: str, arguments: Arguments) -> str: ...

    def function(self, name: str, arguments: Arguments) -> str: ...
