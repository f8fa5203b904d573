"""The Document that the editions share."""

import pickle

from hypothesis import given

from open_wikipedia.editions.plain_text import placed, write_text
from open_wikipedia.markup.document import Detail
from open_wikipedia.markup.extension_tags import strip_tags
from open_wikipedia.markup.markers import without_reserved
from open_wikipedia.markup.parser import Markup
from open_wikipedia.wikis.site import Target, site
from test_text import MARKUP


def parse(wikitext, detail=Detail.ALL, code="en"):
    footnotes = []
    text = strip_tags(without_reserved(wikitext), footnotes=footnotes)
    return Markup(site(code), detail).parse(text, "\n".join(footnotes))


def cell_texts(rows):
    return [[cell and cell.text for cell in row] for row in rows]


def test_links_and_formulas_have_offsets_in_the_text():
    document = parse("a\n* ''[[b c#d| e  &amp; f ]]'' <math>g</math> [//h.org i] [http://j.org] (http://k.org/l).")
    text = write_text(document.blocks)
    offset, block = placed(document.blocks)[1]
    assert [(text[offset + start : offset + end], target) for start, end, target in block.links] == [
        ("e & f", Target("", 0, "B c", "d")),
        ("i", "https://h.org"),
        ("", "http://j.org"),
        ("http://k.org/l", "http://k.org/l"),
    ]
    assert [block.text[start:end] for start, end in block.formulas] == ["g"]
    assert document.has_math


def test_a_link_takes_in_its_trail():
    (block,) = parse("[[dog]]s, [[cat]]<nowiki/>s, [[cow]]S, [http://a.b hen]s").blocks
    assert [block.text[start:end] for start, end, _ in block.links] == ["dogs", "cat", "cow", "hen"]


def test_headings_over_nothing_stay_and_count_for_anchors():
    blocks = parse("== a b ==\n<references/>\n== A ''b'' ==\n* [http://c.org]").blocks
    assert [(block.kind, block.anchor) for block in blocks] == [
        ("==", "a_b"),
        ("references", ""),
        ("==", "A_b_2"),
        ("*", ""),
    ]
    assert write_text(blocks) == ""


def test_categories_come_from_tables_hidden_elements_and_footnotes():
    document = parse(
        "[[category:a_b|c]]\n{|\n|[[Category:D]]\n|}<div class=navbox>[[Category:E]]</div>"
        "<ref>[[Category:F]]<!--[[Category:G]]--></ref>[[:Category:H]][[Category:D]]__DISAMBIG__"
    )
    assert (document.categories, document.switches) == (("A b", "D", "E", "F"), {"disambiguation"})


def test_a_table_of_data_is_a_block_and_an_infobox_is_not():
    document = parse(
        "{| class=infobox\n! a\n| b<br>c\n|}\nText.\n{|\n|+ d\n! colspan=2 | e\n|-\n| rowspan=2 | f || g\n|-\n| h\n|}"
    )
    _, block = document.blocks
    assert block.table.caption.text == "d"
    assert cell_texts(block.table.grid()) == [["e", "e"], ["f", "g"], ["f", "h"]]
    assert pickle.loads(pickle.dumps(document)) == document


@given(MARKUP)
def test_detail_does_not_change_the_text(wikitext):
    for code in ("en", "zh", "ami"):
        assert write_text(parse(wikitext, Detail.ALL, code).blocks) == write_text(
            parse(wikitext, Detail.NONE, code).blocks
        )
