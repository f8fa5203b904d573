"""Each line of cases/expansion.txt must come out as it does from a real MediaWiki."""

import pytest

from differential import cases, expanded, expanded_by, our_wiki, their_wiki
from open_wikipedia.wikis.language import language

PAGES = {
    "Template:Echo": "{{{1}}}",
    "Template:Default": "{{{1|one}}}/{{{x|{{{y|a=b|c}}}}}}",
    "Template:Parts": "a<noinclude>b</noinclude><includeonly>c</includeonly>\n<!-- d -->\ne<noinclude>f",
    "Template:Only": "a<onlyinclude>b</onlyinclude>c<onlyinclude>d</onlyinclude>",
    "Template:Alias": "#REDIRECT [[Template:Echo]]",
    ":Other": "other<noinclude> page</noinclude>",
}


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    with their_wiki(tmp_path_factory.mktemp("wiki"), PAGES) as ask:
        yield ask


@pytest.fixture(scope="module")
def ours():
    return our_wiki(PAGES)


@pytest.mark.parametrize("wikitext", cases("expansion"))
def test_expansion(ask, ours, wikitext):
    assert expanded(wikitext, ours) == expanded_by(ask, wikitext)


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
