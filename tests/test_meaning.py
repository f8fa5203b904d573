"""Markup whose letters alone would say something else. Each rule holds in text and in Markdown."""

import pytest

from open_wikipedia import to_markdown, to_text
from open_wikipedia.markup.document import Detail
from open_wikipedia.markup.markers import NO_VALUE
from open_wikipedia.markup.parser import Markup
from open_wikipedia.wikis.site import site
from test_markdown import rendered

STACK = '<span style="display:inline-block; font-size:70%; vertical-align:-0.4em">{}<br />{}</span>'
CASES = {
    "numbers": ("10<sup>&minus;19</sup> km<sup>2</sup> SO<sub>4</sub><sup>2-</sup>", "10⁻¹⁹ km² SO₄²⁻"),
    "numbers in markup": ("10<sup>[[Six|6]]</sup> m<SUP>''3''</SUP> <sup>14</sup>C", "10⁶ m³ ¹⁴C"),
    "a tag that is not closed": ("10<sup>6<sup> m<sup>2</sub>", "10⁶ m²"),
    "raised by a style": ('m<span style="vertical-align: super">2</span>', "m²"),
    "an index of an index": ("10<sup>10<sup>100</sup></sup>", "10^(10¹⁰⁰)"),
    "variables": ("2<sup>n</sup> e<sup>ix</sup> 2<sup>''a''</sup> x<sub>i</sub>", "2^n e^(ix) 2^a x_i"),
    "expressions": ("10<sup>1.5</sup> f<sup>(n)</sup> C<sub>n</sub>H<sub>2n+2</sub>", "10^(1.5) f^(n) C_(n)H_(2n+2)"),
    "ordinals": ("21<sup>st</sup> 1<sup>er</sup> XIV<sup>e</sup> 1.<sup>a</sup> 5<sup>й</sup>", "21st 1er XIVe 1.a 5й"),
    "abbreviations": ("M<sup>me</sup> D<sup>r</sup> n<sup>o</sup>", "Mme Dr no"),
    "signs, and an index on nothing": ("Lego<sup>®</sup> <sup>a</sup> b", "Lego® a b"),
    "stacked indices": ("SO" + STACK.format("<sup>2−</sup>", "<sub>4</sub>"), "SO²⁻₄"),
    "stacked without tags": (f"CH{STACK.format('', '4')} H{STACK.format('+', '')},", "CH₄ H⁺,"),
    "a stacked fraction": (
        '<span style="display:inline-block">1<br><span style="border-top:1px">2</span></span>',
        "1/2",
    ),
    "a mixed fraction": ('2<span class="num">3</span>⁄4 2<sup>3</sup>⁄<sub>4</sub>', "2 3⁄4 2³⁄₄"),
    "ruby": ("<ruby>塩<rt>しお</rt>川<rt>かわ</ruby>は", "塩(しお)川(かわ)は"),
    "ruby with its own brackets": ("<ruby>塩<rp>（</rp><rt>しお</rt><rp>）</rp></ruby>", "塩（しお）"),
    "hidden by style sheets": ('a<span class="sortkey">0</span><span class="x geo-nondefault">1</span> b', "a b"),
    "direction marks that no text needs": ("a&lrm;b \u202ac\u202c d&shy;e\ufeff", "ab c de"),
    "direction marks beside Hebrew": ("a שלום&lrm; (b)", "a שלום\u200e (b)"),
    "emptied brackets": ("a (<ref>b</ref>) c ([[File:d.png]], [http://e.f]), g（<ref>h</ref>）.", "a c, g."),
    "brackets that were empty": ("f() g(<nowiki/>) h(<span></span>) i (j<ref>k</ref>)", "f() g() h() i (j)"),
    "invisible padding": ('<span style="visibility:hidden;">0</span>5 May', "5 May"),
    "a separator after an icon": (
        "Rom ([[File:a.svg|9px]]; Roma) 京（<ref>b</ref>；c）（<ref>d</ref>；）",
        "Rom (Roma) 京（c）",
    ),
    "what a citation leaves": (
        "* <ref>a</ref>.\n* ''(en)'' <ref>b</ref>; <ref>c</ref>\n* <ref>d</ref>, a novel",
        "a novel",
    ),
    "a remark with a footnote": ("* (unknown)<ref>a</ref>", "(unknown)"),
    "a quotation's source in a footnote": ("a\n\n—&#8202;<ref>b</ref>", "a"),
    "letters in a fraction": ("<sup>1</sup>⁄<sub>''n''</sub> <sup>1</sup>⁄<sub>1,000</sub>", "¹⁄n ¹⁄1,000"),
    "a sum in a fraction": ('<span class="num">a + b</span>/<span class="den">−2</span>', "(a + b)/−2"),
    "an exponent that is italic by its style": ('2<sup><span style="font-style:italic">a</span></sup>', "2^a"),
    "a derivative": ("sin<sup>(n)</sup>", "sin^(n)"),
    "what an icon opens": ("[[File:a.svg|9px]] .NET (1)", ".NET (1)"),
    "exponents in other digits": ("۱۰<sup>۶</sup> १०<sup>६</sup> 1<sup>η</sup>", "۱۰^۶ १०^६ 1η"),
    "a raised remark": ("Nowak<sup>(inne języki)</sup> 人口<sup>（2010年）</sup>", "Nowak(inne języki) 人口（2010年）"),
    "a Korean particle": ("1990년{{x}}에", "1990년에"),
    "buttons": ("<phonos file=a.ogg>''b''</phonos> <phonos ipa=c /> <maplink text='d e'>{}</maplink>", "b c d e"),
    "a button without a label": ("a (<phonos file=a.ogg />) b", "a b"),
    "tags in the content of #tag": ("{{#tag:pre|a <nowiki>[[b]]</nowiki> c}}", "a [[b]] c"),
}


@pytest.mark.parametrize("name", CASES)
def test_rules(name):
    wikitext, text = CASES[name]
    assert to_text(wikitext) == text
    assert rendered(to_markdown(wikitext)).text_content().strip() == text


@pytest.mark.parametrize(
    ("code", "wikitext", "text", "lost"),
    [
        ("en", "It is old. St. Ann has ''?'' [[people]] (e.g. monks). It is small.", "It is old. It is small.", 1),
        ("en", "It is old. ? people live there.\n\n* Area: ?\n* b", "It is old.\n\nb", 2),
        ("de", "Am 3. Mai hatte es ? Einwohner. Es ist alt.", "Es ist alt.", 1),
        ("pl", "Wieś leży tu. W 2011 r. wieś liczyła ? osób. Koniec.", "Wieś leży tu. Koniec.", 1),
        ("en", "?'''Paris''' is a city.", "Paris is a city.", 0),
        ("ka", "ქალაქი ძველია. მოსახლეობა ? კაცია. ქალაქი დიდია.", "ქალაქი ძველია. ქალაქი დიდია.", 1),
        ("en", "It has? people. de Gaulle was born here.", "de Gaulle was born here.", 1),
        ("zh", "它很老。人口?人。它很小。", "它很老。它很小。", 1),
        ("en", "?\nIt is old.? It is small.\n* ?", "It is old. It is small.", 0),
        ("en", "It is old.\n{| class=wikitable\n| It has ?.\n|}\n[[File:?|thumb|a]][[Category:?]]", "It is old.", 0),
    ],
)
@pytest.mark.parametrize("detail", [Detail.NONE, Detail.ALL])
def test_a_sentence_without_its_value_is_left_out_and_counted(code, wikitext, text, lost, detail):
    document = Markup(site(code), detail).parse(wikitext.replace("?", NO_VALUE))
    assert "\n\n".join(block.text for block in document.blocks if block.text) == text
    assert (document.lost_sentences, [link for block in document.blocks for link in block.links]) == (lost, [])
