"""The parser functions that take their arguments as text, by the name of their magic word."""

import re
from collections.abc import Callable
from functools import partial
from urllib.parse import quote, quote_plus

from open_wikipedia.expansion import date_functions, page_names, variables
from open_wikipedia.expansion.context import Context
from open_wikipedia.expansion.expression import evaluate, format_value
from open_wikipedia.markup.anchors import anchor_encode
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.markers import BREAK, HELD, KIND, POEM, POEM_END, SEAM, SHOWN, without_reserved
from open_wikipedia.wikis.codes import autonyms, bcp47, current_code, from_bcp47, language_names
from open_wikipedia.wikis.language import with_parameters
from open_wikipedia.wikis.numbers import leading_integer
from open_wikipedia.wikis.site import url_escape

HELD_OR_NOT = re.compile(f"({HELD}[^{HELD}]*+{HELD})")
# What stands for an extension tag, where MediaWiki has a strip marker.
TAG = re.compile(
    f"{HELD}[^{HELD}]*+{HELD}|{KIND}[^{KIND}]*+{KIND}|{POEM}[^{POEM}{POEM_END}]*+{POEM_END}|[{BREAK}{SEAM}{SHOWN}]"
)
LONGEST_PADDING = 500  # as in MediaWiki
NOT_IN_ISBN = re.compile(r"[^0-9X]")


def _around_held(text: str, change: Callable[[str], str]) -> str:
    if HELD not in text:
        return change(text)
    return "".join(piece if index % 2 else change(piece) for index, piece in enumerate(HELD_OR_NOT.split(text)))


def _without_tags(text: str) -> str:
    return text if text.isprintable() else TAG.sub("", text)


def _formatnum(context: Context, number: str, option: str = "", *_: str) -> str:
    language = context.site.language
    if option and context.is_word("rawsuffix", option):
        return _around_held(number, language.parse_number)
    if option and context.is_word("nocommafysuffix", option):
        return _around_held(number, partial(language.format_number, grouped=False))
    return _around_held(number, language.format_number)


def _padding(text: str, length: str = "", filler: str = "0", *_: str) -> str:
    missing = max(min(leading_integer(length), LONGEST_PADDING) - len(text), 0)
    return (_without_tags(filler)[:missing] * missing)[:missing]


def _urlencode(context: Context, text: str, style: str = "", *_: str) -> str:
    text = without_reserved(_without_tags(text))
    if style and context.is_word("url_wiki", style):
        return url_escape(text)
    if style and context.is_word("url_path", style):
        return quote(text, safe="", errors="replace")
    return quote_plus(text, errors="replace").replace("~", "%7E")


def _plural(context: Context, count: str, *forms: str) -> str:
    return context.site.language.plural(context.site.language.parse_number(count), list(forms))


def _gender(_context: Context, _user: str, *forms: str) -> str:
    """No dump tells a user's gender, so this is the neutral form."""
    return forms[2] if len(forms) > 2 else forms[0] if forms else ""


def _formal(context: Context, *forms: str) -> str:
    return forms[context.site.language.formal and len(forms) > 1]


def _message(context: Context, key: str, *parameters: str) -> str:
    """The wiki's own page for the message if it has one, else MediaWiki's text."""
    title = context.site.title(f"MediaWiki:{key}")
    if title and (own := context.content(title)) is not None:
        return context.expand_message(with_parameters(own, parameters))
    text = context.site.language.message(key, *parameters)
    return context.fail(f"int:{key}") if text is None else text


def _language(context: Context, code: str, reader: str = "", *_: str) -> str:
    names = language_names(reader.lower()) if reader else autonyms()
    code = code.lower() or context.site.language.code
    return names.get(current_code(code)) or names.get(code) or bcp47(code)


def _direction(context: Context, code: str, option: str = "", *_: str) -> str:
    code = from_bcp47(code) if context.is_word("language_option_bcp47", option) else code
    return "rtl" if context.site.language_named(code or context.site.language.code).rtl else "ltr"


def _pagesize(context: Context, name: str, option: str = "", *_: str) -> str:
    title = context.site.title(decode_entities(name))
    size = str(variables.page_size(context, title) if title else 0)
    return size if context.is_word("rawsuffix", option) else context.site.language.format_number(size)


def _of_a_revision(word: str, context: Context, name: str, *_: str) -> str:
    """A variable such as `{{PAGEID}}` for a named page. Of other pages, only whether they exist is known here."""
    title = context.site.title(decode_entities(name))
    if title is None or not (title == context.current_title() or context.exists(title)):
        return "0" if title and word == "pageid" else ""
    return variables.value(context, word) if title == context.current_title() else context.fail(word.upper())


def _content_model(context: Context, _form: str, name: str = "", *_: str) -> str:
    page = page_names.target_of(context, name)
    return variables.content_model(page.namespace if page else context.namespace)


def _isbn(_context: Context, isbn: str, *_: str) -> str:
    return f"[[Special:BookSources/{NOT_IN_ISBN.sub('', isbn.upper())}|ISBN {isbn}]]"


def _interwiki_link(_context: Context, prefix: str, title: str = "", label: str = "", *_: str) -> str:
    return f"[[:{prefix}:{title}|{label or f'{prefix}:{title}'}]]"


def _list(context: Context, *items: str) -> str:
    return context.site.language.phrases["comma-separator"].join(filter(None, items))


# Each takes the context and at least one argument, and ignores those that it has no use for.
WITH_HASH: dict[str, Callable[..., str]] = {
    "expr": lambda _, expression, *_rest: format_value(evaluate(expression)),
    "time": partial(date_functions.time, False),
    "timel": partial(date_functions.time, True),
    "timef": partial(date_functions.time_as_usual, False),
    "timefl": partial(date_functions.time_as_usual, True),
    "formatdate": date_functions.formatdate,
    "titleparts": page_names.titleparts,
    "rel2abs": page_names.rel2abs,
    "special": page_names.special_page,
    "speciale": lambda *arguments: url_escape(page_names.special_page(*arguments)),
    "commaSeparatedList": _list,
}
# Some of these have a `#` as a part of their name.
WITHOUT_HASH: dict[str, Callable[..., str]] = {
    "formatnum": _formatnum,
    "lc": lambda _, text, *_rest: _around_held(text, str.lower),
    "uc": lambda _, text, *_rest: _around_held(text, str.upper),
    "lcfirst": lambda context, text, *_: context.site.language.lower_first(text),
    "ucfirst": lambda context, text, *_: context.site.language.upper_first(text),
    "padleft": lambda _, text, *how: _padding(text, *how) + text,
    "padright": lambda _, text, *how: text + _padding(text, *how),
    "plural": _plural,
    "grammar": lambda context, case, word="", *_: context.site.language.grammar(_without_tags(word), case),
    "gender": _gender,
    "formal": _formal,
    "int": _message,
    "language": _language,
    "bcp47": lambda context, code, *_: bcp47(code or context.site.language.code),
    "dir": _direction,
    "bidi": lambda _, text, *_rest: text,  # without the marks of direction, which no text needs
    "ns": page_names.namespace_name,
    "nse": lambda *arguments: page_names.namespace_name(*arguments, escape=url_escape),
    "urlencode": _urlencode,
    "anchorencode": lambda _, text, *_rest: anchor_encode(_without_tags(text)),
    "pagesize": _pagesize,
    "contentmodel": _content_model,
    "isbn": _isbn,
    "interwikilink": _interwiki_link,
    **page_names.ADDRESSES,
    **{word: partial(page_names.name_part, word) for word in page_names.WORDS},
    **{
        word: partial(_of_a_revision, word)
        for word in (*variables.REVISION_DATES, "pageid", "revisionid", "revisionuser")
    },
    **{
        word: partial(variables.unavailable, word)
        for word in (*variables.COUNTS, "numberingroup", "pagesincategory", "pagesinnamespace")
    },
}
EAGER = WITH_HASH | WITHOUT_HASH
PREFIXES = {word: "#" if word in WITH_HASH else "" for word in EAGER}


def call_eager(context: Context, word: str, arguments: list[str]) -> str:
    return EAGER[word](context, *arguments)
