"""What a module asks of its frames, and what the sandbox asks to load modules and data."""

from functools import lru_cache

from open_wikipedia.lua.host import table_key
from open_wikipedia.lua.protocol import Arguments, Context, Frame
from open_wikipedia.wikis.site import MODULE, Site


class Encoded(dict[bytes | int, bytes | bool]):
    """A table that Lua can take as it is."""


@lru_cache(20_000)
def _keys(name: str) -> tuple[bytes, bytes | int]:
    """An argument's name as a string, and as a number if it is one."""
    text = name.encode("utf-8", "replace")
    return text, key if isinstance(key := table_key(name), int) else text


def _paired(flat: tuple[str | None, ...]) -> Arguments:
    return [(name, value or "") for name, value in zip(flat[::2], flat[1::2], strict=True)]


class Frames:
    """Each `ask_` method answers the question of that name."""

    context: Context

    def __init__(self, site: Site) -> None:
        self._site = site
        self.open: list[Frame] = []  # Lua knows a frame by its index

    def _opened(self, frame: Frame) -> int:
        self.context.spend(100)
        self.open.append(frame)
        return len(self.open) - 1

    def ask_known_arguments(self, frame: int) -> Encoded:
        """Under both spellings of a number, and True for what is not expanded yet."""
        known, table = self.open[frame].known_arguments(), Encoded()
        self.context.spend(len(known))
        for name, value in known.items():
            text, key = _keys(name)
            table[text] = table[key] = value is None or value.encode("utf-8", "replace")
        return table

    def ask_argument(self, frame: int, name: str) -> str | None:
        return self.open[frame].argument(name)

    def ask_arguments(self, index: int) -> Encoded:
        frame, table = self.open[index], Encoded()
        known = frame.known_arguments()
        self.context.spend(len(known))
        for name, value in known.items():
            table[_keys(name)[1]] = (value or frame.argument(name) or "").encode("utf-8", "replace")
        return table

    def ask_frame_title(self, frame: int) -> str:
        title = self.open[frame].title
        return self._site.full_name(title if title.name else self.context.current_title())

    def ask_child(self, index: int, name: str | None, *arguments: str | None) -> int:
        parent = self.open[index]
        title = self._site.title(name) if name else parent.title
        if title is None:
            raise ValueError("invalid title")
        return self._opened(parent.child(title, _paired(arguments)))

    def ask_blank_frame(self) -> int:
        return self._opened(self.open[0].child(self.open[0].title._replace(name="(data)"), []))

    def ask_preprocess(self, frame: int, text: str) -> str:
        return self.open[frame].preprocess(text)

    def ask_template(self, frame: int, name: str, *arguments: str | None) -> str:
        return self.open[frame].template(name, _paired(arguments))

    def ask_function(self, frame: int, name: str, *arguments: str | None) -> str:
        return self.open[frame].function(name, _paired(arguments))

    def ask_module(self, name: str) -> str | None:
        title = self._site.title(name)
        return self.context.module(title) if title and title.namespace == MODULE else None

    def ask_assumed_data(self, name: str) -> object:
        title = self._site.title(name)
        return self.context.assumed_data(title) if title and title.namespace == MODULE else None

    def ask_read_page(self) -> None:
        self.context.read_page()

    def ask_start_data(self, name: str) -> int:
        self.context.start_data(self._site.title(name))
        return self.context.steps

    def ask_end_data(self) -> bool:
        return self.context.end_data()
