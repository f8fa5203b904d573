"""Variables such as `{{PAGENAME}}` and `{{CURRENTYEAR}}`: calls without a colon or arguments."""

from collections.abc import Callable
from functools import partial

from open_wikipedia.expansion import page_names
from open_wikipedia.expansion.context import Context
from open_wikipedia.wikis.codes import autonyms, bcp47
from open_wikipedia.wikis.dates import written_date
from open_wikipedia.wikis.site import MODULE, Site, Title

DATE_CODES = {
    "year": "Y", "month": "m", "month1": "n", "monthname": "F", "monthnamegen": "xg", "monthabbrev": "M",
    "day": "j", "day2": "d", "dayname": "l", "dow": "w", "week": "W", "hour": "H", "time": "", "timestamp": "xNYmdHis",
}  # fmt: skip
REVISION_DATES = {f"revision{name}": name for name in "year month month1 day day2 timestamp".split()}
OF_THE_SITE: dict[str, Callable[[Site], str]] = {
    "!": lambda _: "|",
    "=": lambda _: "=",
    "sitename": lambda site: site.name,
    "server": lambda site: site.server,
    "servername": lambda site: site.server.partition("//")[2],
    "scriptpath": lambda _: "/w",
    "stylepath": lambda _: "/w/skins",
    "articlepath": lambda site: site.article_url.removeprefix(site.server) + "$1",
    **dict.fromkeys(("contentlanguage", "pagelanguage", "userlanguage"), lambda site: site.language.code),
    "language": lambda site: autonyms().get(site.language.code, site.language.code),
    "bcp47": lambda site: bcp47(site.language.code),
    "dir": lambda site: "rtl" if site.language.rtl else "ltr",
    "directionmark": lambda site: "\u200f" if site.language.rtl else "\u200e",
    "wbreponame": lambda _: "Wikidata",
    # Wikipedia answers "-" for a saved revision; templates take an empty answer to mean a preview.
    "revisionid": lambda _: "-",
}
# Counts and states of the live wiki, which no dump holds.
COUNTS = [f"numberof{what}" for what in "activeusers admins articles edits files pages users".split()]
UNAVAILABLE = [*COUNTS, "currentversion", "numberofwikis", "revisionuser"]


def _now(name: str, is_local: bool, context: Context) -> str:
    site = context.site
    pattern = DATE_CODES[name] or site.language.date_patterns["time"]
    text = written_date(pattern, "", context.now, site.language, site.time_zone if is_local else "UTC")
    return text.removeprefix(site.language.numbers.digits[0]) if name == "week" else text


def _edited(name: str, context: Context) -> str:
    pattern = "xN" + DATE_CODES[name].removeprefix("xN")
    return written_date(pattern, "", context.edited, context.site.language, context.site.time_zone)


def unavailable(word: str, context: Context, *_: str) -> str:
    return context.fail(word.upper())


def page_size(context: Context, title: Title) -> int:
    return len((context.content(title) or "").encode("utf-8", "replace"))


def content_model(namespace: int) -> str:
    return "Scribunto" if namespace == MODULE else "wikitext"


OF_THE_CALL: dict[str, Callable[[Context], str]] = {
    **{word: partial(page_names.name_part, word) for word in page_names.WORDS},
    **{
        f"{clock}{name}": partial(_now, name, clock == "local") for clock in ("current", "local") for name in DATE_CODES
    },
    **{word: partial(_edited, name) for word, name in REVISION_DATES.items()},
    **{word: partial(unavailable, word) for word in UNAVAILABLE},
    "pageid": lambda context: str(context.current_id()),
    "revisionsize": lambda context: str(page_size(context, context.current_title())),
    "contentmodel": lambda context: content_model(context.namespace),
}
NAMES = frozenset({*OF_THE_SITE, *OF_THE_CALL})


def value(context: Context, word: str) -> str:
    return OF_THE_SITE[word](context.site) if word in OF_THE_SITE else OF_THE_CALL[word](context)
