"""The sentences here are made up for the tests. They have the sound of Paiwan, not its grammar."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formosan_measures import measure
from open_wikipedia.formosan.cleaner import Cleaner
from open_wikipedia.formosan.lexicon import Lexicon, count_words
from open_wikipedia.formosan.log import KEPT, restore
from open_wikipedia.formosan.sentences import sentence_spans
from open_wikipedia.formosan.spelling import letters, word_keys
from open_wikipedia.formosan.standard import Standardiser
from open_wikipedia.wikis.wikipedias import FORMOSAN
from support import shared

OWN = "aicu a qinaljan izua tjuruvu a caucau. sa vaik ti vuvu a pasa tua umaq nua kina. tjelu a zaljum i maza."
LEXICON = Lexicon("pwn", count_words([OWN] * 3))


def clean(text, lexicon=LEXICON):
    cleaned, entries = Cleaner(lexicon, []).clean(1, "Page", text)
    assert restore(cleaned, entries) == text
    return cleaned, [entry.rule for entry in entries]


@pytest.mark.parametrize(
    ("text", "cleaned", "rules"),
    [
        ("izua i https://a.org/b_(c)?d=e. sa vaik.", "izua i. sa vaik.", "link_removal"),
        ("izua[1] a caucau [ 2, 3 ].", "izua a caucau.", "citation_marker_removal " * 2),
        ("izua cafÃ© a\u200b zal\x7fjum.", "izua café a zaljum.", "encoding_detection " * 3),
        ("izua a umaq (house) a zaljum（水）.", "izua a umaq a zaljum.", "remove_Annotations " * 2),
        ("izua. This is the first village in the south. sa vaik.", "izua. sa vaik.", "remove_large_blocks"),
        ("izua.\n\n這是一個句子。\n\nsa vaik.", "izua.\n\nsa vaik.", "remove_large_blocks"),
        ("izua ti vuvu祖母a 1945年 i 台北.", "izua ti vuvu a 1945 i.", "remove_character_strings " * 3),
        (
            "izua 「水」 a umaq ( ).",
            "izua a umaq.",
            "remove_empty_parentheses remove_character_strings" + " remove_empty_parentheses" * 2,
        ),
        ("izua.\n1. 王明（2010）。《書》。台北：某出版社。", "izua.", "remove_possible_citations citations_remove"),
        (
            "sa vaik. Li, P. (2004). Papers on Island Languages. Taipei: Some Press. tjuruvu a caucau i maza.",
            "sa vaik. tjuruvu a caucau i maza.",
            "citations_remove",
        ),
        (
            "1. izua a umaq.\n2. This one is written in plain English.\n"
            "3. izua a zaljum 25. The river flows to the east.",
            "1. izua a umaq.\n3. izua a zaljum 25.",
            "remove_possible_citations remove_large_blocks remove_large_blocks",
        ),
        ("National Central Library", "National Central Library", KEPT),
    ],
)
def test_rules(text, cleaned, rules):
    assert clean(text) == (cleaned, rules.split())


@pytest.mark.parametrize(
    "text",
    [
        "1. izua a umaq. 2. izua a zaljum. 3. sa vaik.",
        "izua a caucau 350. kemasi 1945. sa vaik (2004). tjelu [2019].",
        "izua a umaq (tjuruvu a caucau) i maza (12.5%).",
        "'aicu’ a qe^zo a zi:ku: n_gan ʼumaq ʉnʉ zu''al.",
        "aicu a National Taiwan University izua tjuruvu a caucau.",
        "izua a caucau i maza (2010), sa vaik ti vuvu, ISBN 123.",
        "izua a saβa.",
    ],
)
def test_real_text_survives(text):
    assert clean(text)[0] == text


def test_the_paiwan_articles_lose_no_paiwan_sentence():
    articles = [path.read_text("utf-8") for path in sorted(shared("data/paiwan").glob("*.txt"))]
    lexicon = Lexicon("pwn", count_words(articles))
    for article in articles:
        cleaned = clean(article, lexicon)[0]
        assert all(
            word_keys(cleaned).count(word) == word_keys(article).count(word)
            for word in ("a", "tua", "nua", "aicu", "ka")
        )
        assert not any("\u3040" <= character <= "\u9fff" for character in cleaned)


NOISE = [
    *OWN.split(),
    *"( ) （ ） [ ] 「 」 , . 。 ; : 1. 2004 [1] 中文 Ã© \u200b \0 http://a.b ISBN ↑ '".split(),
    " ",
    " ",
    "\n",
    "\n\n",
]
NOISE += ["This is the story of the people.", "(house)"]


@given(st.lists(st.sampled_from(NOISE) | st.text(max_size=3), max_size=30).map("".join))
def test_cleaned_text_plus_log_is_the_input(text):
    cleaned, entries = Cleaner(LEXICON, []).clean(1, "Page", text)
    assert restore(cleaned, entries[::-1]) == text


@pytest.mark.parametrize("code", FORMOSAN)
@given(data=st.data())
def test_no_rule_changes_a_word_of_the_languages_letters(code, data):
    """Among words of the language, that is: in an English sentence, "the" goes too."""
    word = data.draw(st.text(sorted(letters(code)), min_size=1, max_size=10))
    beside = data.draw(st.sampled_from(["", "[1]", "中文", "（中文）", " https://a.b/c", " (house)", " ( )", "\u200b"]))
    for text in (f"izua a {word}{beside} tjuruvu.", f"{beside} {word} izua a umaq", f"izua a umaq {word}{beside}"):
        assert word in clean(text, Lexicon(code, count_words([OWN] * 3)))[0].split()


@pytest.mark.parametrize(
    "sentences",
    [
        ["izua a umaq.", "sa vaik?", "'aicu!"],
        ["izua 3.5 a zaljum.", "Ti Dr. Li P. J. a vuvu i No. 5 a umaq no.", "Sa vaik."],
        ["1. izua (sa vaik. tjelu) a umaq.", "2. “sa vaik.”", "tjelu’."],
    ],
)
def test_sentences(sentences):
    for separator in (" ", "\n"):
        text = separator.join(sentences)
        assert [text[start:end] for start, end in sentence_spans(text)] == sentences


def test_sentences_without_a_space():
    text = "izua a umaq.Sa vaik。tjelu i a.org"
    assert [text[start:end] for start, end in sentence_spans(text)] == ["izua a umaq.", "Sa vaik。", "tjelu i a.org"]


def test_the_standard_tier():
    standardise = Standardiser(LEXICON, {"u": "o"}).standardise
    assert standardise("Umaq&amp;zalju’m，「ʉnu」 e\u0301 i Museum：tu\u0301") == 'Omaq&zaljo\'m, "ʉno" é i Museum: tú'


@pytest.mark.parametrize("code", FORMOSAN)
def test_each_language_is_told_from_english_on_the_half_that_was_not_tuned_on(code):
    floors = {"own kept": 99.5, "English removed": 95, "own u converted": 99, "English u left": 95}
    figures = measure(code, 1)
    assert all(figures[name][0] >= floor for name, floor in floors.items()), figures
