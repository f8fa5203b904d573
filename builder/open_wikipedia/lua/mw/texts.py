"""What mw.text asks: markers, named characters and JSON."""

import json
import re
from html.entities import html5
from typing import NoReturn

from open_wikipedia.lua.mw.asked import Asked
from open_wikipedia.markup.entities import ENTITY
from open_wikipedia.markup.markers import HELD_TEXT, SHOWN, held_text

INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")
ESCAPED_BY_NOWIKI = {"-{": "-&#123;", "}-": "&#125;-", "<": "&lt;", ">": "&gt;"}
STRING_OR_LAST_COMMA = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|,(?=\s*+[\]}])')
DEEPEST_JSON = 100
JSON_CHARACTERS_A_STEP = 10


def table_key(name: str) -> str | int:
    return int(name) if INTEGER.fullmatch(name) else name


def _unstripped(marker: re.Match[str]) -> str:
    if marker[1] != "nowiki":
        return marker[0]
    text = ENTITY.sub(lambda entity: f"&amp;{entity[0][1:]}", held_text(marker))  # held text has been decoded
    for mark, reference in ESCAPED_BY_NOWIKI.items():
        text = text.replace(mark, reference)
    return text


def _refuse_json(problem: str) -> NoReturn:
    raise ValueError(f"not valid JSON: {problem}")


def _as_table(value: object, keeps_keys: bool, depth: int = 0) -> object:
    """As in PHP, a list is an object whose keys count from 0. In Lua they count from 1, unless they are to be kept."""
    if not isinstance(value, list | dict):
        return value
    if depth == DEEPEST_JSON:
        _refuse_json("nested too deeply")
    members = enumerate(value) if isinstance(value, list) else zip(map(table_key, value), value.values(), strict=True)
    table = {key: _as_table(item, keeps_keys, depth + 1) for key, item in members}
    is_list = not keeps_keys and list(table) == list(range(len(table)))
    return list(table.values()) if is_list else table


class Texts(Asked):
    def ask_entity(self, reference: str) -> str | None:
        return html5.get(reference.removeprefix("&"))

    def ask_kill_markers(self, text: str) -> str:
        return HELD_TEXT.sub("", text).replace(SHOWN, "")

    def ask_unstrip_nowiki(self, text: str) -> str:
        return HELD_TEXT.sub(_unstripped, text)

    def ask_unstrip(self, text: str) -> str:
        return self.ask_kill_markers(self.ask_unstrip_nowiki(text))

    def ask_json(self, text: str, keeps_keys: bool = False, fixes: bool = False) -> object:
        self.context.spend(len(text) // JSON_CHARACTERS_A_STEP)
        text = STRING_OR_LAST_COMMA.sub(r"\1", text) if fixes else text
        try:
            return _as_table(json.loads(text, parse_int=float, parse_constant=_refuse_json), keeps_keys)
        except RecursionError:
            _refuse_json("nested too deeply")
