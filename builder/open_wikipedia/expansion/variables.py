"""Variables such as `{{PAGENAME}}` and `{{CURRENTYEAR}}`."""

import re
from collections.abc import Callable

from open_wikipedia.expansion.context import Context
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.wikis.dates import format_date
from open_wikipedia.wikis.site import ARTICLE, CATEGORY, FILE, Site, Title, url_escape

MARKUP = re.compile(r"""["&'<=>\[\]{|};]|^[#*: ]|(?<=\n)[#*: \n]|(?<=_)_|:(?=//)""")
DATE_CODES = {
    "year": "Y", "month": "m", "month1": "n", "monthname": "F", "monthnamegen": "xg", "monthabbrev": "M",
    "day": "j", "day2": "d", "dayname": "l", "dow": "w", "week": "W", "hour": "H", "time": "xNH:i",
    "timestamp": "xNYmdHis",
}  # fmt: skip
DATES = {clock + name: (clock, code) for clock in ("current", "local", "revision") for name, code in DATE_CODES.items()}


def escape_markup(text: str) -> str:
    return MARKUP.sub(lambda character: f"&#{ord(character[0])};", text)


def subpages(title: Title) -> list[str]:
    return [title.name] if title.namespace in (ARTICLE, FILE, CATEGORY) else title.name.split("/")


def _talk(title: Title) -> Title:
    return title._replace(namespace=title.namespace | 1)


def _subject(title: Title) -> Title:
    return title._replace(namespace=title.namespace & ~1)


TITLES: dict[str, Callable[[Site, Title], str]] = {
    "pagename": lambda _, title: title.name,
    "fullpagename": Site.full_name,
    "subpagename": lambda _, title: subpages(title)[-1],
    "rootpagename": lambda _, title: subpages(title)[0],
    "basepagename": lambda _, title: "/".join(subpages(title)[:-1]) or title.name,
    "talkpagename": lambda site, title: site.full_name(_talk(title)),
    "subjectpagename": lambda site, title: site.full_name(_subject(title)),
    "namespace": lambda site, title: site.namespace_names.get(title.namespace, ""),
    "talkspace": lambda site, title: site.namespace_names.get(_talk(title).namespace, ""),
    "subjectspace": lambda site, title: site.namespace_names.get(_subject(title).namespace, ""),
    "namespacenumber": lambda _, title: str(title.namespace),
}
ESCAPED_TITLES = {name + "e": name for name in TITLES}
OF_THE_SITE: dict[str, Callable[[Site], str]] = {
    "!": lambda _: "|",
    "=": lambda _: "=",
    "sitename": lambda site: site.name,
    "server": lambda site: site.server,
    "servername": lambda site: site.server.partition("//")[2],
    "scriptpath": lambda _: "/w",
    "articlepath": lambda site: site.article_url.removeprefix(site.server) + "$1",
    "contentlanguage": lambda site: site.language.code,
    "pagelanguage": lambda site: site.language.code,
    "directionmark": lambda site: "\u200f" if site.language.rtl else "\u200e",
}
# Counts and states of the live wiki, which no dump holds.
UNAVAILABLE = """currentversion numberingroup numberofactiveusers numberofadmins numberofarticles numberofedits
    numberoffiles numberofpages numberofusers pagesincategory pagesinnamespace pagesize revisionsize revisionuser
    stylepath""".split()
OF_THE_PAGE = frozenset({*DATES, *TITLES, *ESCAPED_TITLES, "pageid", "revisionid"})
NAMES = frozenset({*OF_THE_PAGE, *OF_THE_SITE, *UNAVAILABLE})


def value(context: Context, word: str, other_page: str) -> str:
    site = context.site
    if word in OF_THE_SITE:
        return OF_THE_SITE[word](site)
    if word in DATES:
        clock, code = DATES[word]
        text = format_date(code, context.edited() if clock == "revision" else context.now(), site.language)
        return text.removeprefix(site.language.numbers.digits[0]) if code == "W" else text
    if word in ("pageid", "revisionid"):
        # Wikipedia answers "-" for a saved revision; templates take an empty answer to mean a preview.
        return str(context.current_id()) if word == "pageid" else "-"
    if word in UNAVAILABLE:
        return context.fail(word.upper())
    title = site.title(decode_entities(other_page)) if other_page else context.current_title()
    if title is None:
        return ""
    if word in TITLES:
        return escape_markup(TITLES[word](site, title))
    return escape_markup(url_escape(TITLES[ESCAPED_TITLES[word]](site, title)))
