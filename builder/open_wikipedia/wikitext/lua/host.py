"""Everything that a module can ask of Python. Questions and answers hold only strings, numbers and tables."""

import hashlib
import json
import re
import unicodedata
from typing import TYPE_CHECKING, Any, Literal

from open_wikipedia.languages.language import autonyms, language, language_names
from open_wikipedia.languages.site import MODULE, Title
from open_wikipedia.wikitext.entities import decode_entities
from open_wikipedia.wikitext.extension_tags import strip_tags
from open_wikipedia.wikitext.markers import HELD_TEXT, held_text
from open_wikipedia.wikitext.templates.braces import Part, parse
from open_wikipedia.wikitext.templates.dates import format_date, parse_date
from open_wikipedia.wikitext.templates.frame import CHARACTERS_A_STEP, SPACE, Frame, TemplateError
from open_wikipedia.wikitext.templates.library import Entry

if TYPE_CHECKING:
    from open_wikipedia.wikitext.templates.expansion import Expansion
    from open_wikipedia.wikitext.templates.wiki import Wiki

LONGEST_TEXT = 4 * 1024 * 1024
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")
HASHES = frozenset({"md5", "sha1", "sha224", "sha256", "sha384", "sha512"})


def _key(name: str) -> str | int:
    return int(name) if INTEGER.fullmatch(name) else name


def _parts(pairs: tuple[str | None, ...]) -> list[Part]:
    return [Part(name, value or "") for name, value in zip(pairs[::2], pairs[1::2], strict=True)]


def _integer_keys(pairs: list[tuple[str, Any]]) -> dict[str | int, Any]:
    return {_key(name): value for name, value in pairs}


class Host:
    """Each `ask_` method answers the question of that name."""

    def __init__(self, wiki: "Wiki") -> None:
        self._wiki = wiki
        self._site = wiki.site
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

    def _entry(self, name: str) -> Entry | None:
        title = self._site.title(name)
        entry = self._wiki.library.get(title) if title and self._wiki.library else None
        self._expansion.spend(50 + (len(entry.text) // CHARACTERS_A_STEP if entry else 0))
        return entry

    def ask_module(self, name: str) -> str | None:
        title = self._site.title(name)
        found = self._wiki.source(title) if title and title.namespace == MODULE else None
        return found[1] if found else None

    def ask_content(self, name: str) -> str | None:
        return entry.text if (entry := self._entry(name)) else None

    def ask_redirect(self, name: str) -> str | None:
        return entry.redirect if (entry := self._entry(name)) else None

    def ask_exists(self, namespace: int, name: str) -> bool:
        return self._wiki.exists(Title(namespace, name))

    def ask_title(self, text: str, namespace: int) -> dict[str, object] | None:
        title = self._site.title(decode_entities(text), namespace)
        return {"namespace": title.namespace, "text": title.name} if title else None

    def ask_current_title(self) -> dict[str, object]:
        return {"namespace": 0, "text": self._expansion.current_title().name, "id": self._expansion.page.id}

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

    def ask_argument(self, frame: int, name: str) -> str | None:
        return self.frames[frame].argument(name)

    def ask_arguments(self, index: int) -> dict[str | int, str | None]:
        frame = self.frames[index]
        self._expansion.spend(len(frame.arguments))
        return {_key(name): frame.argument(name) for name in frame.arguments}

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

    def ask_wikidata(self) -> None:
        self._expansion.asked_wikidata = True

    def ask_now(self) -> int:
        return int(self._expansion.now().timestamp())

    def ask_date(self, code: str, pattern: str, date: str | None) -> str:
        self._expansion.spend(20 + len(pattern))
        return format_date(pattern, parse_date(date or "", self._expansion.now), language(code))

    def ask_format_number(self, code: str, number: str, grouped: bool) -> str:
        self._expansion.spend(len(number))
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
        self._expansion.spend(500)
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
        self._expansion.spend(len(text) // 20)
        return json.loads(text, object_pairs_hook=_integer_keys)

    def ask_hash(self, algorithm: str, text: str) -> str:
        if algorithm not in HASHES:
            raise ValueError(f"unknown hashing algorithm {algorithm}")
        return hashlib.new(algorithm, text.encode()).hexdigest()
