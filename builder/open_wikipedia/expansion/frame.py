"""A template's arguments, and the walk over a definition that uses them."""

from typing import TYPE_CHECKING

from open_wikipedia.errors import OverLimit
from open_wikipedia.expansion.braces import Nodes, Parameter, Part
from open_wikipedia.lua.protocol import CHARACTERS_A_STEP
from open_wikipedia.wikis.site import Title

if TYPE_CHECKING:
    from open_wikipedia.expansion.expansion import Expansion

SPACE = " \t\n\r"  # all that MediaWiki trims: a no-break space stays
DEEPEST = 100  # as in MediaWiki


class Frame:
    __slots__ = ("arguments", "expansion", "parent", "title", "values")

    def __init__(self, expansion: "Expansion", title: Title, parent: "Frame | None", parts: list[Part]) -> None:
        self.expansion = expansion
        self.title = title
        self.parent = parent
        self.arguments: dict[str, Part] = {}
        self.values: dict[str, str] = {}
        position = 0
        for part in parts:
            if part.name is None:
                position += 1
                self.arguments[str(position)] = part
            elif parent is not None:
                name = part.name if isinstance(part.name, str) else parent.expand(part.name)
                self.arguments[name.strip(SPACE)] = part

    def argument(self, name: str) -> str | None:
        """An argument's value, expanded in the caller's frame when it is first needed."""
        value = self.values.get(name)
        if value is None and (part := self.arguments.get(name)) and self.parent:
            value = self.parent.expand(part.value)
            self.values[name] = value = value if part.name is None else value.strip(SPACE)
        return value

    def expand(self, nodes: Nodes) -> str:
        if isinstance(nodes, str):
            return nodes
        expansion = self.expansion
        expansion.depth += 1
        if expansion.depth > DEEPEST:
            raise OverLimit
        pieces = []
        for node in nodes:
            if type(node) is Parameter:
                name = node.name if type(node.name) is str else self.expand(node.name)
                text = self.argument(name.strip(SPACE))
                if text is None:
                    text = "{{{" + name + "}}}" if node.default is None else self.whole(node.default)
            else:
                text = node if isinstance(node, str) else expansion.call(node, self)  # type: ignore[arg-type]
            expansion.steps = steps = expansion.steps - 1 - len(text) // CHARACTERS_A_STEP
            if steps < 0:
                raise OverLimit
            pieces.append(text)
        expansion.depth -= 1
        return "".join(pieces)

    def whole(self, part: Part) -> str:
        """A part as it was written, with its name if it has one."""
        value = part.value if type(part.value) is str else self.expand(part.value)
        return value if part.name is None else f"{self.expand(part.name)}={value}"

    def trimmed(self, parts: list[Part], index: int) -> str:
        return self.whole(parts[index]).strip(SPACE) if index < len(parts) else ""

    def is_within(self, title: Title) -> bool:
        frame = self
        while frame.parent is not None:
            if frame.title == title:
                return True
            frame = frame.parent
        return False
