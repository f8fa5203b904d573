"""MediaWiki's Action API: one request at a time, within the published rates, with continuation."""

import re
import threading
import time
from collections import deque
from collections.abc import Iterator
from typing import Any

from open_wikipedia import retry
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.options import CONTACT_VARIABLE, Options
from open_wikipedia.progress import log
from open_wikipedia.sources import web
from open_wikipedia.sources.source import Page
from open_wikipedia.wikis.site import Header, Site
from open_wikipedia.wikis.wikipedias import Wikipedia

PAGES_A_REQUEST = 50
CONTENT = {"prop": "revisions|info", "rvslots": "main", "rvprop": "ids|timestamp|content"}
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # a dump has U+FFFD for these
FIRST_LINK = re.compile(r"\[\[([^\[\]|]+)")
PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error")
# Wikimedia's limits: requests a minute without and with a contact, under five a second, and a rest after a slow one.
ANONYMOUS_RATE, IDENTIFIED_RATE = 10, 200
SHORTEST_INTERVAL, SLOW_REQUEST, REST = 0.21, 1.0, 5.0

_turn = threading.Lock()  # the limits hold for all of Wikimedia's wikis together
_recent: deque[float] = deque(maxlen=IDENTIFIED_RATE)


def api_url(wiki: Wikipedia, options: Options) -> str:
    return options.api_url or f"{wiki.url}/w/api.php"


class Api:
    def __init__(self, wiki: Wikipedia, options: Options) -> None:
        self.url = api_url(wiki, options)
        self._code = wiki.code
        self._session = web.new_session(options.operator)
        self._rate = IDENTIFIED_RATE if options.operator else ANONYMOUS_RATE
        self._has_advised = bool(options.operator)
        self._resting_until = 0.0

    def _wait_for_turn(self) -> None:
        if not self._has_advised:
            self._has_advised = True
            log.warning(
                "Without a contact, Wikimedia allows %d requests a minute. For %d, give your e-mail address or "
                "user page with --contact or %s.",
                *(ANONYMOUS_RATE, IDENTIFIED_RATE, CONTACT_VARIABLE),
            )
        earliest = max(
            self._resting_until,
            _recent[-1] + SHORTEST_INTERVAL if _recent else 0,
            _recent[-self._rate] + 60 if len(_recent) >= self._rate else 0,
        )
        retry.pause(max(earliest - time.monotonic(), 0))
        _recent.append(time.monotonic())

    def _ask(self, parameters: dict[str, str]) -> Any:
        fixed = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5"}
        # Fifty titles in another script can be too long for a URL.
        how: dict[str, Any] = (
            {"method": "POST", "data": fixed | parameters} if "titles" in parameters else {"params": fixed | parameters}
        )
        with _turn:
            self._wait_for_turn()
            with web.request(self._session, self.url, **how) as reply:
                if time.monotonic() - _recent[-1] > SLOW_REQUEST:
                    self._resting_until = time.monotonic() + REST
        shown = web.without_password(self.url)
        try:
            answer = reply.json()
            error = answer.get("error")
            problem = error and f"{shown} answered with the error {error['code']}: {error.get('info')}"
        except (ValueError, AttributeError, LookupError, TypeError):
            if reply.text.startswith("{"):
                raise retry.PassingFault(f"{shown} sent an answer that is cut short.") from None
            raise OpenWikipediaError(f"{shown} does not answer as a MediaWiki API. Its URL ends in api.php.") from None
        if problem and error["code"].startswith(PASSING_ERRORS):
            raise retry.PassingFault(problem, retry.asked_pause(reply.headers))
        if problem or not answer.keys() & {"query", "continue", "batchcomplete"}:
            raise OpenWikipediaError(problem or f"{shown} gave an answer that holds no result.")
        return answer

    def query(self, parameters: dict[str, str], resume: dict[str, str] | None = None) -> Iterator[tuple[Any, Any]]:
        """Each answer's result, with what continues it: None after the last. An empty result is not the end."""
        while True:
            answer = retry.retrying()(self._ask, parameters | (resume or {}))
            if resume and answer.get("continue") == resume:
                raise OpenWikipediaError(
                    f"{web.without_password(self.url)} continues a query at the same place for ever."
                )
            resume = answer.get("continue")
            yield answer.get("query", {}), resume
            if not resume:
                return

    def header(self) -> Header:
        facts, _ = next(self.query({"meta": "siteinfo", "siprop": "general|namespaces|namespacealiases"}))
        general = facts["general"]
        aliases = [(alias["id"], alias["alias"]) for alias in facts["namespacealiases"]]
        header = Header(
            name=general["sitename"],
            database=general["wikiid"],
            language=general["lang"],
            main_page_url=general["base"],
            case_sensitive=general["case"] == "case-sensitive",
            namespaces=(
                *aliases,
                *((namespace["id"], namespace["name"]) for namespace in facts["namespaces"].values()),
            ),
        )
        header.check_is(self._code, web.without_password(self.url))
        return header

    def newest_edit(self) -> str:
        result, _ = next(self.query({"list": "allrevisions", "arvlimit": "1", "arvprop": "timestamp"}))
        return next((str(page["revisions"][0]["timestamp"]) for page in result.get("allrevisions", ())), "")

    def pages(self, site: Site, selection: dict[str, str]) -> Iterator[Page]:
        """The selected pages that exist. A reply that is full repeats pages, and gives each one's text only once."""
        without_text: dict[int, Page] = {}
        complete: set[int] = set()
        for result, _ in self.query(CONTENT | selection):
            for page in result.get("pages", ()):
                if page.get("missing") or "pageid" not in page or page["pageid"] in complete:
                    continue
                named = page["pageid"], page["ns"], page["title"]
                if not page.get("revisions"):
                    without_text[page["pageid"]] = Page(*named, None, 0, "", None, "wikitext")
                    continue
                revision = page["revisions"][0]
                slot = revision.get("slots", {}).get("main", {})
                text, model = slot.get("content"), slot.get("contentmodel", "wikitext")
                redirect = site.redirect_target(text) if text and model == "wikitext" else None
                if redirect is None and page.get("redirect"):  # by a word that is not known here, or in JSON or Lua
                    redirect = link[1] if (link := FIRST_LINK.search(text or "")) else ""
                complete.add(page["pageid"])
                content = None if text is None else NOT_IN_XML.sub("\ufffd", text).encode("utf-8", "replace")
                yield Page(*named, content, revision["revid"], revision["timestamp"], redirect, model)
        yield from (page for page in without_text.values() if page.id not in complete)
