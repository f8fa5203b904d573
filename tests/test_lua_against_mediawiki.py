"""Each expression in cases/lua must give what it gives in a real MediaWiki, or fail with the same message.

A line with choices, such as `f(«1 ¦ 2», «3 ¦ 4»)`, stands for every combination of them.
"""

import re
from itertools import product
from urllib.parse import unquote

import pytest

from differential import TITLE, asker, cases, expanded, expanded_by, our_wiki
from mediawiki import MediaWiki
from support import ROOT, export, page

CHOICES = re.compile("«(.*?)»")
GROUPS = sorted(path.stem for path in (ROOT / "tests/cases/lua").glob("*.txt"))
AS_ON_WIKIPEDIA = """
$wgScriptPath = '/w';
$wgExpensiveParserFunctionLimit = $wgScribuntoEngineConf['luasandbox']['maxLangCacheSize'] = 10000;
"""
INTERWIKIS = "('de', 'https://de.wikipedia.org/wiki/$1'), ('wikt', 'https://en.wiktionary.org/wiki/$1')"


def expressions(group):
    choices = ([piece.split(" ¦ ") for piece in CHOICES.split(line)] for line in cases(f"lua/{group}"))
    return ["".join(pieces) for line in choices for pieces in product(*line)]


def module(group):
    functions = "".join(f"function(frame) return {expression} end,\n" for expression in expressions(group))
    return f"return require('Module:Compare') {{\n{functions}}}"


PAGES = {
    f":{TITLE}": "The current page.",
    ":Other": "Another page.",
    "Template:Echo": "{{{1}}}",
    "Template:Alias": "#REDIRECT [[Template:Echo]]",
    "Template:Default": "{{{1|one}}}/{{{x|{{{y|a=b|c}}}}}}",
    "Template:Parts": "a<noinclude>b</noinclude><includeonly>c</includeonly>\n<!-- d -->\ne<noinclude>f",
    "Template:Only": "a<onlyinclude>b</onlyinclude>c<onlyinclude>d</onlyinclude>",
    "Template:Run": "{{#invoke:Cases/{{{group}}}|run| a |x= b |3=c|04=d}}",
    "Module:Data": "return { list = { 1, 2, 3 }, name = ... }",
    "MediaWiki:Own": "own $1",
    "MediaWiki:Own/fr": "propre $1",
    "MediaWiki:Brackets": "<$1>",
    "Module:Nothing": "local unused",
    "Module:Code": "return { f = function(frame) return frame.args[1], '/', frame:getParent():getTitle() end }",
    "Module:Compare": (ROOT / "tests/cases/lua/compare.lua").read_text("utf-8"),
    **{f"Module:Cases/{group}": module(group) for group in GROUPS},
}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    wiki = MediaWiki(tmp_path_factory.mktemp("wiki"), "en", AS_ON_WIKIPEDIA)
    wiki.sql("DELETE FROM interwiki")
    wiki.sql(
        "INSERT INTO interwiki (iw_prefix, iw_url, iw_api, iw_wikiid, iw_local)"
        f" SELECT *, '', '', 1 FROM (VALUES {INTERWIKIS})"
    )
    pages = [page(number, name.lstrip(":"), text) for number, (name, text) in enumerate(PAGES.items(), 1)]
    wiki.load(export(pages, "en"))
    with wiki.served() as url:
        yield asker(url)


@pytest.mark.parametrize("group", GROUPS)
def test_library(ask, group):
    call = f"{{{{run|outer|group={group}}}}}"
    theirs, ours = (text.split("\n") for text in (expanded_by(ask, call), expanded(call, our_wiki(PAGES))))
    assert len(theirs) == len(ours) == len(expressions(group)), (theirs[0], ours[0])
    results = zip(expressions(group), map(unquote, theirs), map(unquote, ours), strict=True)
    differences = [f"{case}\n  theirs {their}\n  ours   {our}" for case, their, our in results if their != our]
    assert not differences, "\n".join(differences)
