"""What mw.language and mw.message ask about languages."""

from open_wikipedia.errors import TemplateError
from open_wikipedia.lua.mw.asked import Asked
from open_wikipedia.wikis.codes import autonyms, bcp47, is_supported, language_names
from open_wikipedia.wikis.dates import written_date
from open_wikipedia.wikis.numbers import as_php_prints

STEPS_FOR_A_DATE = 20
FIRST_INEXACT = 2**53  # from here on, PHP gets a whole number as a float


def _as_text(number: float | str) -> str:
    if isinstance(number, str) or (isinstance(number, int) and abs(number) < FIRST_INEXACT):
        return str(number)
    return as_php_prints(float(number))


class Languages(Asked):
    def ask_language(self, code: str) -> dict[str, object]:
        language = self._site.language_named(code)
        return {
            "code": code,
            "bcp47": bcp47(code),
            "rtl": language.rtl,
            "fallbacks": language.fallbacks,
            "is_known": code in autonyms(),
            "is_supported": is_supported(code),
            "comma": language.message("comma-separator"),
            "conjunction": f"{language.message('and') or ''}{language.message('word-separator') or ''}",
            "ellipsis": language.message("ellipsis"),
        }

    def ask_language_name(self, code: str, reader: str) -> str:
        return self.ask_language_names(reader).get(code.lower(), "")

    def ask_language_names(self, reader: str) -> dict[str, str]:
        return language_names(reader.lower()) if reader else autonyms()

    def ask_date(self, code: str, pattern: str, date: str, is_local: bool) -> str | None:
        self.context.spend(STEPS_FOR_A_DATE + len(pattern))
        try:
            zone = self._site.time_zone if is_local else "UTC"
            return written_date(pattern, date, self.context.now, self._site.language_named(code), zone)
        except TemplateError:
            return None

    def ask_format_number(self, code: str, number: float | str, grouped: bool) -> str:
        self.context.spend(len(text := _as_text(number)))
        return self._site.language_named(code).format_number(text, grouped=grouped)

    def ask_parse_number(self, code: str, text: str) -> str:
        return self._site.language_named(code).parse_number(text)

    def ask_duration(self, code: str, unit: str, count: float) -> str | None:
        return self._site.language_named(code).message(f"duration-{unit}", self.ask_format_number(code, count, True))

    def ask_plural(self, code: str, count: float, *forms: str) -> str:
        return self._site.language_named(code).plural(str(count), list(forms))

    def ask_grammar(self, code: str, word: str, case: str) -> str:
        return self._site.language_named(code).grammar(word, case)

    def ask_upper_first(self, code: str, text: str) -> str:
        return self._site.language_named(code).upper_first(text)

    def ask_lower_first(self, code: str, text: str) -> str:
        return self._site.language_named(code).lower_first(text)

    def ask_message(self, code: str, key: str) -> str | None:
        return self._site.language_named(code).messages.get(key[:1].lower() + key[1:].replace(" ", "_"))
