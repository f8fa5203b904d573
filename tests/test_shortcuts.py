"""A shortcut never changes the text."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from expanding import expand, expander, text_of
from open_wikipedia.editions.renderer import Renderer
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.library import MappingLibrary
from open_wikipedia.expansion.results import Results
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.lua.engine import Engine
from open_wikipedia.options import Options
from open_wikipedia.wikis.site import site
from support import SHARED, rows, run, shared

TEMPLATES = {
    "Echo": "{{{1}}}",
    "Empty": "{{#if:{{{1|}}}|[[Category:{{{1}}}]]}}",
    "Note": "{{#tag:ref|{{{1}}}}}",
    "Hidden": '<span style="display:none">{{{1}}}</span>',
    "Box": '{| class="infobox"\n| {{{1}}}\n|}',
    "Div": '<div class="navbox">{{{1}}}</div>',
    "Maybe": '{{#if:{{{1|}}}|<div class="hatnote">{{{1}}}</div>}}',
    "Grid": "{|\n| a ||\n{{{1}}}\n|}",
    "Data": "{|\n! a\n|-\n| {{{1}}}\n|}\n",
    "End": "|}",
    "Stub": ":''This is short. [{{fullurl:{{PAGENAME}}|action=edit}} Help].''",
    "Rare": '{{#if:{{{child|}}}|{{{1}}}|<div class="navbox"></div>}}',
    "Sfn": "{{#invoke:Footnotes|sfn}}",
    "Module:Footnotes": "return { sfn = function(frame) return frame:extensionTag('ref', 'FOOTNOTE') end }",
    "Navbox": "{{#invoke:Navbox|navbox}}",
    "Module:Navbox": "return { ['nav' .. 'box'] = function() return 'Only the name is well known.' end }",
}
CALLED = [name for name in TEMPLATES if ":" not in name]
ARGUMENTS = ["", "|b", "|* b", "|\n* b\n", "|</div>b", "|</span>b", "|\n{{End}}\nb", "|b|child=1", "|{{Sfn}}", "|[[b]]"]
BETWEEN = [
    "",
    "a",
    " ",
    "\n",
    "\n\n",
    "\n* ",
    " c.\n",
    "(",
    ")",
    "\n== h ==\n",
    "\n[[Category:A]]\n",
    "''",
    "[[d|",
    "]]",
]
CALLS = st.builds(
    "{{{{{}{}}}}}".format, st.sampled_from([name for name in CALLED if name != "End"]), st.sampled_from(ARGUMENTS)
)
BOTH = [expander(TEMPLATES, shortcuts=shortcuts) for shortcuts in (True, False)]


@settings(max_examples=1500)
@given(st.lists(st.one_of(CALLS, st.sampled_from(BETWEEN)), max_size=7).map("".join))
@example("{{Box|\n{{End}}\nb}}")
@example("{{Grid|* b}}")
@example('{| class="wikitable"\n| {{Echo|a}}\n</table>\n! b')
@example('{| class="wikitable"\n| a\n{{End}}\nb {{Echo|c}}\n{|\n|}\n|}')
def test_the_text_is_the_same_wherever_a_call_stands_and_whatever_it_is_given(wikitext):
    on, off = (text_of(each.expand(wikitext, PageFacts("Title"))) for each in BOTH)
    assert on == off


def test_a_module_under_contract_that_asks_wikidata_costs_no_sentence():
    module = "return { main = function() mw.wikibase.getLabel('Q1') end } -- anchor"
    for shortcuts in (True, False):
        assert (
            expand("It is {{#invoke:Anchor|main}} old.", {"Module:Anchor": module}, shortcuts=shortcuts)[0]
            == "It is old."
        )


def test_boxes_marks_notices_and_the_calls_in_tables_are_not_expanded(monkeypatch):
    expanded, of = [], Results.of
    monkeypatch.setattr(Results, "of", lambda self, call, *a, **k: expanded.append(call) or of(self, call, *a, **k))
    monkeypatch.setattr(Engine, "invoke", lambda *_: pytest.fail("a module was run"))
    wikitext = "{{Box|{{Echo|a}}}}\n{{Maybe|a}}\nb{{Note|c}}{{Sfn}}{{Empty}} {{Echo|d{{Sfn}}}}\n{{Grid|e}}\n{{Stub}}"
    assert expand(wikitext + "\n{|\n!{{Echo|f}}\n|}", TEMPLATES)[0] == "b d"
    assert expanded == ["{{Echo|d{{Sfn}}}}"]


def test_a_module_that_has_only_the_name_of_a_known_one_is_run():
    assert expand("{{Navbox}}", TEMPLATES)[0].startswith("Only the name")


CHECKED = {
    "Harv": "{{#invoke:Short|cite}}",
    "Module:Short": """return { cite = function()
        local is_found = mw.loadData('Module:Footnotes/anchor_id_list').anchor_id_list.Roe
        return 'Roe (1999)' .. (is_found and '' or '<span class="error harv-error"> no target</span>') end }""",
    "Module:Footnotes/anchor id list": """mw.title.getCurrentTitle():getContent()
        return { anchor_id_list = { Roe = 1 }, article_whitelist = {} }""",
}


def test_a_short_citation_does_not_search_its_page_unless_every_call_is_run():
    brief, thorough = (expand("See {{Harv}}.", CHECKED, thorough=thorough) for thorough in (False, True))
    assert (brief[0], brief[1].left_out) == (thorough[0], []) == ("See Roe (1999).", [])
    assert "no target" in brief[1].text
    assert "no target" not in thorough[1].text + expand("{{Harv}}", CHECKED, shortcuts=False)[1].text


@pytest.mark.parametrize(("data", "second"), [("Category handler/data", "Any article"), ("Other data", "B")])
def test_only_data_under_a_contract_is_made_once_for_all_titles(data, second):
    templates = {
        "Module:M": f"return {{ f = function() return mw.loadData('Module:{data}').title end }}",
        f"Module:{data}": "return { title = mw.title.getCurrentTitle().text, currentTitleMatchesBlacklist = false }",
    }
    one = expander(templates)
    for thorough, expected in (False, second), (True, "B"):
        one.expand("{{#invoke:M|f}}", PageFacts("A"), thorough=thorough)
        page = one.expand("{{#invoke:M|f}}, {{PAGENAME}}", PageFacts("B"), thorough=thorough)
        assert text_of(page) == f"{expected}, B"


@pytest.mark.parametrize(
    ("arguments", "text"),
    [("{{{child|}}}|{{{Child|}}}", ""), ("|{{{a|}}}", "b"), ("{{{a|}}}", "b"), ("||{{{a|}}}", "b"), ("|||b", "b")],
)
def test_a_box_is_skipped_only_if_no_argument_can_make_it_a_part_of_another(arguments, text):
    templates = {
        "Part": "{{#if:{{If empty|" + arguments + '}}|b|<div class="navbox"></div>}}',
        "If empty": "{{#invoke:If empty|main}}",
        "Module:If empty": """return { main = function(frame) -- If empty
            for _, value in ipairs(frame:getParent().args) do if value ~= '' then return value end end end }""",
    }
    assert expand("{{Part|a=1}}", templates)[0] == text
    assert bool(expander(templates)._shortcuts.prove("Part", 0)) == (not text)


@pytest.mark.parametrize("name", ["markup", "templates", "meaning"])
def test_the_shared_cases_both_ways(name, short_limits):
    for case in map(json.loads, shared(f"cases/{name}.jsonl").read_text("utf-8").splitlines()):
        wiki = site(case.get("lang", "en"))
        for edition in "text", "markdown":
            on, off = (
                Renderer(
                    Wiki(wiki, MappingLibrary(wiki, case.get("templates", {})), None),
                    Options(format=edition, shortcuts=shortcuts),
                ).render(case["wikitext"], PageFacts("Title"))
                for shortcuts in (True, False)
            )
            assert on.text == off.text, case


DUMPS = sorted(path.name.removesuffix(".xml.bz2") for path in SHARED.glob("data/dumps/*.xml.bz2")) or ["en-templates"]


@pytest.mark.parametrize(
    ("name", "edition"), [*((name, "text") for name in DUMPS), ("en-templates", "markdown"), ("fur", "markdown")]
)
def test_the_shared_dumps_both_ways(name, edition):
    code = {"multistream": "el", "parser-tests": "en"}.get(name, name.partition("-")[0])
    build = "build", code, "--dump", shared(f"data/dumps/{name}.xml.bz2"), "--format", edition, "--workers", 0
    foreign = ["--keep-foreign"] * (code in ("ami", "pwn", "trv"))
    run(*build, *foreign, "--min-bytes", 0, "--out", "on")
    run(*build, *foreign, "--min-bytes", 0, "--out", "off", "--no-shortcuts")
    on, off = rows(code, "on"), rows(code, "off")
    assert on
    assert [row["title"] for row, other in zip(on, off, strict=True) if row != other] == []
