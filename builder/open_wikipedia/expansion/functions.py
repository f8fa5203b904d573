"""The parser functions, by the name of their magic word."""

import re
from collections.abc import Callable
from urllib.parse import quote, quote_plus

from open_wikipedia.expansion.context import Context
from open_wikipedia.expansion.expression import evaluate, format_value
from open_wikipedia.expansion.variables import escape_markup
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.markers import GAP, SHOWN
from open_wikipedia.wikis.dates import format_date, parse_date
from open_wikipedia.wikis.language import autonyms, language, language_names
from open_wikipedia.wikis.site import url_escape

HELD_OR_NOT = re.compile("(\x7f[^\x7f]*\x7f)")
LEADING_INTEGER = re.compile(r"\s*([-+]?[0-9]{1,18})")
LONGEST_PADDING = 500  # as in MediaWiki
ANCHOR_MARKUP = re.compile(r"\[\[(?:[^\[\]|]*+\|)?|\]\]|''+|<[^<>]*+>")


def _integer(text: str) -> int:
    return int(match[1]) if (match := LEADING_INTEGER.match(text)) else 0


def _around_held(text: str, change: Callable[[str], str]) -> str:
    return "".join(piece if index % 2 else change(piece) for index, piece in enumerate(HELD_OR_NOT.split(text)))


def _formatnum(context: Context, number: str, option: str) -> str:
    numbers = context.site.language
    if context.is_word("rawsuffix", option):
        return _around_held(number, numbers.parse_number)
    grouped = not context.is_word("nocommafysuffix", option)
    return _around_held(number, lambda text: numbers.format_number(text, grouped=grouped))


def _padding(text: str, length: str, filler: str) -> str:
    missing = max(min(_integer(length), LONGEST_PADDING) - len(text), 0)
    return (HELD_OR_NOT.sub("", filler).replace(SHOWN, "")[:missing] * missing)[:missing]


def _time(context: Context, pattern: str, date: str, code: str) -> str:
    context.spend(20 + len(pattern))
    names = language(code) if code in autonyms() else context.site.language
    return format_date(pattern, parse_date(date, context.now), names)


def _titleparts(context: Context, name: str, count: str, first: str) -> str:
    title = context.site.title(decode_entities(name))
    if title is None:
        return name
    start, length = _integer(first), _integer(count)
    pieces = context.site.full_name(title).split("/", 24)[start - (start > 0) :]
    return "/".join(pieces[:length] if length else pieces)


def _rel2abs(context: Context, path: str, base: str) -> str:
    relative = path.startswith(("/", "./", "../")) or path in ("", ".", "..")
    steps: list[str] = []
    for step in (f"{base or context.current_title().name}/{path}" if relative else path).split("/"):
        steps = steps[:-1] if step == ".." else steps if step in ("", ".") else [*steps[:100], step]
    return "/".join(steps)


def _ns(context: Context, name: str) -> str:
    number = _integer(name) if LEADING_INTEGER.match(name) else context.site.namespace(name)
    return context.site.namespace_names.get(number or 0, "")


def _url(context: Context, name: str, query: str) -> str:
    site = context.site
    title = site.title(decode_entities(name))
    if title is None:
        return GAP
    page = site.full_name(title)
    return f"{site.server}/w/index.php?title={url_escape(page)}&{query}" if query else site.url(page)


def _urlencode(context: Context, text: str, style: str) -> str:
    text = HELD_OR_NOT.sub("", text).replace(SHOWN, "")
    if context.is_word("url_wiki", style):
        return url_escape(text)
    return quote(text, safe="") if context.is_word("url_path", style) else quote_plus(text).replace("~", "%7E")


def _message(context: Context, name: str, value: str) -> str:
    message = context.site.language.messages.get(name.lower())
    return context.fail(f"int:{name}") if message is None else message.replace("$1", value)


def _language(_: Context, code: str, reader: str) -> str:
    return (language_names(reader.lower()) if reader else autonyms()).get(code.lower(), code)


# These take their arguments as text. The tuple holds the defaults, and so the count, of those after the first.
EAGER: dict[str, tuple[Callable[..., str], tuple[str, ...]]] = {
    "expr": (lambda _, expression: format_value(evaluate(expression)), ()),
    "time": (_time, ("", "")),
    "timel": (_time, ("", "")),
    "titleparts": (_titleparts, ("", "")),
    "rel2abs": (_rel2abs, ("",)),
    "formatnum": (_formatnum, ("",)),
    "formatdate": (lambda _, date: date, ()),
    "lc": (lambda _, text: _around_held(text, str.lower), ()),
    "uc": (lambda _, text: _around_held(text, str.upper), ()),
    "lcfirst": (lambda _, text: text[:1].lower() + text[1:], ()),
    "ucfirst": (lambda context, text: context.site.language.upper_first(text), ()),
    "padleft": (lambda _, text, length, filler: _padding(text, length, filler) + text, ("", "0")),
    "padright": (lambda _, text, length, filler: text + _padding(text, length, filler), ("", "0")),
    "grammar": (lambda _, _case, word: word, ("",)),
    "gender": (lambda _, _user, masculine, _feminine, neutral: neutral or masculine, ("", "", "")),
    "language": (_language, ("",)),
    "bidi": (lambda _, text: text, ()),
    "ns": (_ns, ()),
    "nse": (lambda context, name: url_escape(_ns(context, name)), ()),
    "special": (lambda context, name: f"{_ns(context, '-1')}:{name}", ()),
    "urlencode": (_urlencode, ("",)),
    "anchorencode": (lambda _, text: escape_markup("_".join(ANCHOR_MARKUP.sub("", text).split())), ()),
    "int": (_message, ("",)),
    **dict.fromkeys(("fullurl", "fullurle", "canonicalurl", "canonicalurle"), (_url, ("",))),
    **dict.fromkeys(("localurl", "localurle"), (lambda e, *page: _url(e, *page).removeprefix(e.site.server), ("",))),
}
WITH_HASH = "expr formatdate rel2abs special time timel titleparts".split()
PREFIXES = {word: "#" if word in WITH_HASH else "" for word in (*EAGER, "plural")}


def call_eager(context: Context, word: str, arguments: list[str]) -> str:
    if word == "plural":
        numbers = context.site.language
        return numbers.plural(numbers.parse_number(arguments[0]), arguments[1:])
    function, defaults = EAGER[word]
    return function(context, *arguments[: 1 + len(defaults)], *defaults[len(arguments) - 1 :])
