"""Which tables are running text, which are data, and which are boxes."""

import pytest

from open_wikipedia import to_markdown, to_text
from open_wikipedia.markup.tables import gives_no_text

FORM = "! colspan=2 | Rome\n|-\n| Region || Lazio\n|-\n| People || 2,700,000\n|}"
LINKS = "[[a]] · [[b]] · [[c]] · [[d]] · [[e]]"
LAYOUTS = {
    "columns": ("{|\n|\n* a\n* b\n|\n* c\n|}", "a\nb\nc"),
    "sections": ("{| width=100%\n| a\n== b ==\nc\n| d\n| e\n|}", "a\n\nb\n\nc\n\nd\n\ne"),
    "a role": ('<table role="presentation"><tr><th>a<td class=noprint>b<td>c</table>', "a\n\nc"),
    "a quotation by its class": ("{| class=cquote\n| a\n|}", "a"),
    "a quotation by its marks": ("{|\n| <b>&ldquo;</b> || a || ”\n|-\n| b\n|}", "a\n\nb"),
    "a poem": ("{|\n| <poem>a\nb</poem>\n|}", "a\nb"),
    "stanzas": ("{|\n| a<br>b<br>c<br>d\n| e<br>f<br>g<br>h\n|}", "a\nb\nc\nd\n\ne\nf\ng\nh"),
    "paragraphs beside a picture": ("{|\n|\na.\n\nb.\n| [[File:c.png|thumb]]\n|}", "a.\n\nb."),
    "a numbered formula": ("{|\n| <math>a=b</math> || || (1)\n|}", "a=b (1)"),
}
DATA = {
    "a class": "{| class=wikitable\n|\n* a\n|}",
    "header cells": "{|\n! a\n|-\n|\n* b\n|}",
    "plain cells": "{|\n| a || b\n|}",
    "a list in one cell of many": "{|\n| a || b ||\n* c\n|}",
    "floated, with column heads": "{| align=right\n! a !! b\n|-\n| 1 || 2\n|}",
    "a form within the text": "{| class=wikitable\n" + FORM,
    "links with values": "{| style='border:1px solid'\n" + "| [[a]] || 1\n|-\n" * 6 + "|}",
    "inside a layout": "{|\n|\n{| class=wikitable\n| a\n|}\n|}",
}
BOXES = {
    "a class": "Text.\n{| class='infobox_v2'\n" + FORM,
    "floated": "Text.\n{| style='float: right'\n" + FORM,
    "floated lists": "Text.\n{| align=right\n|\n* a\n|}",
    "in a floated element": "Text.\n<div style='float:right'><div>\n{|\n" + FORM + "</div></div>",
    "column heads in a floated element": "Text.\n<div style='float:left'>\n{|\n! a !! b\n|-\n| c || d\n|}</div>",
    "a floated form with the class of data": "Text.\n{| class=wikitable align=right\n" + FORM,
    "a form that opens the page": "[[File:a.png|thumb|b]]\n{| class=wikitable\n" + FORM + "\nText.",
    "a form under two pictures": "{| class=wikitable\n! a !! b\n|-\n| [[File:a.png]] || [[File:b.png]]\n|-\n"
    + FORM
    + "\nText.",
    "a notice": "Text.\n{|\n| [[File:a.svg|20px]] || This is a stub.\n|}",
    "a notice of two paragraphs": "Text.\n{|\n| [[File:a.svg|20px]] || It is a stub.\n\nHelp it.\n|}",
    "links in a frame": "Text.\n{| class=toccolours\n| " + LINKS + "\n|}",
    "links under a title": "Text.\n{| class=wikitable\n! a\n|-\n| " + LINKS + "\n|}",
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_is_running_text(name):
    wikitext, text = LAYOUTS[name]
    assert to_text(wikitext) == text
    assert "|" not in to_markdown(wikitext)
    assert not gives_no_text("\n" + wikitext)


@pytest.mark.parametrize("name", DATA)
def test_data_is_a_table_in_markdown_alone(name):
    assert to_text("Text.\n" + DATA[name]) == "Text."
    assert "| --- |" in to_markdown("Text.\n" + DATA[name])


@pytest.mark.parametrize("name", BOXES)
def test_a_box_is_in_neither(name):
    assert to_text(BOXES[name]) == to_markdown(BOXES[name]) == "Text."


def test_a_box_that_several_calls_make():
    templates = {"Start": "{| align=right", "Row": "|-\n! {{{1}}}\n| {{{2}}}", "End": "|}"}
    assert to_markdown("{{Start}}\n{{Row|a|b}}\n{{Row|c|d}}\n{{End}}\nText.", templates=templates) == "Text."


def test_a_quotation_is_one_in_markdown():
    assert to_markdown("{| class=cquote\n| “ || a || ”\n|}\nb") == "> a\n\nb"


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("{| class=infobox\n| a\n{|\n| b\n|}\n| c\nd\n\n{| class=wikitable\n| e\n|}\nf", "d\n\nf"),
        ("<table class=infobox>\n<tr><td>a</td></tr>\nb", "b"),
        ("{| class=infobox\n| a\nb\n{| class=navbox\n| c\nd", "b\n\nd"),
        ("{| class=wikitable\n| a\n|-\nb\n|-\n| c\n|}", "b"),
        ("<table><tr><td>a</td>b</tr></table>", "b"),
    ],
)
def test_prose_after_an_unclosed_table_or_between_rows_is_kept(wikitext, text):
    assert to_text(wikitext) == text


@pytest.mark.parametrize(
    ("source", "is_sure"),
    [
        ("{| class=wikitable\n| {{a}}\n|}", True),
        ("{|\n! {{a}}\n|}", True),
        ("{| align=right\n| {{a}}\n|}", True),
        ("{|\n| {{a}}\n|}", False),
        ("{| class=wikitable\n|-\n{{a}}\n|}", False),
        ("{| {{a}}\n! b\n|}", False),
    ],
)
def test_what_is_sure_before_the_calls_are_expanded(source, is_sure):
    assert gives_no_text("\n" + source) == is_sure
