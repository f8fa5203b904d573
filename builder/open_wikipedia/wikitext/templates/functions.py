"""The parser functions, by the name of their magic word."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING
from urllib.parse import quote, quote_plus

from open_wikipedia.languages.language import autonyms, language, language_names
from open_wikipedia.languages.site import MODULE, url_escape
from open_wikipedia.wikitext.entities import decode_entities
from open_wikipedia.wikitext.extension_tags import EXTENSION_TAGS, REMOVED, render_tag
from open_wikipedia.wikitext.markers import BREAK, GAP, SHOWN
from open_wikipedia.wikitext.templates.braces import Part
from open_wikipedia.wikitext.templates.conditions import CONDITIONS
from open_wikipedia.wikitext.templates.dates import format_date, parse_date
from open_wikipedia.wikitext.templates.expression import evaluate, format_value
from open_wikipedia.wikitext.templates.frame import SPACE, Frame
from open_wikipedia.wikitext.templates.variables import escape_markup

if TYPE_CHECKING:
    from open_wikipedia.wikitext.templates.expansion import Expansion

HELD_OR_NOT = re.compile("(\x7f[^\x7f]*\x7f)")
LEADING_INTEGER = re.compile(r"\s*([-+]?[0-9]{1,18})")
LONGEST_PADDING = 500  # as in MediaWiki
ANCHOR_MARKUP = re.compile(r"\[\[(?:[^\[\]|]*+\|)?|\]\]|''+|<[^<>]*+>")


def _integer(text: str) -> int:
    return int(match[1]) if (match := LEADING_INTEGER.match(text)) else 0


def _around_held(text: str, change: Callable[[str], str]) -> str:
    return "".join(piece if index % 2 else change(piece) for index, piece in enumerate(HELD_OR_NOT.split(text)))


def _tag(frame: Frame, name: str, parts: list[Part]) -> str:
    name = name.lower()
    if name in REMOVED:
        return REMOVED[name]
    content = frame.whole(parts[0]) if parts else ""
    attributes = "".join(
        f' {frame.expand(part.name).strip(SPACE)}="{frame.expand(part.value).strip(SPACE + chr(34) + chr(39))}"'
        for part in parts[1:]
        if part.name is not None
    )
    return (
        render_tag(name, attributes, content) if name in EXTENSION_TAGS else f"<{name}{attributes}>{content}</{name}>"
    )


def _invoke(frame: Frame, module: str, parts: list[Part]) -> str:
    expansion = frame.expansion
    title = expansion.site.title(module, MODULE)
    if title is None or title.namespace != MODULE or not expansion.wiki.exists(title):
        return expansion.fail(expansion.site.full_name(title) if title else "#invoke")
    return expansion.wiki.lua.invoke(title, frame.trimmed(parts, 0), Frame(expansion, title, frame, parts[1:]))


def _wikidata(frame: Frame, _first: str, _parts: list[Part]) -> str:
    frame.expansion.asked_wikidata = True
    return ""


def _formatnum(expansion: "Expansion", number: str, option: str) -> str:
    numbers = expansion.site.language
    if expansion.wiki.is_word("rawsuffix", option):
        return _around_held(number, numbers.parse_number)
    grouped = not expansion.wiki.is_word("nocommafysuffix", option)
    return _around_held(number, lambda text: numbers.format_number(text, grouped=grouped))


def _padding(text: str, length: str, filler: str) -> str:
    missing = max(min(_integer(length), LONGEST_PADDING) - len(text), 0)
    return (HELD_OR_NOT.sub("", filler).replace(SHOWN, "")[:missing] * missing)[:missing]


def _time(expansion: "Expansion", pattern: str, date: str, code: str) -> str:
    expansion.spend(20 + len(pattern))
    names = language(code) if code in autonyms() else expansion.site.language
    return format_date(pattern, parse_date(date, expansion.now), names)


def _titleparts(expansion: "Expansion", name: str, count: str, first: str) -> str:
    title = expansion.site.title(decode_entities(name))
    if title is None:
        return name
    start, length = _integer(first), _integer(count)
    pieces = expansion.site.full_name(title).split("/", 24)[start - (start > 0) :]
    return "/".join(pieces[:length] if length else pieces)


def _rel2abs(expansion: "Expansion", path: str, base: str) -> str:
    relative = path.startswith(("/", "./", "../")) or path in ("", ".", "..")
    steps: list[str] = []
    for step in (f"{base or expansion.current_title().name}/{path}" if relative else path).split("/"):
        steps = steps[:-1] if step == ".." else steps if step in ("", ".") else [*steps[:100], step]
    return "/".join(steps)


def _ns(expansion: "Expansion", name: str) -> str:
    number = _integer(name) if LEADING_INTEGER.match(name) else expansion.site.namespace(name)
    return expansion.site.namespace_names.get(number or 0, "")


def _url(expansion: "Expansion", name: str, query: str) -> str:
    site = expansion.site
    title = site.title(decode_entities(name))
    if title is None:
        return GAP
    page = site.full_name(title)
    return f"{site.server}/w/index.php?title={url_escape(page)}&{query}" if query else site.url(page)


def _urlencode(expansion: "Expansion", text: str, style: str) -> str:
    text = HELD_OR_NOT.sub("", text).replace(SHOWN, "")
    if expansion.wiki.is_word("url_wiki", style):
        return url_escape(text)
    return quote(text, safe="") if expansion.wiki.is_word("url_path", style) else quote_plus(text).replace("~", "%7E")


def _message(expansion: "Expansion", name: str, value: str) -> str:
    message = expansion.site.language.messages.get(name.lower())
    return expansion.fail(f"int:{name}") if message is None else message.replace("$1", value)


def _language(_: "Expansion", code: str, reader: str) -> str:
    return (language_names(reader.lower()) if reader else autonyms()).get(code.lower(), code)


# These take the first argument, and the others unexpanded.
LAZY: dict[str, Callable[[Frame, str, list[Part]], str]] = {
    **CONDITIONS,
    "tag": _tag,
    "invoke": _invoke,
    "property": _wikidata,
    "statements": _wikidata,
    **dict.fromkeys(("categorytree", "babel"), lambda *_: BREAK),
    **dict.fromkeys(
        """assessment cascadingsources coordinates defaultsort displaytitle filepath isin noexternallanglinks
        PAGEBANNER protectionexpiry protectionlevel related shortdesc""".split(),
        lambda *_: "",
    ),
}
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
    "ucfirst": (lambda expansion, text: expansion.site.language.upper_first(text), ()),
    "padleft": (lambda _, text, length, filler: _padding(text, length, filler) + text, ("", "0")),
    "padright": (lambda _, text, length, filler: text + _padding(text, length, filler), ("", "0")),
    "grammar": (lambda _, _case, word: word, ("",)),
    "gender": (lambda _, _user, masculine, _feminine, neutral: neutral or masculine, ("", "", "")),
    "language": (_language, ("",)),
    "bidi": (lambda _, text: text, ()),
    "ns": (_ns, ()),
    "nse": (lambda expansion, name: url_escape(_ns(expansion, name)), ()),
    "special": (lambda expansion, name: f"{_ns(expansion, '-1')}:{name}", ()),
    "urlencode": (_urlencode, ("",)),
    "anchorencode": (lambda _, text: escape_markup("_".join(ANCHOR_MARKUP.sub("", text).split())), ()),
    "int": (_message, ("",)),
    **dict.fromkeys(("fullurl", "fullurle", "canonicalurl", "canonicalurle"), (_url, ("",))),
    **dict.fromkeys(("localurl", "localurle"), (lambda e, *page: _url(e, *page).removeprefix(e.site.server), ("",))),
}
WITH_HASH = """assessment babel categorytree coordinates expr formatdate if ifeq iferror ifexist ifexpr invoke isin
    property rel2abs related special statements switch tag time timel titleparts""".split()
PREFIXES = {word: "#" if word in WITH_HASH else "" for word in (*LAZY, *EAGER, "plural")}


def call_eager(expansion: "Expansion", word: str, arguments: list[str]) -> str:
    if word == "plural":
        numbers = expansion.site.language
        return numbers.plural(numbers.parse_number(arguments[0]), arguments[1:])
    function, defaults = EAGER[word]
    return function(expansion, *arguments[: 1 + len(defaults)], *defaults[len(arguments) - 1 :])
