"""What a module asks of its frames."""

from typing import TYPE_CHECKING

from open_wikipedia.errors import TemplateError
from open_wikipedia.expansion.braces import Part, parse
from open_wikipedia.expansion.frame import SPACE, Frame
from open_wikipedia.lua.host import Host, table_key
from open_wikipedia.lua.protocol import CHARACTERS_A_STEP
from open_wikipedia.markup.extension_tags import strip_tags
from open_wikipedia.wikis.site import MODULE

if TYPE_CHECKING:
    from open_wikipedia.expansion.expansion import Expansion
    from open_wikipedia.expansion.wiki import Wiki

LONGEST_TEXT = 4 * 1024 * 1024


def _parts(pairs: tuple[str | None, ...]) -> list[Part]:
    return [Part(name, value or "") for name, value in zip(pairs[::2], pairs[1::2], strict=True)]


class FrameHost(Host):
    def __init__(self, wiki: "Wiki") -> None:
        self._wiki = wiki
        super().__init__(wiki.site)
        self.frames: list[Frame] = []  # Lua knows a frame by its index

    @property
    def _expansion(self) -> "Expansion":
        return self.frames[-1].expansion

    def answer(self, question: str, arguments: list[object]) -> object:
        size = sum(len(argument) for argument in arguments if isinstance(argument, str))
        if size > LONGEST_TEXT:
            raise ValueError("string is too long")
        # Lua keeps these answers from page to page, so to charge for them would make the limits depend on order.
        if question not in ("module", "category", "site"):
            self._expansion.spend(3 + 8 * size // CHARACTERS_A_STEP)
        return getattr(self, f"ask_{question}")(*arguments)

    def ask_module(self, name: str) -> str | None:
        title = self._site.title(name)
        found = self._wiki.source(title) if title and title.namespace == MODULE else None
        return found[1] if found else None

    def ask_argument(self, frame: int, name: str) -> str | None:
        return self.frames[frame].argument(name)

    def ask_arguments(self, index: int) -> dict[str | int, str | None]:
        frame = self.frames[index]
        self._expansion.spend(len(frame.arguments))
        return {table_key(name): frame.argument(name) for name in frame.arguments}

    def ask_frame_title(self, frame: int) -> str:
        return self._site.full_name(self.frames[frame].title)

    def ask_child(self, index: int, name: str | None, *pairs: str | None) -> int:
        parent = self.frames[index]
        title = self._site.title(name) if name else None
        self.frames.append(Frame(parent.expansion, title or parent.title, parent, _parts(pairs)))
        return len(self.frames) - 1

    def ask_preprocess(self, frame: int, text: str) -> str:
        self._expansion.spend(len(text) // 4)
        return self.frames[frame].expand(parse(strip_tags(text, transcluded=True)))

    def ask_template(self, frame: int, name: str, *pairs: str | None) -> str:
        title = self._wiki.template_title(name)
        if title is None or self._wiki.definition(title) is None:
            raise TemplateError(f'template "{name}" does not exist')
        return self._expansion.transclude(title, _parts(pairs), self.frames[frame])

    def ask_function(self, frame: int, name: str, *pairs: str | None) -> str:
        parts = _parts(pairs)
        if ":" not in name:
            name += ":" + self.frames[frame].whole(parts.pop(0)) if parts else ""
        return self._expansion.resolve(name.strip(SPACE), parts, self.frames[frame]) or ""
