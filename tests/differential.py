"""For tests that compare with a real MediaWiki."""

from contextlib import contextmanager
from datetime import UTC, datetime

import requests

from mediawiki import MediaWiki
from open_wikipedia.errors import OverLimit
from open_wikipedia.expansion.braces import parse
from open_wikipedia.expansion.calls import CALLS
from open_wikipedia.expansion.context import Context, PageFacts
from open_wikipedia.expansion.evaluator import Evaluator
from open_wikipedia.expansion.frame import page_frame
from open_wikipedia.expansion.library import MappingLibrary
from open_wikipedia.expansion.limits import STEPS_A_CALL
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup.extension_tags import strip_tags
from open_wikipedia.wikis.site import site
from support import ROOT, export, page

TITLE = "L'île & co"


def cases(name):
    return [line.replace("⏎", "\n") for line in (ROOT / f"tests/cases/{name}.txt").read_text("utf-8").splitlines()]


def asker(url):
    def ask(**parameters):
        return requests.post(
            f"{url}/api.php", {"format": "json", "formatversion": 2, "title": TITLE, **parameters}
        ).json()

    return ask


def expanded_by(ask, wikitext):
    return ask(action="expandtemplates", prop="wikitext", text=wikitext)["expandtemplates"]["wikitext"]


def expanded(wikitext, wiki):
    evaluator = Evaluator(wiki, CALLS)
    context = Context(wiki, PageFacts(TITLE), evaluator.expand_message)
    context.steps = STEPS_A_CALL
    try:
        return evaluator.compile(parse(strip_tags(wikitext)))(page_frame(context))
    except OverLimit:
        return None


def our_wiki(pages, code="en"):
    return Wiki(site(code), MappingLibrary(site(code), pages), datetime.now(UTC))


@contextmanager
def their_wiki(folder, pages, code="en"):
    """A function that asks the API of a MediaWiki with these pages."""
    wiki = MediaWiki(folder, code, "$wgParserEnableLegacyMediaDOM = false;")
    wiki.load(
        export([page(number, name.lstrip(":"), text) for number, (name, text) in enumerate(pages.items(), 1)], code)
    )
    with wiki.served() as url:
        yield asker(url)
