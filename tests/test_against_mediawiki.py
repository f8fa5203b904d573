"""Differential tests: each line of the files in cases/ must come out as it does from a real MediaWiki."""

import bz2
import random
import re
from datetime import UTC, datetime

import lxml.html
import mwxml
import pytest
import requests

from mediawiki import MediaWiki
from open_wikipedia import to_text
from open_wikipedia.languages.language import language
from open_wikipedia.languages.site import site
from open_wikipedia.wikitext.extension_tags import strip_tags
from open_wikipedia.wikitext.markers import GAP
from open_wikipedia.wikitext.templates.braces import parse
from open_wikipedia.wikitext.templates.expansion import Expansion, PageFacts
from open_wikipedia.wikitext.templates.library import MappingLibrary
from open_wikipedia.wikitext.templates.wiki import Wiki
from support import ROOT, export, page, shared

TITLE = "L'île & co"
NO_TEXT = "//table | //figure | //*[contains(@typeof, 'mw:File') or contains(@class, 'reference') or contains(@class, 'noprint') or contains(@class, 'autonumber') or contains(@style, 'display:none')] | //sup[starts-with(., '[')]"  # noqa: E501
BLOCKS = "p div li dd dt br hr pre blockquote center h1 h2 h3 h4 h5 h6".split()


def cases(name):
    return [line.replace("⏎", "\n") for line in (ROOT / f"tests/cases/{name}.txt").read_text("utf-8").splitlines()]


PAGES = {
    "Template:Echo": "{{{1}}}",
    "Template:Default": "{{{1|one}}}/{{{x|{{{y|a=b|c}}}}}}",
    "Template:Parts": "a<noinclude>b</noinclude><includeonly>c</includeonly>\n<!-- d -->\ne<noinclude>f",
    "Template:Only": "a<onlyinclude>b</onlyinclude>c<onlyinclude>d</onlyinclude>",
    "Template:Alias": "#REDIRECT [[Template:Echo]]",
    "Template:Call": "{{#invoke:Cases|{{{case}}}| a |x= b }}",
    ":Other": "other<noinclude> page</noinclude>",
    "Module:Data": "return { list = { 1, 2, 3 } }",
    "Module:Cases": "local function all(...) local t = {} for i = 1, select('#', ...) do "
    "t[i] = tostring((select(i, ...))) end return table.concat(t, ' ¦ ') end\nreturn {\n"
    + "".join(
        f"case{number} = function(frame) return all((function() {code} end)()) end,\n"
        for number, code in enumerate(cases("lua"))
    )
    + "}",
}


def asker(url):
    def ask(**parameters):
        return requests.post(
            f"{url}/api.php", {"format": "json", "formatversion": 2, "title": TITLE, **parameters}
        ).json()

    return ask


def expanded_by(ask, wikitext):
    return ask(action="expandtemplates", prop="wikitext", text=wikitext)["expandtemplates"]["wikitext"]


def expanded(wikitext, wiki):
    return Expansion(wiki, PageFacts(TITLE)).expand_top(parse(strip_tags(wikitext)))


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    wiki = MediaWiki(tmp_path_factory.mktemp("wiki"), "en", "$wgParserEnableLegacyMediaDOM = false;")
    wiki.load(
        export([page(number, title.lstrip(":"), text) for number, (title, text) in enumerate(PAGES.items(), 1)], "en")
    )
    with wiki.served() as url:
        yield asker(url)


@pytest.fixture(scope="module")
def ours():
    return Wiki(site("en"), MappingLibrary(site("en"), PAGES), datetime.now(UTC))


@pytest.mark.parametrize("wikitext", cases("markup"))
def test_markup(ask, wikitext):
    root = lxml.html.fromstring(ask(action="parse", text=wikitext, disabletoc=1, disableeditsection=1)["parse"]["text"])
    for element in root.xpath(NO_TEXT):
        element.tail = ("\n" if element.tag in ("table", "figure", "div") else "") + (element.tail or "")
        element.drop_tree()
    for element in root.iter(*BLOCKS):
        element.text, element.tail = "\n" + (element.text or ""), "\n" + (element.tail or "")
    assert to_text(wikitext).split() == root.text_content().split()


@pytest.mark.parametrize("wikitext", cases("expansion"))
def test_expansion(ask, ours, wikitext):
    assert expanded(wikitext, ours) == expanded_by(ask, wikitext)


@pytest.mark.parametrize("number", range(len(cases("lua"))))
def test_lua(ask, ours, number):
    wikitext = f"{{{{call|outer|case=case{number}}}}}"
    theirs = expanded_by(ask, wikitext)
    assert "error" not in theirs, theirs
    assert expanded(wikitext, ours) == theirs


def test_random_braces(ask, ours):
    chance = random.Random(1)
    tokens = ["{{echo|", "{{#if:", "{{{x|", "}}", "}}", "}}}", "|", "=", "[[", "]]", "a", " ", "1=", "{{!}}", "}"]
    for _ in range(150):
        wikitext = "".join(chance.choices(tokens, k=chance.randint(3, 12)))
        missing_as_gaps = re.sub(r"\[\[:Template:[^\]]*\]\]", GAP, expanded_by(ask, wikitext))
        assert expanded(wikitext, ours) == missing_as_gaps, wikitext


@pytest.mark.parametrize("code", "ar bn de es fa fr hi la my pl pt ru ta zh".split())
def test_numbers(ask, code):
    numbers = ["1234", "12345", "-1234567.25", "0.5"]
    theirs = ask(
        action="scribunto-console",
        title="Module:X",
        content="",
        question="=" + "..'|'..".join(f"mw.language.new('{code}'):formatNum({number})" for number in numbers),
        token="+\\",
    )["return"]
    assert "|".join(map(language(code).format_number, numbers)) == theirs


def test_200_calls_to_module_convert(tmp_path):
    with bz2.open(shared("data/dumps/el-voyage.xml.bz2")) as file:
        found = {
            p.title.partition(":")[2] or p.title: next(p).text for p in mwxml.Dump.from_file(file) if p.namespace == 828
        }
    sources = {
        f"Module:{name}": text for name, text in found.items() if name.startswith("Convert") and "/τεκ" not in name
    }
    sources["Template:Convert"] = "{{#invoke:Convert|convert}}"
    wiki = MediaWiki(tmp_path / "wiki", "el")
    wiki.load(export([page(number, *item) for number, item in enumerate(sources.items(), 1)], "el"))
    chance = random.Random(2)
    units = (
        "km|mi m|ft kg|lb C|F km2|sqmi L|USgal km/h|mph ha|acre ft|m in|cm m|ftin kW|hp mi t nmi|km e6m3 xyz".split()
    )
    values = "1 0.5 12 -40 1234 98765.4 1,5 1+1/2 3e4 10|to|20 2|x|3 5|-|7 abc".split()
    options = [
        "",
        "",
        *"|0 |2 |abbr=on |abbr=off |adj=on |disp=or |disp=flip |sigfig=2 |lk=on |sp=us |comma=off |disp=table".split(),
    ]
    calls = set()
    while len(calls) < 200:
        calls.add(f"{{{{convert|{chance.choice(values)}|{chance.choice(units)}{chance.choice(options)}}}}}")
    ours = Wiki(site("el"), MappingLibrary(site("el"), sources), None)
    with wiki.served() as url:
        theirs = expanded_by(asker(url), "\n¦".join(sorted(calls))).split("\n¦")
    assert sum(bool(re.search(r"\d.*\(.*\d", text)) for text in theirs) > 100
    for call, text in zip(sorted(calls), theirs, strict=True):
        assert expanded(call, ours) == text, call
