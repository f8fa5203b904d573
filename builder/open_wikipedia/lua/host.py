"""What the `mw` libraries ask of Python. Questions and answers hold only strings, numbers and tables."""

import unicodedata
from typing import Literal

from open_wikipedia.lua.mw.hashes import Hashes
from open_wikipedia.lua.mw.languages import Languages
from open_wikipedia.lua.mw.pages import Pages
from open_wikipedia.lua.mw.texts import Texts, table_key

__all__ = ["LIBRARIES", "Host", "table_key"]

FILES = "shared util bits dump escaping json text html query uri site language title_fields title message services"
LIBRARIES = [f"mw/{name}" for name in FILES.split()]  # the .lua files, in the order of loading


class Host(Pages, Languages, Texts, Hashes):
    def ask_wikidata(self) -> None:
        self.context.ask_wikidata()

    def ask_now(self) -> int:
        return int(self.context.now().timestamp())

    def ask_upper(self, text: str) -> str:
        return text.upper()

    def ask_lower(self, text: str) -> str:
        return text.lower()

    def ask_normalize(self, form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
        if len(text) > 100_000:
            raise ValueError("string is too long")
        return unicodedata.normalize(form, text)

    def ask_category(self, codepoint: int) -> str:
        return unicodedata.category(chr(codepoint))
