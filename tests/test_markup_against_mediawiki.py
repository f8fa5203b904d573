"""Each line of cases/markup.txt must come out as it does from a real MediaWiki."""

import lxml.html
import pytest

from differential import cases, their_wiki
from open_wikipedia import to_text

NO_TEXT = "//table | //figure | //*[contains(@typeof, 'mw:File') or contains(@class, 'reference') or contains(@class, 'noprint') or contains(@class, 'autonumber') or contains(@style, 'display:none')] | //sup[starts-with(., '[')]"  # noqa: E501
BLOCKS = "p div li dd dt br hr pre blockquote center h1 h2 h3 h4 h5 h6".split()


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    with their_wiki(tmp_path_factory.mktemp("wiki"), {}) as ask:
        yield ask


@pytest.mark.parametrize("wikitext", cases("markup"))
def test_markup(ask, wikitext):
    root = lxml.html.fromstring(ask(action="parse", text=wikitext, disabletoc=1, disableeditsection=1)["parse"]["text"])
    for element in root.xpath(NO_TEXT):
        element.tail = ("\n" if element.tag in ("table", "figure", "div") else "") + (element.tail or "")
        element.drop_tree()
    for element in root.iter(*BLOCKS):
        element.text, element.tail = "\n" + (element.text or ""), "\n" + (element.tail or "")
    assert to_text(wikitext).split() == root.text_content().split()
