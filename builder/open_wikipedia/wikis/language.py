"""A language as MediaWiki knows it: names of namespaces and magic words, numbers, the calendar."""

import re
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from open_wikipedia.wikis.records import keys, record

if TYPE_CHECKING:
    from babel.plural import PluralRule

ASCII_DIGITS = "0123456789"
MINUS = "\N{MINUS SIGN}"
NUMBER = re.compile(r"(-?)(?=\.?[0-9])([0-9]*)(\.[0-9]*)?([Ee][-+]?[0-9]+)?")
PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many")


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    namespaces: dict[str, str]
    namespace_aliases: dict[str, int]
    magic_words: dict[str, list[str]]
    digits: str
    decimal_mark: str
    group_mark: str
    group_sizes: list[int]  # the last group's, then the others'
    shortest_grouped: int
    rtl: bool
    messages: dict[str, str]  # the few that are punctuation
    months: list[str]
    months_genitive: list[str]
    months_short: list[str]
    weekdays: list[str]  # from Sunday
    weekdays_short: list[str]
    plural_rules: list[str]
    variants: list[str]  # by preference; empty without a language converter

    def format_number(self, text: str, *, grouped: bool = True) -> str:
        """Write every number in `text` the language's way."""

        def local(number: re.Match[str]) -> str:
            sign, whole, fraction, exponent = number.groups("")
            if grouped and len(whole) >= self.shortest_grouped:
                whole = self._in_groups(whole)
            return (MINUS if sign else "") + self.local_digits(
                whole + fraction.replace(".", self.decimal_mark) + exponent
            )

        return NUMBER.sub(local, text)

    def _in_groups(self, digits: str) -> str:
        last, other = self.group_sizes[0], self.group_sizes[-1]
        groups = [digits[max(end - other, 0) : end] for end in range(len(digits) - last, 0, -other)]
        return self.group_mark.join([*reversed(groups), digits[-last:]])

    def parse_number(self, text: str) -> str:
        """Undo `format_number`."""
        plain = text.translate(str.maketrans(self.digits + MINUS, ASCII_DIGITS + "-"))
        return plain.replace(self.group_mark, "").replace(self.decimal_mark, ".").replace(",", "")

    def local_digits(self, text: str) -> str:
        return text if self.digits == ASCII_DIGITS else text.translate(str.maketrans(ASCII_DIGITS, self.digits))

    def plural(self, count: str, forms: list[str]) -> str:
        """Choose among the forms that `{{plural:}}` takes, such as `["0=none", "one", "many"]`."""
        try:
            number = Decimal(repr(float(count)).removesuffix(".0"))
        except (ValueError, InvalidOperation):
            number = Decimal(0)
        general = []
        for form in forms:
            exactly, equals, text = form.partition("=")
            if not (equals and exactly.isdecimal()):
                general.append(form)
            elif exactly == str(number):
                return text
        category = self._plural_rule(number) if number.is_finite() else "other"
        index = len(self.plural_rules) if category == "other" else PLURAL_CATEGORIES.index(category)
        return general[min(index, len(general) - 1)] if general else ""

    @cached_property
    def _plural_rule(self) -> "PluralRule":
        from babel.plural import PluralRule

        return PluralRule(dict(zip(PLURAL_CATEGORIES, self.plural_rules, strict=False)))

    def upper_first(self, text: str) -> str:
        first = text[:1]
        if first == "i" and self.code in {"az", "kaa", "tr"}:
            return "İ" + text[1:]
        # Title case, as in MediaWiki: it leaves Georgian alone. `ß` has no one-letter capital, and stays.
        return capital + text[1:] if len(capital := first.title()) == 1 else text


@lru_cache(maxsize=64)
def language(code: str) -> Language:
    """The language, with English for whatever MediaWiki does not know of it."""
    english, own = record("languages", "en"), (record("languages", code) if code in keys("languages") else {})
    words = {
        name: [*own.get("magic_words", {}).get(name, ()), *forms] for name, forms in english["magic_words"].items()
    }
    return Language(code, **{**english, **own, "magic_words": words})


def autonyms() -> dict[str, str]:
    names: dict[str, str] = record("common", "autonyms")
    return names


@lru_cache(maxsize=16)
def language_names(reader: str) -> dict[str, str]:
    """Each language's name in the language `reader`, from CLDR as on Wikipedia, or else in itself."""
    from babel import Locale, UnknownLocaleError

    try:
        translated = Locale.parse(reader, sep="-").languages
    except (UnknownLocaleError, ValueError):
        return autonyms()
    names = {code.lower().replace("_", "-"): name for code, name in translated.items()}
    return {**autonyms(), **names, **({reader: autonyms()[reader]} if reader in autonyms() else {})}
