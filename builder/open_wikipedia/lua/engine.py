"""The Lua runtime, and the one door between it and Python."""

import re
import threading
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from lupa.lua51 import LuaError, LuaRuntime

from open_wikipedia.errors import OverLimit, TemplateError
from open_wikipedia.expansion.frame import Frame
from open_wikipedia.lua.frames import FrameHost
from open_wikipedia.lua.host import LIBRARIES
from open_wikipedia.wikis.site import Title

if TYPE_CHECKING:
    from open_wikipedia.expansion.wiki import Wiki

MEGABYTE = 1024 * 1024
# limits.lua stops a module at the soft limit. The room above it is for the values that Python hands over.
SOFT_MEMORY, HARD_MEMORY, KEPT_MEMORY = 128 * MEGABYTE, 192 * MEGABYTE, 64 * MEGABYTE
STEPS_TO_START = 25  # for making a module's environment
# MediaWiki replaces control characters too. The others are markers, which pass through a module in its arguments.
CONTROL = re.compile(r"[\x00\x08\x0b\x0c\x0e-\x1f]")


def _no_attributes(*_: object) -> None:
    raise AttributeError("Lua has no access to Python objects")


class Engine:
    def __init__(self, wiki: "Wiki") -> None:
        self._host = FrameHost(wiki)
        self._lock = threading.RLock()
        self._interruption: BaseException | None = None
        self._start()

    def _start(self) -> None:
        self._lua: Any = LuaRuntime(
            encoding=None,
            register_eval=False,
            register_builtins=False,
            unpack_returned_tuples=True,
            attribute_filter=_no_attributes,
            max_memory=HARD_MEMORY,
        )
        core = self._lua.table_from({b"python": self._answer, b"memory_limit": SOFT_MEMORY})
        for name in ("limits", "patterns", "standard", "ustring", *LIBRARIES, "frame", "sandbox"):
            self._lua.execute(files(__package__).joinpath(f"{name}.lua").read_bytes(), core, name=f"={name}")
        self._invoke = core[b"invoke"]

    def invoke(self, module: Title, function: str, frame: Frame) -> str:
        with self._lock:
            frames = self._host.frames
            self._host.context = frame.expansion
            before = len(frames)
            frames += frame, frame.parent or frame
            try:
                name = frame.expansion.site.full_name(module)
                status, text, steps = self._invoke(name.encode(), function.encode(), before, frame.expansion.steps)
            except (LuaError, MemoryError):
                status, text, steps = b"limit", b"", frame.expansion.steps
            finally:
                del frames[before:]
            interruption = self._interruption
            if not before:
                self._interruption = None
                if status == b"limit" or self._lua.get_memory_used() > KEPT_MEMORY:
                    self._start()
        if interruption is not None:
            raise interruption
        frame.expansion.spend(int(steps) + STEPS_TO_START)
        if status == b"limit":
            raise OverLimit
        result = CONTROL.sub("\ufffd", text.decode("utf-8", "replace"))
        if status == b"error":
            raise TemplateError(result)
        return result

    def _answer(self, question: bytes, *arguments: object) -> tuple[object, object]:
        """Call a method of the host. No exception may pass into Lua, where it would be a Python object."""
        try:
            values = [self._from_lua(argument) for argument in arguments]
            return b"ok", self._to_lua(self._host.answer(question.decode(), values))
        except (TemplateError, ValueError, TypeError, LookupError, ArithmeticError, AttributeError) as error:
            return b"error", f"{question.decode()}: {error}".encode("utf-8", "replace")
        except BaseException as error:  # raised again once Lua has unwound
            self._interruption = error
            return b"limit", None

    @staticmethod
    def _from_lua(value: object) -> object:
        if isinstance(value, bytes):
            return value.decode("utf-8", "replace")
        if value is None or isinstance(value, int | float):
            return value
        raise TypeError("a string or a number was expected")

    def _to_lua(self, value: object) -> object:
        if isinstance(value, str):
            return value.encode("utf-8", "replace")
        if isinstance(value, list):
            return self._lua.table_from([self._to_lua(item) for item in value])
        if isinstance(value, dict):
            return self._lua.table_from({self._to_lua(key): self._to_lua(item) for key, item in value.items()})
        if value is None or isinstance(value, int | float):
            return value
        raise TypeError("not a Lua value")
