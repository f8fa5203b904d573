"""What the `mw` libraries ask of Python. Questions and answers hold only strings, numbers and tables."""

import hashlib
import json
import re
import unicodedata
from typing import Any, Literal

from open_wikipedia.lua.protocol import Context
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.markers import HELD_TEXT, held_text
from open_wikipedia.wikis.dates import format_date, parse_date
from open_wikipedia.wikis.language import autonyms, language, language_names
from open_wikipedia.wikis.site import Site, Title

LIBRARIES = "util text html uri title language site".split()  # the .lua files, in the order of loading
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")
HASHES = frozenset({"md5", "sha1", "sha224", "sha256", "sha384", "sha512"})


def table_key(name: str) -> str | int:
    return int(name) if INTEGER.fullmatch(name) else name


def _integer_keys(pairs: list[tuple[str, Any]]) -> dict[str | int, Any]:
    return {table_key(name): value for name, value in pairs}


class Host:
    """Each `ask_` method answers the question of that name."""

    context: Context  # that of the call which is running

    def __init__(self, site: Site) -> None:
        self._site = site

    def ask_content(self, name: str) -> str | None:
        return self.context.content(title) if (title := self._site.title(name)) else None

    def ask_redirect(self, name: str) -> str | None:
        return self.context.redirect(title) if (title := self._site.title(name)) else None

    def ask_exists(self, namespace: int, name: str) -> bool:
        return self.context.exists(Title(namespace, name))

    def ask_title(self, text: str, namespace: int) -> dict[str, object] | None:
        title = self._site.title(decode_entities(text), namespace)
        return {"namespace": title.namespace, "text": title.name} if title else None

    def ask_current_title(self) -> dict[str, object]:
        return {"namespace": 0, "text": self.context.current_title().name, "id": self.context.current_id()}

    def ask_namespace(self, name: str) -> int | None:
        return self._site.namespace(name) if name else 0

    def ask_site(self) -> dict[str, object]:
        site = self._site
        return {
            "name": site.name,
            "server": site.server,
            "messages": site.language.messages,
            "language": site.language.code,
            "namespaces": site.namespace_names,
            "canonical_names": site.canonical_names,
        }

    def ask_wikidata(self) -> None:
        self.context.ask_wikidata()

    def ask_now(self) -> int:
        return int(self.context.now().timestamp())

    def ask_date(self, code: str, pattern: str, date: str | None) -> str:
        self.context.spend(20 + len(pattern))
        return format_date(pattern, parse_date(date or "", self.context.now), language(code))

    def ask_format_number(self, code: str, number: str, grouped: bool) -> str:
        self.context.spend(len(number))
        return language(code).format_number(number, grouped=grouped)

    def ask_parse_number(self, code: str, text: str) -> str:
        return language(code).parse_number(text)

    def ask_plural(self, code: str, count: str, *forms: str) -> str:
        return language(code).plural(count, list(forms))

    def ask_is_rtl(self, code: str) -> bool:
        return language(code).rtl

    def ask_upper_first(self, code: str, text: str) -> str:
        return language(code).upper_first(text)

    def ask_language_name(self, code: str, reader: str | None) -> str:
        return (language_names(reader) if reader else autonyms()).get(code, "")

    def ask_language_names(self, reader: str | None) -> dict[str, str]:
        self.context.spend(500)
        return language_names(reader) if reader else autonyms()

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

    def ask_decode_entities(self, text: str) -> str:
        return decode_entities(text)

    def ask_unstrip_nowiki(self, text: str) -> str:
        return HELD_TEXT.sub(lambda marker: held_text(marker) if marker[1] == "nowiki" else marker[0], text)

    def ask_json(self, text: str) -> object:
        self.context.spend(len(text) // 20)
        return json.loads(text, object_pairs_hook=_integer_keys)

    def ask_hash(self, algorithm: str, text: str) -> str:
        if algorithm not in HASHES:
            raise ValueError(f"unknown hashing algorithm {algorithm}")
        return hashlib.new(algorithm, text.encode()).hexdigest()
