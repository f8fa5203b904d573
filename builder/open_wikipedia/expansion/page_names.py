"""The functions and variables that take a title apart, or make an address of it."""

import html
import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Literal
from urllib.parse import unquote_plus

from open_wikipedia.errors import TemplateError
from open_wikipedia.expansion.context import Context
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.wikis.numbers import leading_integer
from open_wikipedia.wikis.site import FILE, MEDIA, SPECIAL, Site, Target, url_escape

MARKUP = re.compile(
    r"""["&'<=>\[\]{|};] | ^[-+_~!#*:] | [_~]$ | !(?=!) | (?<=_)_ | :(?=//)
    | (?i:(?<=\bmailto)|(?<=\bnews)|(?<=\btel)|(?<=\burn)|(?<=\bgeo)|(?<=\bsms)|(?<=\bsip)):""",
    re.VERBOSE,
)
RELATIVE = re.compile(r"/|\.\.?(?:/|$)")
MOST_TITLE_PARTS = 25  # as in MediaWiki


@lru_cache(16)  # a page asks for its own name again and again
def escape_markup(title: str) -> str:
    return MARKUP.sub(lambda character: f"&#{ord(character[0])};", title)


def target_of(context: Context, name: str) -> Target | None:
    return context.site.target(decode_entities(name))


def _steps(site: Site, page: Target) -> list[str]:
    return page.name.split("/") if site.has_subpages(page.namespace) else [page.name]


def _root(site: Site, page: Target) -> str:
    rest = page.name.lstrip("/")
    return page.name.removesuffix(rest) + _steps(site, page._replace(name=rest))[0]


def _base(site: Site, page: Target) -> str:
    base = "/".join(_steps(site, page)[:-1])
    return base if base.strip("/") else page.name


def _subpage(site: Site, page: Target) -> str:
    return page.name if _base(site, page) == page.name else _steps(site, page)[-1]


def _talk_page(site: Site, page: Target) -> str:
    has_one = page.namespace >= 0 and page.name and not page.interwiki
    return site.full_name(page._replace(namespace=page.namespace | 1)) if has_one else ""


def _subject(namespace: int) -> int:
    return namespace & ~1 if namespace > 0 else namespace


OF_THE_TITLE: dict[str, Callable[[Site, Target], str]] = {
    "pagename": lambda _, page: page.name,
    "fullpagename": Site.full_name,
    "subpagename": _subpage,
    "rootpagename": _root,
    "basepagename": _base,
    "talkpagename": _talk_page,
    "subjectpagename": lambda site, page: site.full_name(page._replace(namespace=_subject(page.namespace))),
}
OF_THE_NAMESPACE: dict[str, Callable[[Site, int], str]] = {
    "namespace": lambda site, number: site.namespace_names.get(number, ""),
    "talkspace": lambda site, number: site.namespace_names.get(number | 1, "") if number >= 0 else "",
    "subjectspace": lambda site, number: site.namespace_names.get(_subject(number), ""),
}
# With an `e` at its end, each of these gives its form for an address.
ESCAPED = {f"{word}e": word for word in (*OF_THE_TITLE, *OF_THE_NAMESPACE)}
WORDS = (*OF_THE_TITLE, *OF_THE_NAMESPACE, *ESCAPED, "namespacenumber")


def name_part(word: str, context: Context, name: str | None = None, *_: str) -> str:
    """A part of the title `name`, or of the page's own. The namespace alone is read where that is enough."""
    page = None if name is None else target_of(context, name)
    if name is not None and page is None:
        return ""
    namespace = page.namespace if page else context.namespace
    if word == "namespacenumber":
        return str(namespace)
    plain = ESCAPED.get(word, word)
    if plain in OF_THE_NAMESPACE:
        has_none = plain == "talkspace" and page and (page.interwiki or not page.name)
        text = "" if has_none else OF_THE_NAMESPACE[plain](context.site, namespace)
        return text if plain == word else url_escape(text)
    text = OF_THE_TITLE[plain](context.site, page or Target("", *context.current_title(), ""))
    return escape_markup(text if plain == word else url_escape(text))


def titleparts(context: Context, name: str, count: str = "", first: str = "", *_: str) -> str:
    if (page := target_of(context, name)) is None:
        return name
    start, length = leading_integer(first), leading_integer(count)
    parts = context.site.full_name(page).split("/", MOST_TITLE_PARTS - 1)[start - (start > 0) :]
    return "/".join(parts[:length] if length else parts)


def rel2abs(context: Context, path: str, base: str = "", *_: str) -> str:
    path = path.rstrip(" /")
    if not path or RELATIVE.match(path):
        base = base or context.site.full_name(context.current_title())
        if path in ("", "."):
            return base
        path = f"{base}/{path}"
    steps: list[str] = []
    for step in path.split("/"):
        if step == ".." and not steps:
            raise TemplateError("a path above the root")
        if step == "..":
            steps.pop()
        elif step not in ("", "."):
            steps.append(step)
    return "/".join(steps)


def namespace_name(context: Context, name: str, *_: str, escape: Callable[[str], str] = str) -> str:
    number = leading_integer(name) or (0 if name.strip("0") == "" else context.site.namespace(name))
    return context.fail(f"ns:{name}") if number is None else escape(context.site.namespace_names.get(number, ""))


def special_page(context: Context, name: str, *_: str) -> str:
    """The special page by the name that it is given, not by its local one."""
    site = context.site
    return site.full_name(site.target(f"Special:{name}") or Target("", SPECIAL, "Badtitle", ""))


def _address(kind: Literal["local", "full", "canonical"], context: Context, name: str, query: str = "", *_: str) -> str:
    if (page := target_of(context, name) or context.site.target(unquote_plus(name))) is None:
        return context.fail(f"{kind}url")
    return context.site.page_url(kind, page._replace(namespace=FILE) if page.namespace == MEDIA else page, query)


def _in_html(function: Callable[..., str]) -> Callable[..., str]:
    return lambda *arguments: html.escape(function(*arguments), quote=False).replace('"', "&quot;")


ADDRESSES: dict[str, Callable[..., str]] = {
    "localurl": partial(_address, "local"),
    "fullurl": partial(_address, "full"),
    "canonicalurl": partial(_address, "canonical"),
}
ADDRESSES |= {f"{word}e": _in_html(function) for word, function in ADDRESSES.items()}
