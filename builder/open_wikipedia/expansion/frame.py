"""A call's arguments, as its template or module sees them."""

from collections.abc import Callable, Mapping

from open_wikipedia.expansion.context import Context
from open_wikipedia.wikis.site import Title

SPACE = " \t\n\r"  # all that MediaWiki trims: a no-break space stays
Code = Callable[["Frame"], str]  # compiled wikitext


class Frame:
    """The page's own frame has no parent, and no name in its title."""

    __slots__ = ("context", "parent", "pending", "title", "values")

    def __init__(
        self,
        context: Context,
        title: Title,
        parent: "Frame | None",
        values: dict[str, str],
        pending: Mapping[str, Code],
    ) -> None:
        self.context = context
        self.title = title
        self.parent = parent
        self.values = values
        self.pending = pending  # expanded in the parent when they are first needed

    def argument(self, name: str) -> str | None:
        value = self.values.get(name)
        if value is None and (code := self.pending.get(name)) and self.parent:
            value = self.values[name] = code(self.parent)
        return value

    def is_within(self, title: Title) -> bool:
        frame = self
        while frame.parent is not None:
            if frame.title == title:
                return True
            frame = frame.parent
        return False


def page_frame(context: Context) -> Frame:
    return Frame(context, Title(context.namespace, ""), None, {}, {})
