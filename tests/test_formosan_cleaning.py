import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formosan_measures import measure
from formosan_wiki import NOUNS, article, made_up_wiki
from open_wikipedia.formosan.log import KEPT
from open_wikipedia.formosan.spelling import dialect, letters
from open_wikipedia.wikis.wikipedias import FORMOSAN

OWN = "izua a umaq tua gadu."
GLOSS, BARE, FOREIGN = "remove_Annotations", "remove_character_strings", "remove_large_blocks"
CITED, ORPHAN, MARKUP = "citations_remove", "remove_orphan_headings", "remove_markup"


def clean(wikitext, code="pwn", **options):
    cleaned, note = made_up_wiki(code, **options).clean(article(wikitext, code))
    return cleaned.text, {entry.rule for entry in note.entries}


def sentences(wikitext):
    return made_up_wiki().clean(article(wikitext))[1].outcome.sentences


@pytest.mark.parametrize(
    ("wikitext", "cleaned", "rules"),
    [
        ("izua a umaq https://a.org/b_(c)?d=e. sa vaik.", "izua a umaq. sa vaik.", "link_removal"),
        ("izua[1] a caucau [ 2, 3 ].", "izua a caucau.", "citation_marker_removal"),
        ("izua cafÃ© nua zal\u200bjum tua gadu.", "izua café nua zaljum tua gadu.", "encoding_detection"),
        ("izua a umaq (house) a zaljum（水）.", "izua a umaq a zaljum.", GLOSS),
        ("izua a umaq(tinalekan a kai: 家(屋); ripun: Uchi)nua vuvu.", "izua a umaq nua vuvu.", GLOSS),
        ("izua a umaq (tinalekan a kai:) nua vuvu (家 tinalekan a kai).", "izua a umaq nua vuvu.", GLOSS),
        ("izua ti Kuljaljau 古樓 tua gadu.", "izua ti Kuljaljau tua gadu.", BARE),
        (f"== Kuljaljau（古樓部落） ==\n{OWN}", f"Kuljaljau\n\n{OWN}", GLOSS),
        (f"== ngadan nua gadu 山的名字 ==\n{OWN}\n* vaqu：小米。", f"ngadan nua gadu\n\n{OWN}\n\nvaqu", BARE),
        ("izua a [[[Cairo]](開羅) tua gadu.", "izua a Cairo tua gadu.", f"{MARKUP} {GLOSS}"),
        (f"{OWN} This is the first village in the south. sa vaik.", f"{OWN} sa vaik.", FOREIGN),
        (f"* {OWN}\n這是一個句子。\n* {OWN}", f"{OWN}\n{OWN}", FOREIGN),
        (f"{OWN}\n\n賽德克族傳統織布工藝與Puniri編織技法", OWN, FOREIGN),
        (f"{OWN}\n: sanctificetur nomen tuum;\n: Fiat voluntas.\n: {OWN}", f"{OWN}\n\n{OWN}", FOREIGN),
        (f"{OWN} umaq nua vuvu的族人由於耕作地離居住的地方很遠，都要走一段很長的路。", OWN, FOREIGN),
        ("kusami lanida qumida sangu ljuki tumida kanida dajiku ngumi sadju limaku.", "", FOREIGN),
        (f"{OWN}\n\n<nowiki>[[Snakun:Truku]] ==</nowiki>\n\n·  ◎ {OWN}", f"{OWN}\n\n{OWN}", MARKUP),
        (f"{OWN}\n<syntaxhighlight>let y;</syntaxhighlight>\n<math>c = \\sqrt{{a}}</math>.", OWN, MARKUP),
        ("izua a umaq, https://a.org, nua vuvu.", "izua a umaq, nua vuvu.", "link_removal remove_empty_parentheses"),
        (f"{OWN}\n\n1. 王明（2010）。《書》。台北：某出版社。", OWN, CITED),
        (f"{OWN}\n\n[3] Li, P. Umaq. Qinaljan: Vuvu. 2002: 247. ISBN 0-7867-1011-X.", OWN, CITED),
        (f"{OWN} Li, P. (2004). Papers on Island Languages. Taipei: Some Press. {OWN}", f"{OWN} {OWN}", CITED),
        (f"{OWN}\n== vecik ==\n* [https://a.org CIA]\n* 外交部", OWN, f"{CITED} {ORPHAN} {FOREIGN}"),
        (f"{OWN}\n\nvecik a nasi\n* [https://a.org CIA]", OWN, f"{CITED} {ORPHAN}"),
        (f"{OWN}\n== Pinasusuan（參考） ==\n* Vuvu Kina\n\nkai ni Vuvu", OWN, f"{CITED} {ORPHAN}"),
        (f"== pinasusuan ==\n{OWN}", OWN, ORPHAN),
        (f"{OWN}\n\nzqoxi brbiru\n== gadu ==\n{OWN}\n\nlikisi", f"{OWN}\n\ngadu\n\n{OWN}", ORPHAN),
        (f"== gadu ==\n=== vaqu ===\n小米。\n=== umaq ===\n{OWN}", f"gadu\n\numaq\n\n{OWN}", f"{FOREIGN} {ORPHAN}"),
        (
            f"1. {OWN}\n\n2. This one is written in plain English.\n\n3. {OWN}",
            f"1. {OWN}\n\n3. {OWN}",
            f"remove_possible_citations {FOREIGN}",
        ),
        (f"{OWN}\n* National Central Library", f"{OWN}\n\nNational Central Library", KEPT),
    ],
)
def test_rules(wikitext, cleaned, rules):
    assert clean(wikitext) == (cleaned, set(rules.split()))


MIXED = [
    "a qinaljan a 金崙kata 多良a umaq.",
    "mavan a 「水」 nua vuvu.",
    "kemasi ta(車城鄉) a djalan.",
    "izua a 《Suming 舒米恩》 nua vuvu.",
    "izua a umaq (mavan a 佳興村 tua gadu).",
    "mavan a 志學村, 壽豐村, 豐山村, 溪口村, 樹湖村.",
]


@pytest.mark.parametrize(
    "text",
    [
        *MIXED,
        "1. izua a umaq. 2. izua a zaljum. 3. sa vaik.",
        "izua a caucau 350. kemasi 1945. sa vaik (2004). tjelu [2019].",
        "izua a umaq (tjuruvu a caucau) i gadu (12.5%).",
        "izua a samac(t) tua k(q)rngun, kata [p], [b], [ng], [θ] (UNESCO).",
        "izua 'aicu’ a qe^zo nua zi:ku: n_gan tua ʼumaq ʉnʉ kata zu''al.",
        "aicu a National Taiwan University izua tjuruvu a caucau.",
        "izua a caucau i gadu (2010), sa vaik ti vuvu, ISBN 123.",
        "izua a saβa.",
        f"Central african republic\n\n{OWN}",
        f"{OWN}\n\nvaqu nua vuvu",
    ],
)
def test_real_text_survives(text):
    assert clean(text)[0] == text


@pytest.mark.parametrize("sentence", MIXED)
def test_a_mixed_sentence_is_marked_or_dropped_whole(sentence):
    text = f"{OWN} {sentence} {OWN}"
    assert [(own.kind, own.notes[:5]) for own in sentences(text)] == [("prose", ""), ("mixed", "mixed"), ("prose", "")]
    assert clean(text, drops_mixed=True) == (f"{OWN} {OWN}", {"remove_mixed_sentences"})


def test_links_keep_their_labels():
    cleaned, _ = made_up_wiki().clean(article("izua a umaq(家) nua [[Vuvu|vuvu]] ([[House|house]]) tua [[gadu]](山)."))
    [block] = cleaned.rendered.document.blocks
    assert [block.text[start:end] for start, end, _ in block.links] == ["vuvu", "gadu"]


NOISE = [
    *NOUNS[:6],
    *"( ) （ ） [ ] [[ ]] 「 」 , . 。 ; : 1. 2004 [1] 中文 Ã© \u200b http://a.b ISBN ↑ ' · a pinasusuan".split(),
    *[" ", " ", " ", "\n", "\n\n", "\n* ", "\n ", "<br>", "\n== 中 ==\n", "\n== umaq ==\n", "\n=== gadu ===\n"],
    *["This is the story of the people.", "(house)", OWN],
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(NOISE) | st.text(max_size=2), max_size=30).map("".join), st.booleans())
def test_cleaned_text_plus_log_is_the_input(wikitext, drops_mixed):
    clean(wikitext, drops_mixed=drops_mixed)  # which asserts it


@pytest.mark.parametrize("code", FORMOSAN)
@settings(max_examples=30)
@given(data=st.data())
def test_no_rule_changes_a_word_of_the_languages_letters(code, data):
    """Among words of the language, that is: in an English sentence, "the" goes too."""
    word = data.draw(st.text(sorted(letters(code)), min_size=1, max_size=10).filter(lambda w: "''" not in w))
    beside = data.draw(st.sampled_from(["", "[1]", "（中文）", " https://a.b/c", " (house)", " ( )", "\u200b"]))
    for text in (f"izua a {word}{beside} tjuruvu a umaq.", f"izua a umaq nua vuvu {word}{beside}"):
        assert any(kept.startswith(word) for kept in clean(text, code)[0].split()[2:])


@pytest.mark.parametrize(
    "parts",
    [
        ["izua a umaq.", " sa vaik?", " 'aicu!"],
        ["izua 3.5 a zaljum.", " Ti Dr. Li P. J. a vuvu i No. 5 a umaq no.", " Sa vaik."],
        ["izua (sa vaik. tjelu) a umaq.", " “sa vaik.”", " (izua a gadu.)", " Tjelu’."],
        ["izua a tamdaw.", "palalenen a umaq.", "Sa vaik。", "izua ti Tomasu.Hoarweko i umaq.org a gadu."],
        ["izua ti Yancyon.", "1770 a cavilj vaik ti vuvu.", " “vaik a kina.” aya ni vuvu.", " sa vaik."],
        ["“izua a umaq, 18 km ”", " Izua a “gadu” Taiwan."],
        ["izua a “umaq nua vuvu. ”", " “vaik!” aya ti kina (izua.), kata vuvu..", " Izua."],
    ],
)
def test_sentences(parts):
    assert [sentence.original for sentence in sentences("".join(parts))] == [part.strip() for part in parts]


@pytest.mark.parametrize(
    "scrap", ["Ti Safulo.", "Timur, Tjavatjavang, Valjulu.", "izua a umaq nua .", "izua a umaq, ."]
)
def test_a_piece_of_a_paragraph_that_is_no_sentence_is_not_prose(scrap):
    assert [sentence.kind for sentence in sentences(f"{OWN} {scrap} {OWN}")] == ["prose", "list item", "prose"]


def test_kinds_also_of_what_was_typed_without_markup():
    wikitext = (
        f"Umaq\n\n{OWN}\n\nngadan(名)\nIzua a umaq nua vuvu.\n== gadu ==\n* {OWN}\n· vaqu\n\n2. {OWN}\n\n"
        "Izua a umaq nua vuvu, kata qinaljan nua kina, kata djalan nua\n\nTaiwan tua gadu nua vuvu.\n"
        "== djalan ==\nQinaljan Timur kata Sandimen."
    )
    assert [sentence[:2] for sentence in sentences(wikitext)] == [
        ("heading", "Umaq"),
        ("prose", OWN),
        ("heading", "ngadan"),
        ("prose", "Izua a umaq nua vuvu."),
        ("heading", "gadu"),
        ("list item", OWN),
        ("list item", "vaqu"),
        ("list item", f"2. {OWN}"),
        ("prose", "Izua a umaq nua vuvu, kata qinaljan nua kina, kata djalan nua Taiwan tua gadu nua vuvu."),
        ("heading", "djalan"),
        ("list item", "Qinaljan Timur kata Sandimen."),
    ]


@pytest.mark.parametrize(
    ("original", "standard"),
    [
        ("Umaq&amp;amp;zalju’m，「ʉnu」 nua gadu i Museum：tu\u0301", 'Omaq&zaljo\'m, "ʉno" noa gado i Museum: tú'),
        ("izua tua Russia tua Rusiya a cngfu.", "izoa toa Russia toa Rosiya a cngfo."),
        ("izua a Ｕmaq ８８％,vuvu ,kina 1,000.", "izoa a Omaq 88%, vovo, kina 1,000."),
        ("izua a ‘umaq nua vuvu’ kata ‘aljak nua loma’.", "izoa a \"omaq noa vovo\" kata 'aljak noa loma'."),
    ],
)
def test_the_standard_tier(original, standard):
    assert [sentence.standard for sentence in sentences(original)] == [standard]


@pytest.mark.parametrize(
    ("code", "categories", "name"),
    [
        ("ami", ["Taywan", "Pasawalian ’Amis"], "Coastal"),
        ("ami", ["U suwal nu i ’amisay a Pangcah"], "Southern"),
        ("trv", ["Truku(太魯閣語)", "TRUKU"], "Truku"),
        ("trv", ["Truku", "Toda"], "unknown"),
        ("pwn", ["Paiwan"], "unknown"),
        ("szy", [], "Sakizaya"),
    ],
)
def test_dialects(code, categories, name):
    assert dialect(code, categories) == name


@pytest.mark.parametrize("code", ["tay", "szy"])
def test_a_language_without_a_dump_is_told_from_english(code):
    floors = {"own kept": 99.5, "English removed": 95, "own u converted": 99, "English u left": 95}
    figures = measure(code, 1)
    assert all(figures[name][0] >= floor for name, floor in floors.items()), figures
