"""The Lua runtime, and the one door between it and Python."""

import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lupa.lua51 import LuaError, LuaRuntime

from open_wikipedia.errors import TemplateError
from open_wikipedia.lua import strings
from open_wikipedia.lua.frames import Encoded, Frames
from open_wikipedia.lua.host import LIBRARIES, Host
from open_wikipedia.lua.protocol import CHARACTERS_A_STEP, Context, Frame
from open_wikipedia.wikis.site import Site

FILES = ("limits", "arguments", "patterns", "standard", "ustring", "data", *LIBRARIES, "frame", "sandbox")
MEGABYTE = 1024 * 1024
# limits.lua stops a module at the soft limit. The room above it is for the values that Python hands over.
SOFT_MEMORY, HARD_MEMORY = 128 * MEGABYTE, 256 * MEGABYTE
LONGEST_QUESTION = 4 * MEGABYTE
STEPS_TO_START, STEPS_TO_ASK = 25, 5
# MediaWiki replaces control characters too. The others are markers, which pass through a module in its arguments.
CONTROL = re.compile(r"[\x00\x0b\x0c\x0e-\x1f]")
BAD_QUESTION = TemplateError, ValueError, TypeError, LookupError, ArithmeticError, AttributeError
PLAIN = frozenset({int, float, bool, type(None)})


def _no_attributes(*_: object) -> None:
    raise AttributeError("Lua has no access to Python objects")


class Engine:
    def __init__(self, site: Site) -> None:
        self._host, self._frames = Host(site), Frames(site)
        # Each answer, and whether it takes text rather than bytes.
        self._answers: dict[bytes, tuple[Callable[..., object], bool]] = {
            name.removeprefix("ask_").encode(): (getattr(owner, name), True)
            for owner in (self._host, self._frames)
            for name in dir(owner)
            if name.startswith("ask_")
        } | {name.encode(): (answer, False) for name, answer in strings.ANSWERS.items()}
        self._lock = threading.RLock()
        self._interruption: BaseException | None = None
        self._context: Any = None
        self._page, self._kind = 0, b""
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
        self._table = self._lua.table_from
        core = self._table({b"python": self._answer, b"memory_limit": SOFT_MEMORY})
        for name in FILES:
            self._lua.execute((Path(__file__).parent / f"{name}.lua").read_bytes(), core, name=f"={name}")
        self._invoke = core[b"invoke"]

    def invoke(self, context: Context, module: str, function: str, frame: Frame, parent: Frame) -> str:
        with self._lock:
            if context is not self._context:
                self._context = self._host.context = self._frames.context = context
                self._page += 1
                self._kind = b"%d %d" % (context.namespace, context.is_brief)
            frames = self._frames.open
            first = len(frames)
            frames += frame, parent
            try:
                call = module.encode(), function.encode(), first, context.steps, self._kind, self._page
                status, text, steps = self._invoke(*call)
            except (LuaError, MemoryError):  # outside the sandbox's own guard, so its state is in doubt
                status, text, steps = b"limit", b"", 0
                if not first:
                    self._start()
            finally:
                del frames[first:]
            interruption, self._interruption = self._interruption, None
        context.steps -= int(steps) + STEPS_TO_START
        if interruption is not None:
            raise interruption
        if status == b"limit":
            context.spend(context.steps + 1)
        result = text.decode("utf-8", "replace")
        if status == b"error":
            raise TemplateError(result)
        return result if result.isprintable() else CONTROL.sub("\ufffd", result)

    def _answer(self, question: bytes, *arguments: Any) -> tuple[object, ...]:
        """True and the answer, False and an error, or None to stop. No Python object may pass into Lua."""
        try:
            answer, takes_text = self._answers[question]
            size, values = 0, []
            for value in arguments:
                if type(value) is bytes:
                    size += len(value)
                    value = value.decode("utf-8", "replace") if takes_text else value
                elif type(value) not in PLAIN:
                    raise TypeError("a string or a number was expected")
                values.append(value)
            if size > LONGEST_QUESTION:
                raise ValueError("string is too long")
            if self._context and question != b"end_data":
                self._context.spend(STEPS_TO_ASK + size // CHARACTERS_A_STEP)
            result = answer(*values)
            if type(result) is tuple:
                return True, *map(self._to_lua, result)
            return True, self._to_lua(result)
        except BAD_QUESTION as error:
            return False, f"{question.decode()}: {error}".encode("utf-8", "replace")
        except BaseException as error:  # raised again once Lua has unwound
            self._interruption = error
            return None, None

    def _to_lua(self, value: Any) -> object:
        kind = type(value)
        if kind is str:
            return value.encode("utf-8", "replace")
        if kind is bytes or kind in PLAIN:
            return value
        if kind is Encoded:
            return self._table(value)
        if self._context:
            self._context.spend(len(value))
        if kind is dict:
            return self._table({self._to_lua(key): self._to_lua(item) for key, item in value.items()})
        return self._table(list(map(self._to_lua, value)))
