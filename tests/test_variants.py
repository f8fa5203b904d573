"""`--variant`: one script throughout, by the page's own rules."""

import sys

import pytest

from open_wikipedia import OpenWikipediaError
from open_wikipedia.editions.markdown import MarkdownWriter
from open_wikipedia.editions.plain_text import write_text
from open_wikipedia.markup.document import Detail
from open_wikipedia.markup.extension_tags import strip_tags
from open_wikipedia.markup.parser import Markup
from open_wikipedia.wikis.site import site
from support import dump, fails, page, rows, run, texts


def blocks(wikitext, variant, detail=Detail.NONE):
    return Markup(site(variant[:2]), detail, variant).parse(strip_tags(wikitext)).blocks


@pytest.mark.parametrize(
    ("variant", "wikitext", "text"),
    [
        ("zh-hans", "頭髮和发展，[[臺灣]]", "头发和发展，台湾"),
        ("zh-hant", "头发和發展，为了吃饭", "頭髮和發展，為了吃飯"),
        ("zh-hans", "-{頭}- -{R|頭}- <code>頭</code> <math>頭</math> <nowiki>頭</nowiki>", "頭 頭 頭 頭 头"),
        ("zh-hant", "-{zh-hans:计算机;zh-hant:電腦}- -{zh-cn:软件;zh-tw:軟體}- -{zh-cn:软}-", "電腦 軟體 軟"),
        ("zh-hant", "-{A|zh-hans:计算机;zh-hant:電腦}-，计算机", "電腦，電腦"),
        ("zh-hans", "<div class=noprint>-{H|雷射=>zh-hans:激光}-</div>雷射與雷", "激光与雷"),
        ("zh-hans", "-{T|zh-hans:甲}-__NOCC__頭", "頭"),
        ("sr-el", "Љубав и џеп&nbsp;-{Ћ}- -{sr-ec:а;sr-el:b}-", "Ljubav i džep\xa0Ћ b"),
        (
            "sr-ec",
            "LJUBAV, džep&amp;Luj XIV i Windows -{Linux}- http://a.rs",
            "ЉУБАВ, џеп&Луј XIV и Windows Linux http://a.rs",
        ),
        (
            "sr-ec",
            "Човек (''Homo'') радо пије H<sub>2</sub>O.\n\nČovek pije.",
            "Човек (Homo) радо пије H₂O.\n\nЧовек пије.",
        ),
        ("sr-ec", "<blockquote>a</blockquote><pre>b</pre>", "а\n\nb"),
    ],
)
def test_rules(variant, wikitext, text):
    for detail in (Detail.NONE, Detail.ALL):
        assert write_text(blocks(wikitext, variant, detail)) == text


def test_tables_are_converted_and_the_targets_of_links_are_not():
    markdown, _ = MarkdownWriter(site("sr"), "title").write(blocks("{|\n! [[Ниш]]\n|}", "sr-el", Detail.ALL))
    assert markdown == "| [Niš](Ниш) |\n| --- |"


def test_a_build_obeys_the_rules_that_a_template_gives():
    rules = page(2, "Template:NoteTA", '<div style="display:none">-{H|{{{1}}}}-</div>')
    source = dump([page(1, "A", "{{NoteTA|1=雷射=>zh-hans:激光}}\n雷射與頭髮"), rules], code="zh")
    run("build", "zh", "--dump", source, "--min-bytes", 0)
    assert texts("zh") == {"A": "雷射與頭髮"}
    run("build", "zh", "--dump", source, "--min-bytes", 0, "--variant", "zh-hans", "--out", "simplified")
    assert texts("zh", "simplified") == {"A": "激光与头发"}
    assert "Choose from zh-hans, zh-hant" in fails("build", "zh", "--dump", source, "--variant", "zh-mo", "--out", "mo")


def test_a_link_finds_its_page_in_the_other_script():
    source = dump([page(1, "A", "[[電腦]]與[[頭]]"), page(2, "电脑")], code="zh")
    run("build", "zh", "--dump", source, "--min-bytes", 0, "--variant", "zh-hant", "--columns", "links")
    assert [(link["title"], link["id"]) for link in rows("zh")[0]["links"]] == [("电脑", 2), ("頭", None)]


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "opencc", None)
    with pytest.raises(OpenWikipediaError, match="pip install opencc"):
        blocks("a", "zh-hans")
