"""What the `mw` libraries ask of Python. Questions and answers hold only strings, numbers and tables."""

from open_wikipedia.lua.mw.hashes import Hashes
from open_wikipedia.lua.mw.languages import Languages
from open_wikipedia.lua.mw.pages import Pages
from open_wikipedia.lua.mw.texts import Texts, table_key

__all__ = ["LIBRARIES", "Host", "table_key"]

FILES = """shared util bits dump escaping json text html_text html query uri site durations language
    title_fields title message services"""
LIBRARIES = [f"mw/{name}" for name in FILES.split()]  # the .lua files, in the order of loading


class Host(Pages, Languages, Texts, Hashes):
    def ask_wikidata(self) -> None:
        self.context.ask_wikidata()

    def ask_now(self) -> int:
        return int(self.context.now().timestamp())
