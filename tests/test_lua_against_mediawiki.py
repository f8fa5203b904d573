"""Each line of cases/lua.txt must come out as it does from a real MediaWiki."""

import pytest

from differential import cases, expanded, expanded_by, our_wiki, their_wiki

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


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    with their_wiki(tmp_path_factory.mktemp("wiki"), PAGES) as ask:
        yield ask


@pytest.fixture(scope="module")
def ours():
    return our_wiki(PAGES)


@pytest.mark.parametrize("number", range(len(cases("lua"))))
def test_lua(ask, ours, number):
    wikitext = f"{{{{call|outer|case=case{number}}}}}"
    theirs = expanded_by(ask, wikitext)
    assert "error" not in theirs, theirs
    assert expanded(wikitext, ours) == theirs
