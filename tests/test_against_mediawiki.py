"""Braces and real modules, beside a real MediaWiki."""

import bz2
import random
import re

import mwxml
import pytest

from differential import asker, expanded, expanded_by, our_wiki, their_wiki
from mediawiki import MediaWiki
from open_wikipedia.expansion.library import MappingLibrary
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup.markers import GAP
from open_wikipedia.wikis.site import site
from support import export, page, shared

PAGES = {"Template:Echo": "{{{1}}}"}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    with their_wiki(tmp_path_factory.mktemp("wiki"), PAGES) as ask:
        yield ask


@pytest.fixture(scope="module")
def ours():
    return our_wiki(PAGES)


def test_random_braces(ask, ours):
    chance = random.Random(1)
    tokens = ["{{echo|", "{{#if:", "{{{x|", "}}", "}}", "}}}", "|", "=", "[[", "]]", "a", " ", "1=", "{{!}}", "}"]
    for _ in range(150):
        wikitext = "".join(chance.choices(tokens, k=chance.randint(3, 12)))
        missing_as_gaps = re.sub(r"\[\[:Template:[^\]]*\]\]", GAP, expanded_by(ask, wikitext))
        assert expanded(wikitext, ours) == missing_as_gaps, wikitext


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
