import re

import mwparserfromhell
import pytest
from hypothesis import given
from hypothesis import strategies as st
from open_wikipedia.expansion.expansion import Expansion

from open_wikipedia import to_text
from open_wikipedia.editions.renderer import Renderer
from open_wikipedia.expansion import braces
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.library import MappingLibrary
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.options import Options
from open_wikipedia.wikis.site import site

TEMPLATES = {
    "Echo": "{{{1}}}",
    "Box": '{| class="x"\n! {{{name}}}\n{{#if:{{{size|}}}|{{!}}-\n{{!}} {{{size}}} }}\n|}',
    "Div box": '<div style="float:right">Capital: {{{1}}}<br>Population: {{{2}}}</div>',
    "Lua box": "{{#invoke:Box|box}}",
    "Module:Box": "return { box = function(f) return mw.html.create('table'):tag('td'):wikitext(f:getParent().args.a):done() end }",  # noqa: E501
    "Main": ":''Main article: [[{{{1}}}]]''",
    "Hat": '<div role="note">For other uses, see [[{{{1}}}]].</div>',
    "Stub": "''This article about {{PAGENAME}} is short. You can help by making it longer.''",
    "Cn": "<sup>[''[[Help|citation needed]]'']</sup>[[Category:Unsourced]]",
    "Note": "{{#tag:ref|{{{1}}}}}",
    "Quote": "<blockquote>{{{1}}}<br>— {{{2}}}</blockquote>",
    "Verse": ":''{{{1}}}''",
    "Columns": '<div style="column-count:2">\n{{{1}}}\n</div>',
    "Life": "'''{{{name}}}''' was born in {{{town}}} and is known as a {{{work}}}.",
    "Flag": "[[File:It.svg|20px]] [[Italy]]",
    "Notes": "== Notes ==",
    "Start": "{|\n! Head",
    "Row": "|-\n| {{{1}}}",
    "End": "|}",
    "Maybe hidden": '<div style="{{#if:{{{hide|}}}|display:none}}">{{{1}}}</div>',
    "Maybe boxed": "{{#if:{{{box|}}}|<table><tr><td>}}{{{1}}}{{#if:{{{box|}}}|</td></tr></table>}}",
    "Loop": "x{{Loop}}",
    "Divide": "{{#expr:1/{{{1}}}}}",
    "Population": "{{#property:P1082}}",
    **{f"Bomb{level}": f"{{{{Bomb{level + 1}}}}}" * 10 for level in range(12)},
    "Bomb12": "lol",
    "Twice": "{{{1}}}{{{1}}}",
}


def render(wikitext):
    wiki = Wiki(site("en"), MappingLibrary(site("en"), TEMPLATES), None)
    return Renderer(wiki, Options()).render(wikitext, PageFacts("Title"))


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("{{Box|name=a|size=b}}\nText.{{Cn}}{{Note|c}}\n{{Stub}}", "Text."),
        ("{{Div box|Rome|3}}\n{{Lua box|a=b}}\n{{Hat|a}}\n{{Main|A long title of some other article}}\nText.", "Text."),
        ("{{Quote|Words to remember.|Ann}}", "Words to remember.\n— Ann"),
        ("a\n{{Verse|A line of verse}}\nb", "a\n\nA line of verse\n\nb"),
        ("{{Columns|\n* a\n* b}}", "a\nb"),
        ("{{Life|name=Ann|town=Rome|work=poet}}", "Ann was born in Rome and is known as a poet."),
        ("{{Flag}}\n\n* {{Flag}} won", "Italy\n\nItaly won"),
        ("{{Notes}}\na", "Notes\n\na"),
        ("a\n{{Start}}\n{{Row|b}}\n|-\n| {{Flag}}\n{{End}}\nc {{Flag}}", "a\n\nc Italy"),
        ("{|\n| {{Flag}}\n== a ==\nb {{Flag}}", "a\n\nb Italy"),
        ("{{Maybe hidden|a}}\n{{Maybe hidden|b|hide=1}}", "a"),
        ("{{Maybe boxed|a}}\n\n{{Maybe boxed|b|box=1}}", "a"),
        ("{{Echo|<poem>a | b=c\nd</poem>}}", "a | b=c\nd"),
        ("{{uc:a<nowiki>b</nowiki>}} {{#tag:nowiki|''c''}}", "Ab ''c''"),
    ],
)
def test_only_running_text_is_kept(wikitext, text):
    assert render(wikitext).text == text


@pytest.mark.parametrize(
    ("call", "left", "name"),
    [
        ("{{nothing|a}}", "", "Nothing"),
        ("{{Echo|b {{nothing}}}}", " (b)", "Nothing"),
        ("{{Loop}}", " (x)", "Loop"),
        ("{{Divide|0}}", "", "Divide"),
        ("{{Population}}", "", "Population"),
        ("{{#invoke:Nothing|f}}", "", "Module:Nothing"),
        ("{{#invoke:Box|nothing}}", "", "#invoke"),
        ("{{Bomb0}}", "", "Bomb0"),
        ("{{Twice|" * 40 + "a" + "}}" * 40, "", "Twice"),
        ("{{Echo|" * 300 + "a" + "}}" * 300, "", "Echo"),
    ],
    ids=lambda value: value[:20],
)
def test_a_failure_is_dropped_tidied_and_counted(call, left, name):
    text, _, failed, _ = render(f"Rome ({call}) is {{{{Echo|old}}}}.")
    assert (text, failed) == (f"Rome{left} is old.", [name])


def test_boxes_footnotes_and_table_cells_are_not_rendered(monkeypatch):
    rendered = []
    expand_top = Expansion.expand_top

    def record(self, nodes, *arguments):
        if type(self) is Expansion:
            rendered.append(nodes[0].name)
        return expand_top(self, nodes, *arguments)

    monkeypatch.setattr(Expansion, "expand_top", record)
    render("{{Box|name={{Flag}}}}\n{{Lua box|a=b}}\na{{Cn}}{{Note|b}}<ref>{{Flag}}</ref> {{Echo|c}}\n{|\n|{{Flag}}\n|}")
    assert rendered == ["Echo"]


@given(st.lists(st.sampled_from(["{{", "{{", "}}", "}}", "{", "}", "[[", "]]", "[", "]", "|", "=", "a"]), max_size=25))
def test_the_quick_match_ends_a_call_where_the_parser_does(tokens):
    text = "{{a|" + "".join(tokens)
    if match := braces.WHOLE_CALL.match(text):
        (call,) = braces.parse(match[0])
        assert call.name == match[1] == braces.parse(text)[0].name
        assert len(braces.parse(text)) == 1 + len(braces.split(text[match.end() :]))


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [("{{#ifexpr:2>1|y}}", "y"), ("{{#if:[[a]]|y|n}}", "y"), ("{{#if:x|<b>a|b</b>}}", "a")],
)
def test_why_mwparserfromhell_is_not_the_parser(wikitext, text):
    calls = mwparserfromhell.parse(wikitext, skip_style_tags=True).filter_templates()
    assert [len(call.params) for call in calls] != [len(re.findall(r"\|", wikitext))]
    assert to_text(wikitext) == text
