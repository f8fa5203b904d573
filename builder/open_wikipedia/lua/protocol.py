"""All that Lua knows of the wiki."""

from datetime import datetime
from typing import Protocol

from open_wikipedia.wikis.site import Site, Title

CHARACTERS_A_STEP = 128  # work is counted in steps


class Context(Protocol):
    """The wiki, as seen from the page that is being expanded.

    A result is remembered by what it read. So ask for the page's title or id each time, and only when it is needed.
    """

    site: Site
    namespace: int  # the current page's, which costs nothing to know

    def current_title(self) -> Title: ...

    def current_id(self) -> int: ...

    def now(self) -> datetime: ...

    def exists(self, title: Title) -> bool: ...

    def content(self, title: Title) -> str | None: ...

    def redirect(self, title: Title) -> str | None: ...

    def ask_wikidata(self) -> None: ...

    def spend(self, steps: int) -> None: ...
