import re

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from open_wikipedia import to_markdown, to_text
from support import FILLER, dump, page, rows, run, shared, texts

COMMONMARK = MarkdownIt("commonmark").enable(["table", "strikethrough"])
LINK = "https://en.wikipedia.org/wiki/"


def rendered(markdown):
    return lxml.html.fromstring(f"<div>{COMMONMARK.render(markdown)}</div>")


@pytest.mark.parametrize(
    ("wikitext", "markdown"),
    [
        ("== a ==\nb ''c'' '''d''' '''''e'''''", "## a\n\nb *c* **d** ***e***"),
        ("'' a ''b '''c [[d]]'''", "*a* b **c [d](" + LINK + "D)**"),
        ("字'''「a」'''字", "字<strong>「a」</strong>字"),
        ("[[a b (c)#d e|f]]s [http://x.org/?a=1&amp;b g]", f"[f]({LINK}A_b_%28c%29#d_e)s [g](http://x.org/?a=1&b)"),
        ("[[:de:a]] [[wikt:b|c]]", "[de:a](https://de.wikipedia.org/wiki/a) [c](https://en.wiktionary.org/wiki/b)"),
        ("* a\n*# b\n*# c\n*#* d\n*: e\n* f", "- a\n  1. b\n  2. c\n     - d\n\n  e\n- f"),
        ("<blockquote>a\n\nb</blockquote>c", "> a\n>\n> b\n\nc"),
        ("<source lang=c>a ``` b</source> <code>c*d</code>", "````c\na ``` b\n````\n\n`c*d`"),
        ("<math>a_1</math>, $5\n<math display=block>b</math>", "$a_1$, \\$5\n\n$$b$$"),
        ("a<br>b", "a\\\nb"),
        ("1. a_b *c* <d> [e]\n\n<nowiki># f</nowiki>", "1\\. a_b \\*c\\* \\<d> \\[e\\]\n\n\\# f"),
        (
            "{|\n|+ c\n! a !! b\n|-\n| rowspan=2 | [[x|y]] || p{{!}}q\n|-\n| r<br>s\n|}",
            f"c\n\n| a | b |\n| --- | --- |\n| [y]({LINK}X) | q |\n|  | r<br>s |",
        ),
        ("<table><tr><td>a|b</td><td>''c''</td></tr></table>", "|  |  |\n| --- | --- |\n| a\\|b | *c* |"),
        ('{| class="infobox"\n| a\n|}\nb', "b"),
    ],
)
def test_rules(wikitext, markdown):
    assert to_markdown(wikitext) == markdown


def test_an_html_list_keeps_its_numbers():
    assert to_markdown("<ol><li>a</li><li>b</li></ol>\nc<ul><li>d</ul>") == "1. a\n2. b\n\nc\n\n- d"


def test_a_table_of_data_is_written_whoever_makes_it():
    templates = {"Scores": "{|\n!{{{1}}}\n|}", "Echo": "{{{1}}}"}
    markdown = to_markdown("Text.\n{{Scores|a}}\n{|\n!{{Echo|b}}\n|}", templates=templates)
    assert markdown == "Text.\n\n| a |\n| --- |\n\n| b |\n| --- |"


@pytest.mark.parametrize(
    "tex",
    ["x$ <img src=x> $y", "<a href=x>", "\\<b>", "![a](http://b.c)", "[a]: b", "<http://a.b>", "`", "a\\", "<!--"],
)
def test_a_formula_stays_text_for_a_reader_that_knows_no_formulas(tex):
    for tag in ("math", "math display=block", "chem"):
        root = rendered(to_markdown(f"<{tag}>{tex}</{tag.split()[0]}> <code>&lt;img></code>"))
        assert [element.tag for element in root.iter() if element.tag not in ("div", "p")] == ["code"]


@pytest.mark.parametrize(
    ("links", "markdown"),
    [
        ("title", "[a](Été_%28b%29#c_d) *[e](./Javascript:f)* [g](http://h.org) [i](https://de.wikipedia.org/wiki/j)"),
        ("none", "a *e* g i"),
    ],
)
def test_links_as_titles_or_not_at_all(links, markdown):
    source = dump(
        [page(1, "A", "[[été (b)#c d|a]] ''[[javascript:f|e]]'' [http://h.org g] [http://k.org] [[:de:j|i]]")]
    )
    run("build", "la", "--dump", source, "--format", "markdown", "--links", links, "--min-bytes", 0)
    assert rows("la", "open-wikipedia-markdown")[0]["markdown"] == markdown


def test_the_editions_hold_the_same_articles():
    source = dump([page(1, "Long"), page(2, "Links", "[[a]] " * 9), page(3, "Table", f"{{|\n! {FILLER}\n|}}")])
    for edition in ("text", "markdown", "wikitext"):
        run("build", "la", "--dump", source, "--format", edition, "--out", edition)
        assert [row["title"] for row in rows("la", edition)] == ["Long"]


TOKENS = [
    *"*_`[]()<>#+-.!\\&;:~|=$ 1aé字",
    "''",
    "'''",
    "[[a|b]]",
    "[[a|''b'']]",
    "<sup>n</sup>",
    "[http://a.b c]",
    "<code>",
    "</code>",
    "<br>",
    "\n",
    "&lt;",
    "amp;",
]


@given(st.lists(st.sampled_from(TOKENS), max_size=25).map("".join))
def test_rendered_markdown_shows_exactly_the_text(wikitext):
    assert "".join(rendered(to_markdown(wikitext)).text_content().split()) == "".join(to_text(wikitext).split())


def words(text):
    return re.findall(r"[^\W_]+", text.replace("$", ""))


def words_outside_tables(markdown, text):
    """A table takes its caption along, and the headings over nothing else: the text edition has neither."""
    root, lines = rendered(markdown), {tuple(words(line)) for line in text.split("\n")}
    tables = root.findall(".//table")
    captions = [table.getprevious() for table in tables if table.getprevious() is not None]
    for element in (
        *tables,
        *(
            c
            for c in captions
            if c.tag == "p" and not any(tuple(words(line)) in lines for line in c.text_content().split("\n"))
        ),
    ):
        element.drop_tree()
    for heading in reversed(root.xpath("//h1|//h2|//h3|//h4|//h5|//h6")):
        following = heading.getnext()
        if following is None or (re.fullmatch(r"h\d", following.tag) and following.tag <= heading.tag):
            heading.drop_tree()
    return words(root.text_content().replace("$\\ce", ""))


@pytest.mark.parametrize("code", ["csb", "fur", "en"])
def test_real_articles_have_the_words_of_the_text_edition(code):
    for edition in ("text", "markdown"):
        run("build", code, "--dump", shared(f"data/dumps/{code}.xml.bz2"), "--format", edition)
    markdown = {row["title"]: row["markdown"] for row in rows(code, "open-wikipedia-markdown")}
    same = [words_outside_tables(markdown[title], text) == words(text) for title, text in texts(code).items()]
    print(f"{code}: {sum(same)} of {len(same)}")
    assert sum(same) >= 0.99 * len(same)


def test_a_table_that_a_template_makes_is_kept_if_a_cell_cites_its_source():
    templates = {"Results": "{|\n! Year\n|-\n| 1999 {{{1}}}\n|}\n", "Cite": '<cite class="citation">Roe, p. 3</cite>'}
    assert to_markdown("a\n{{Results|{{Cite}}}}b", "en", templates) == "a\n\n| Year |\n| --- |\n| 1999 |\n\nb"
