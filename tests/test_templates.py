import json
import re

import mwparserfromhell
import pytest
from hypothesis import given
from hypothesis import strategies as st

from expanding import expand
from open_wikipedia import to_text
from open_wikipedia.expansion import braces
from support import shared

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
    "Climate": "The valley has mild, wet winters and short summers, and fog lies on the river on most mornings.",
    "Plea": "This page is in a poor state. Please [[Help:Editing|help]] to make it better than it is now.",
    "Edit": "Nobody has written much here so far. [{{fullurl:{{PAGENAME}}|action=edit}} Be the first].",
    "Cite": '<cite class="citation book">{{{1}}} (1900). Fish.</cite>',
    "Public": "This page has text from: {{Cite|{{{1}}}}}",
    "Said": '<span class="citation">« {{{1}}} »</span>',
    "Count": "{{formatnum:{{#property:P1082}}}} people",
    "Or": "{{#if:{{#property:P1}}|{{#property:P1}}|{{{1}}}}}",
    "Lua value": "{{#invoke:Value|get}}",
    "Module:Value": "return { get = function() return mw.wikibase.getLabel('Q1') end }",
    "Lua count": "{{#invoke:Value|get}}&nbsp;km²{{Note|a}}",
    "Lua link": "[[{{#invoke:Value|get}}]]",
    "If known": "{{#if:{{#property:P1}}|{{#property:P1}} people}}",
    "Check": "{{#if:{{#property:P18}}|{{Note|{{#property:P18}}}}|[[Category:No picture]]}}",
    "Sex": "{{#switch:{{#property:P21}}|male=he|female=she}}",
    "Mayor": "the mayor{{#if:{{#property:P6}}|, {{#property:P6}},}}",
    "Died": "†{{#invoke:Value|get}}",
    "Ruled": '<br clear="all">\n----\nThis article is a stub.__NOTOC__',
    "Stray": "{| border=1\nstray words\n|-\n! a\n|}",
    "Theorem": '<div style="border:1px solid">Theorem of this page: {{{1}}}</div>',
    "Fold": '{| role="presentation" style="border:1px solid"\n! Extended content\n|-\n|',
    "Module:TNT": "return { format = function() return mw.ext.data.get('I18n').data end }",
    "Module:Excerpt": "return { f = function() return require('Module:TNT').format('a', 'b') .. 'Prose.' end }",
    "Listed": "{{{1}}} at IMDb {{#invoke:Value|get}}",
    "Census": "At the last census the town had 512 people <small>(2 more)</small>.\n{| border=1\n!a\n|}",
    "Pictured": '<div style="float:right">Map</div>The valley has mild, wet winters.\n----\nFog is common.',
    "Small": "<center><small>This page was written by a robot.",
    "Latin": "[[Latin]]: ''{{{1}}}''",
    "Say": "[[Help:IPA|/{{{1}}}{{{2}}}/]]",
    "Aside": '<span style="display:none">at {{{1}}}</span>',
    "Wrapper": "{{Nothing}}",
    ":Ferry": "Lead.\n== Fares ==\n<section begin=a />One<section end=a /> <section begin='b'/>two<section end=b/>"
    "\n=== Dogs ===\nFree.\n== Crew ==\n<section begin=a/>{{Echo|.}}<section end=a/>",
    ":Poem": "''All in italics, and none of it from the call.''",
    "Twice": "{{{1}}}{{{1}}}",
}


def render(wikitext):
    text, expanded = expand(wikitext, TEMPLATES)
    return text, expanded.left_out


def test_the_shared_cases(short_limits):
    for case in map(json.loads, shared("cases/templates.jsonl").read_text("utf-8").splitlines()):
        text = " ".join(to_text(case["wikitext"], case["lang"], case.get("templates")).split())
        if "expected" in case:
            assert text == " ".join(case["expected"].split()), case["kind"]
        else:
            assert [part in text for part in case["contains"] + case["lacks"]] == [
                part in case["contains"] for part in case["contains"] + case["lacks"]
            ], case["kind"]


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
    assert render(wikitext)[0] == text


@pytest.mark.parametrize(
    ("call", "left", "name"),
    [
        ("{{nothing|a}}", "", "Nothing"),
        ("{{Echo|b {{nothing}}}}", " (b)", "Nothing"),
        ("{{Loop}}", " (x)", "Loop"),
        ("{{Divide|0}}", "", "Divide"),
        ("{{#invoke:Nothing|f}}", "", "Module:Nothing"),
        ("{{#invoke:Box|nothing}}", "", "#invoke"),
        ("{{Bomb0}}", "", "Bomb0"),
        ("{{Twice|" * 40 + "a" + "}}" * 40, "", "Twice"),
        ("{{Echo|" * 300 + "a" + "}}" * 300, "", "Echo"),
    ],
    ids=lambda value: value[:20],
)
def test_a_failure_is_dropped_tidied_and_counted(call, left, name, short_limits):
    assert render(f"Rome ({call}) is {{{{Echo|old}}}}.") == (f"Rome{left} is old.", [("failed", name)])


@pytest.mark.parametrize(
    ("wikitext", "text", "left_out"),
    [
        ("{{Climate}}", TEMPLATES["Climate"], []),
        ("{{Latin|in vino veritas, in aqua sanitas}}", "Latin: in vino veritas, in aqua sanitas", []),
        ("{{Say|a|b}}", "/ab/", []),
        (
            "{{Stub}}{{Note|a}} it says.",
            "This article about Title is short. You can help by making it longer. it says.",
            ["skipped Note"],
        ),
        ("{{:Poem}}", "All in italics, and none of it from the call.", []),
        ("a\n{{Stub}}\n\n{{Plea}}\n\n{{Edit}}", "a", ["notice Stub", "notice Plea", "notice Edit"]),
        ("a{{Note|b}}{{Cn}}\n{{Box}}", "a", ["skipped Note", "skipped Cn", "skipped Box"]),
        ("* {{Cite|Ann}}\n* {{Public|Bo}}\n* b", "b", ["citation Cite", "citation Public"]),
        ("{{Quote|Words.|{{Cite|Ann}} at home}}", "Words.\n— at home", ["citation Quote"]),
        ("Il dit {{Said|non}}.", "Il dit « non ».", []),
        ("a\n\n{{Wrapper}}\n\nb", "a\n\nb", ["failed Nothing"]),
        ("It is old. It has {{Population}} people. It is small.", "It is old. It is small.", ["failed Population"]),
        ("It is old. It has {{Count}}.", "It is old.", ["failed Count"]),
        ("It is old. Its name is {{Lua value}}.", "It is old.", ["failed Lua value"]),
        ("It lies here{{Aside|{{Lua value}}}}.", "It lies here.", ["skipped Aside"]),
        ("{{Quote|{{Or|Words.}}{{Divide|0}}|Ann}}", "Words.\n— Ann", ["failed Quote"]),
        ("It is old. It covers {{Lua count}} today.", "It is old.", ["failed Lua count"]),
        ("It is old. It lies in {{Lua link}}.", "It is old.", ["failed Lua link"]),
        ("It is old. It has {{If known}} today.", "It is old.", ["failed If known"]),
        ("It is old. In 1990 {{Sex}} moved.", "It is old.", ["failed Sex"]),
        ("Ask {{Mayor}} ({{Died}} 1900).", "Ask the mayor († 1900).", []),
        ("a\n\n{{Ruled}}\n\n{{Stray}}", "a", ["notice Ruled", "notice Stray"]),
        ("{{Theorem|<math>a</math>}}", "Theorem of this page: a", []),
        ("{{Fold}}\na\n{{End}}", "Extended content\n\na", []),
        ("{{#invoke:Excerpt|f}}", "Prose.", []),
        ("It is {{Check}} old.", "It is old.", ["skipped Check"]),
        ("See {{Listed|Ann}} now.", "See Ann at IMDb now.", []),
        ("{{Census}}\n\n{{Small}}", "At the last census the town had 512 people (2 more).", ["notice Small"]),
        ("{{Pictured}}", "Map\n\nThe valley has mild, wet winters.\n\nFog is common.", []),
        ("It has {{Or|3}} mills.", "It has 3 mills.", []),
        ("It is old.\n\n{{Population}}\nIt is small.", "It is old.\n\nIt is small.", ["skipped Population"]),
    ],
)
def test_what_is_left_out_is_counted_under_its_reason(wikitext, text, left_out):
    assert render(wikitext) == (text, [tuple(entry.split(" ", 1)) for entry in left_out])


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("{{#lst:Ferry|a}}", "One."),
        ("{{#section:Ferry|b}}", "two"),
        ("{{#lst:Ferry|a|b}}", "One two."),
        ("{{#lst:Ferry|none}}", ""),
        ("{{#lstx:Ferry|a|X}}", "Lead. Fares X two Dogs Free. Crew X"),
        ("{{#lsth:Ferry}}", "Lead."),
        ("{{#lsth:Ferry|fares}}", "One two Dogs Free."),
        ("{{#lsth:Ferry|Fares|Dogs}}", "One two"),
        ("a ({{#lst:Nowhere|a}})", "a"),
    ],
)
def test_parts_of_other_pages(wikitext, text):
    assert render(wikitext)[0].split() == text.split()


@pytest.mark.parametrize(
    ("wikitext", "description", "coordinates"),
    [
        ("{{SHORTDESC:A}}{{SHORTDESC:B &amp; C}}{{SHORTDESC:D|noreplace}}", "B & C", None),
        ("{{#coordinates:1|2}}{{#coordinates:primary|1|30||S|2|15|36|E|type:city}}", None, (-1.5, 2.26)),
        ("{{#coordinates:primary|-1.5|2}}", None, (-1.5, 2)),
        (
            "{{#coordinates:primary|1|2|globe:moon}}{{#coordinates:primary|91|0}}{{#coordinates:primary|a|b}}",
            None,
            None,
        ),
    ],
)
def test_what_a_page_says_of_itself(wikitext, description, coordinates):
    expanded = expand(wikitext, TEMPLATES, thorough=True)[1]
    assert (expanded.description, expanded.coordinates) == (description, coordinates and pytest.approx(coordinates))


def test_a_thorough_expansion_has_all_that_calls_and_footnotes_give():
    expanded = expand("a{{Cn}}<ref>{{Echo|b}}</ref>{{Note|{{Echo|c}}}}", TEMPLATES, thorough=True)[1]
    assert "[[Category:Unsourced]]" in expanded.whole
    assert [expanded.whole.startswith(call.output, call.start) for call in expanded.made] == [True, True]
    assert expanded.footnotes.split() == ["b", "c"]


@given(st.lists(st.sampled_from(["{{", "{{", "}}", "}}", "{", "}", "[[", "]]", "[", "]", "|", "=", "a"]), max_size=25))
def test_the_quick_match_ends_a_call_where_the_parser_does(tokens):
    text = "{{a|" + "".join(tokens)
    if match := braces.WHOLE_CALL.match(text):
        (call,) = braces.parse(match[0])
        assert call.name == match[1] == braces.parse(text)[0].name
        assert braces.written(braces.parse(text)[:1]) == braces.written([call])


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [("{{#ifexpr:2>1|y}}", "y"), ("{{#if:[[a]]|y|n}}", "y"), ("{{#if:x|<b>a|b</b>}}", "a")],
)
def test_why_mwparserfromhell_is_not_the_parser(wikitext, text):
    calls = mwparserfromhell.parse(wikitext, skip_style_tags=True).filter_templates()
    assert [len(call.params) for call in calls] != [len(re.findall(r"\|", wikitext))]
    assert to_text(wikitext) == text
