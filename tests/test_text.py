import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from open_wikipedia import OpenWikipediaError, to_markdown, to_text
from open_wikipedia.wikis.site import site
from open_wikipedia.wikis.wikipedias import all_wikipedias
from support import shared

PIECES = """{{ }} {{{ }}} [[ ]] [ ] | = == '' ''' {| |} |- ! * # : ; <ref> </ref> <nowiki> </nowiki> <pre> </pre>
    <!-- --> <math> </math> <poem> </poem> <div> </div> <b> </b> <br> <table> </table> <td> <li> <sup> </sup>
    <blockquote> -{ }- &amp; &#0; File: Category: de: http://a.b #if: #expr: #switch: #time: #tag: #invoke:m|f lc:
    padleft: t a é 字 1 ( ) , . __NOTOC__ class="error" <span \x7f \x01 \x03 \x07 \ud800"""
TOKENS = [*PIECES.split(), " ", "\n", "\n\n", "\r\n"]
MARKUP = st.lists(st.sampled_from(TOKENS), max_size=40).map("".join)
TEMPLATES = {"t": "{{{1|x}}}{{#if:{{{a|}}}|\n{{!}}}}", "Module:m": "return { f = function(f) return f.args[1] end }"}


def test_shared_cases():
    for case in map(json.loads, shared("cases/markup.jsonl").read_text("utf-8").splitlines()):
        assert to_text(case["wikitext"], case["lang"], case.get("templates")).split() == case["expected"].split()


def test_shared_cases_of_meaning():
    for case in map(json.loads, shared("cases/meaning.jsonl").read_text("utf-8").splitlines()):
        convert = to_markdown if case.get("format") == "markdown" else to_text
        text = " ".join(convert(case["wikitext"], case["lang"], case.get("templates")).split())
        assert text.split() == case.get("expected", text).split(), case["kind"]
        assert all(part in text for part in case.get("contains", [])), case["kind"]
        assert not any(part in text for part in case.get("lacks", [])), case["kind"]


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("a\nb\n\n\n\nc", "a b\n\nc"),
        ("a\n== h ==\n* b\n** c\nd", "a\n\nh\n\nb\nc\n\nd"),
        ("== a ==\n=== b ===\n== c ==\n=== d ===\ne\n== f ==\n<references/>", "c\n\nd\n\ne"),
        ("<syntaxhighlight lang='python'>\nif a:\n    b  = ''\n</syntaxhighlight>", "if a:\n    b  = ''"),
        (" a\n   b", "a\n  b"),
        ("<poem>\na\nb\n\nc\n</poem>", "a\nb\n\nc"),
        ("x <chem>H2O</chem> <math>a &lt; b</math>", "x H2O a &lt; b"),
        ("\ufeffa\r\n\r\nb", "a\n\nb"),
        ("a<gallery>\nFile:b.png|c\n</gallery>d", "a\n\nd"),
        ("a\n{|\n|b\n== c ==\nd", "a\n\nc\n\nd"),
        ("{|\n|a\n{{end}}\nb", "b"),
        ("{{start}}\n|-\n|a\n|}\nb", "b"),
        ("[[Picture:a.jpg|thumb|b]]c", "c"),
        ("[[File:a.jpg|thumb|b[[c]]\n\nd\n\n[[File:e.jpg|thumb|[[f]]]]g]]", "[[File:a.jpg|thumb|bc\n\nd\n\ng]]"),
        ("[[en:a]] [[simple:b]]", "en:a"),
        ("<table><table></table><poem>\n</table>a</poem>", "a"),
        ("[[File:a.jpg|thumb|[[File:b.jpg|thumb|c]]d]]e", "e"),
        ("== a ==\n[[Category:b]]c [[de:d]]e", "a\n\nc e"),
        ("== <center>a</center> ==\n* b", "a\n\nb"),
        ("a</div>b</table>c</blockquote>d", "abcd"),
        ("[[%10]] [[a%7Cb]] [[a%20b]]", "[[%10]] [[a%7Cb]] a b"),
    ],
)
def test_rules(wikitext, text):
    assert to_text(wikitext) == text


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("Ecuador ({{a}}) is", "Ecuador is"),
        ("Ecuador ({{a}}; {{b}}, {{c}}), a land", "Ecuador, a land"),
        ("Ann ({{a}}; born 1900, {{b}}) is", "Ann (born 1900) is"),
        ("a, {{b}}, c {{d}}.", "a, c."),
        ("a {{b}} ''{{c}}'' d", "a d"),
        ("170{{nbsp}}billion", "170 billion"),
        ("東京（{{a}}、{{b}}）は{{c}}都", "東京は都"),
        ("* {{a}}.\n* b", "b"),
        ("He wrote,\n{{quote|a}}\n\nb", "He wrote,\n\nb"),
        ("a&nbsp;{{b}} c", "a c"),
        ("f() ; g ( , ) {{a}}", "f() ; g ( , )"),
    ],
)
def test_gaps_are_tidied(wikitext, text):
    assert to_text(wikitext) == text


@pytest.mark.parametrize(
    ("code", "wikitext", "text"),
    [
        ("la", "[[Imago:a.jpg|b]][[Fasciculus:c.jpg]][[categoria:d]]e", "e"),
        ("tay", "zu''al ga ''qutux'' ''sazing''", "zu''al ga qutux sazing"),
        ("tay", "zu''al b''a", "zual ba"),
        ("la", "zu''al", "zual"),
        ("ja", "＿＿目次＿＿a[[画像:b.png]]", "a"),
        ("de", "{{ZAHLENFORMAT:1234.5}} {{KLEIN:A}}", "1.234,5 a"),
        ("ru", "{{#если:a|b}} {{plural:22|a|b|c}}", "b b"),
        ("hi", "{{formatnum:1234567}}", "12,34,567"),
        ("bn", "{{formatnum:1234567}}", "১২,৩৪,৫৬৭"),
        ("sr", "-{Linux}- -{sr-ec:а;sr-el:a}-", "Linux а"),
        ("zh", "-{zh-tw:甲;zh-cn:乙}--{T|丙}--{A|zh-hans:丁;zh-hant:戊;}--{a:b}-", "乙丁a:b"),
    ],
)
def test_languages(code, wikitext, text):
    assert to_text(wikitext, code) == text


def test_every_wikipedia_hides_its_files_and_categories():
    for wiki in all_wikipedias():
        names = site(wiki.code).namespace_names
        assert to_text(f"a[[{names[6]}:b.png]][[{names[14]}:c]] __NOTOC__{{{{#if:1|d}}}}", wiki.code) == "a d"


@pytest.mark.parametrize("code", ["la", "ami", "tay", "szy", "trv", "pwn", "ja", "uk", "zh"])
def test_namespaces_are_those_of_the_real_wiki(code):
    names = etree.parse(shared(f"data/siteinfo/{code}.xml")).xpath("//ns[@id=6 or @id=10 or @id=14]")
    assert {name.text: site(code).namespace(name.text) for name in names} == {n.text: int(n.get("id")) for n in names}


def test_dates_come_from_the_argument_not_the_clock():
    assert to_text("In {{CURRENTYEAR}} on {{PAGENAME}}.", title="It", today=date(1999, 1, 2)) == "In 1999 on It."
    assert to_text("Now ({{CURRENTYEAR}}).") == "Now."


def test_unknown_code():
    with pytest.raises(OpenWikipediaError, match="Did you mean 'la'"):
        to_text("a", "Latin")


@given(MARKUP, st.sampled_from(["en", "zh", "ami"]))
def test_never_raises_and_leaves_no_marker(wikitext, code):
    for convert in (to_text, to_markdown):
        assert not any(
            mark < "\t" or "\r" < mark < "\x18" or mark == "\x7f" for mark in convert(wikitext, code, TEMPLATES)
        )


@given(
    st.lists(st.lists(st.from_regex(r"[(\"]?[^\W_]+('s|-[a-z]+)?[).,;!?%\"]?", fullmatch=True), min_size=1), min_size=1)
)
def test_plain_prose_comes_back_unchanged(paragraphs):
    prose = "\n\n".join(" ".join(words) for words in paragraphs)
    assert to_text(prose) == prose
