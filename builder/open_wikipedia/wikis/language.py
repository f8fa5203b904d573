"""A language as MediaWiki knows it: names of namespaces and magic words, numbers, the calendar."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from open_wikipedia.errors import TemplateError
from open_wikipedia.wikis.codes import autonyms, current_code
from open_wikipedia.wikis.grammar import inflect
from open_wikipedia.wikis.numbers import NumberFormat, leading_float
from open_wikipedia.wikis.records import record

if TYPE_CHECKING:
    from babel.plural import PluralRule

PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many")
EXPLICIT_FORM = re.compile(r"[0-9]=")
PARAMETER = re.compile(r"\$([1-9])")
PLURAL_CALL = re.compile(r"\{\{plural:([^{}|]*+)\|([^{}]*+)\}\}", re.IGNORECASE)
LONGEST_MESSAGE = 2 * 1024 * 1024  # what MediaWiki allows the calls of a page
MONTH_KEYS = "january february march april may_long june july august september october november december".split()
WEEKDAY_KEYS = "sunday monday tuesday wednesday thursday friday saturday".split()


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    fallbacks: list[str]
    namespaces: dict[str, str]
    namespace_aliases: dict[str, int]
    magic_words: dict[str, list[str]]
    numbers: NumberFormat
    rtl: bool
    formal: bool
    capital_i: str  # Turkic languages pair i with İ, and ı with I
    small_i: dict[str, str]
    link_trail: str  # a regular expression for the letters after `]]` that join the label
    phrases: dict[str, str]  # the few messages that are punctuation, a unit or a name
    months: list[str]
    months_genitive: list[str]
    months_short: list[str]
    weekdays: list[str]  # from Sunday
    weekdays_short: list[str]
    date_patterns: dict[str, str]  # for a time, a date, both, and a pretty date without its year
    plural_rules: list[str]
    variants: list[str]  # by preference; empty without a language converter

    def format_number(self, text: str, *, grouped: bool = True) -> str:
        return self.phrases["formatnum-nan"] if text == "NAN" else self.numbers.write(text, grouped=grouped)

    def parse_number(self, text: str) -> str:
        return "NAN" if text == self.phrases["formatnum-nan"] else self.numbers.read(text)

    def plural(self, count: str, forms: list[str]) -> str:
        """Choose among the forms that `{{plural:}}` takes, such as `["0=none", "one", "many"]`."""
        number = repr(leading_float(count)).removesuffix(".0")
        general = []
        for form in forms:
            if "=" not in form or not EXPLICIT_FORM.search(form):
                general.append(form)
            elif form.startswith(f"{number}="):
                return form[len(number) + 1 :]
        return general[min(_plural_index(self, number), len(general) - 1)] if general else ""

    @cached_property
    def plural_rule(self) -> "PluralRule":
        from babel.plural import PluralRule

        return PluralRule(dict(zip(PLURAL_CATEGORIES, self.plural_rules, strict=False)))

    def grammar(self, word: str, case: str) -> str:
        return inflect(self.code, self.fallbacks, word, case)

    @cached_property
    def messages(self) -> dict[str, str]:
        calendar = {
            **dict(zip(MONTH_KEYS, self.months, strict=True)),
            **{
                f"{key.removesuffix('_long')}-gen": name
                for key, name in zip(MONTH_KEYS, self.months_genitive, strict=True)
            },
            **{key[:3]: name for key, name in zip(MONTH_KEYS, self.months_short, strict=True)},
            **dict(zip(WEEKDAY_KEYS, self.weekdays, strict=True)),
            **{key[:3]: name for key, name in zip(WEEKDAY_KEYS, self.weekdays_short, strict=True)},
        }
        # By custom, the wikis keep the reader's language code in a message of their own.
        return {**self.phrases, **calendar, "lang": self.code}

    def message(self, key: str, *parameters: str) -> str | None:
        """The message with its parameters and plural forms filled in; None if this package lacks it."""
        text = self.messages.get(self.lower_first(key).replace(" ", "_"))
        return text and PLURAL_CALL.sub(self._plural_of, with_parameters(text, parameters))

    def _plural_of(self, call: re.Match[str]) -> str:
        return self.plural(self.parse_number(call[1]), [form.strip() for form in call[2].split("|")])

    def upper_first(self, text: str) -> str:
        first = text[:1]
        if first == "i":
            return self.capital_i + text[1:]
        # Title case, as in MediaWiki: it leaves Georgian alone. `ß` has no one-letter capital, and stays.
        return capital + text[1:] if len(capital := first.title()) == 1 else text

    def lower_first(self, text: str) -> str:
        first = text[:1]
        return self.small_i.get(first, first.lower()) + text[1:]


def with_parameters(message: str, parameters: Sequence[str]) -> str:
    """`message` with `$1`, `$2` and so on replaced, as far as there are parameters."""
    if message.count("$") * max(map(len, parameters), default=0) > LONGEST_MESSAGE:
        raise TemplateError("the message is too long")
    values = {str(number): value for number, value in enumerate(parameters, 1)}
    return PARAMETER.sub(lambda place: values.get(place[1], place[0]), message)


@lru_cache(maxsize=4096)
def _plural_index(language: Language, number: str) -> int:
    count = Decimal(number)
    category = language.plural_rule(count) if count.is_finite() and count.adjusted() < 25 else "other"
    return len(language.plural_rules) if category == "other" else PLURAL_CATEGORIES.index(category)


def _facts(code: str) -> dict[str, Any]:
    """A record holds what differs from that of its base language. In a table, null takes an entry away."""
    own = record("languages", code) or {"base": "en", "fallbacks": ["en"]}
    facts = _facts(own.pop("base")) if "base" in own else {"magic_words": {}}
    for name, value in own.items():
        if isinstance(value, dict):
            value = {key: entry for key, entry in (facts.get(name, {}) | value).items() if entry is not None}
        facts[name] = value
    return facts


@cache
def _english_words() -> dict[str, list[str]]:
    words: dict[str, list[str]] = record("magic_words", "english")
    return words


@cache
def _known(code: str) -> Language:
    facts = _facts(current_code(code))
    local, numbers = facts.pop("magic_words"), facts.pop("numbers")
    words = _english_words() | {word: [*own, *_english_words()[word]] for word, own in local.items()}
    return Language(code, magic_words=words, numbers=NumberFormat(**numbers, native_digits=numbers["digits"]), **facts)


@lru_cache(maxsize=64)
def language(code: str) -> Language:
    """The language, with English for whatever MediaWiki does not know of it."""
    return _known(code) if code in autonyms() else replace(_known("en"), code=code, fallbacks=["en"])
