import csv
import io
import json
import re
from pathlib import Path

import lxml.html
import pytest
from lxml import etree

from open_wikipedia.formosan.log import LOGS, read_log, restore
from support import OUT, contents, dump, fails, page, run, texts

CORPUS = Path("formosan-corpus")
OWN = "aicu a qinaljan izua tjuruvu a caucau. sa vaik ti vuvu a pasa tua umaq nua kina. tjelu a zaljum i maza a ʉnʉ."
PAGES = [
    page(
        1, "Umaq", f"{OWN} {{{{T}}}} (house), sa vaik. This sentence is written in English.\n\nNational Central Library"
    ),
    page(2, "umaq", OWN),
    page(3, 'CON/a:b?"', f'{OWN} =1+1 <script>中文字 \n\n=HYPERLINK("這是一個很長很長的句子")'),
    page(4, "English", "Nothing on this page is in the language of the wiki."),
    page(5, "Alias", redirect="Umaq"),
    page(6, "Template:T", "izua a umaq"),
    page(7, "Twin", OWN),
]


def export(*options, pages=PAGES):
    return run("formosan", "export", "pwn", "--dump", dump(pages, code="pwn"), "--workers", 1, *options)


def forms(kind="original"):
    return etree.parse(CORPUS / "XML/Paiwan/1_Umaq.xml").xpath(f"//FORM[@kindOf='{kind}']/text()")[3:]


def test_export():
    assert "4 articles in XML, of 5 read" in export()
    assert sorted(path.name for path in (CORPUS / "XML/Paiwan").iterdir()) == [
        "1_Umaq.xml",
        "2_umaq.xml",
        "3_CON_a_b.xml",
        "7_Twin.xml",
    ]
    assert forms() == ["izua a umaq, sa vaik.", "National Central Library"]
    assert forms("standard")[0] == "izoa a omaq, sa vaik."
    root = etree.parse(CORPUS / "XML/Paiwan/1_Umaq.xml").getroot()
    assert root.get("source") == "https://pwn.wikipedia.org/wiki/Umaq"
    assert "Paiwan Wikipedia. (2026). Wikimedia Foundation. Retrieved May 2026" in root.get("citation")
    assert [(form.getparent().get("id"), form.get("notes")) for form in root.iterfind(".//FORM[@notes]")] == [
        ("3", "words removed by remove_Annotations")
    ] * 2
    assert (CORPUS / "Articles/Paiwan/2_umaq.wiki").read_text("utf-8") == OWN
    assert len((CORPUS / "Titles/Paiwan.jsonl").read_bytes().splitlines()) == 6


def test_a_second_run_gives_the_same_bytes_also_offline_and_drops_what_is_gone():
    export()
    first = contents(CORPUS)
    export("--workers", 2)
    assert contents(CORPUS) == first
    for file in (CORPUS / "XML/Paiwan").iterdir():
        file.unlink()
    run("formosan", "export", "pwn", "--offline")
    assert contents(CORPUS) == first
    (CORPUS / "XML/Paiwan/mine.txt").touch()
    export(pages=PAGES[1:2])
    assert sorted(path.name for path in (CORPUS / "XML/Paiwan").iterdir()) == ["2_umaq.xml", "mine.txt"]
    assert "no earlier export" in fails("formosan", "export", "ami", "--offline")
    assert "not a Formosan" in fails("formosan", "export", "la")


def test_build_cleans_by_default_and_its_logs_undo_that():
    run("build", "pwn", "--dump", dump(PAGES, code="pwn"))
    cleaned = texts("pwn")
    entries = [entry for rule in LOGS for entry in read_log((OUT / f"data/pwn/logs/{rule}.jsonl").read_bytes())]
    assert cleaned["Umaq"] + "\n" in run("show", "pwn", "Umaq", "--dump", "dump.xml")
    run("verify", OUT)
    run("build", "pwn", "--dump", "dump.xml", "--keep-foreign")
    assert "written in English" in texts("pwn")["Umaq"]
    assert {title: restore(text, [e for e in entries if e.page == title]) for title, text in cleaned.items()} == texts(
        "pwn"
    )
    assert not (OUT / "data/pwn/logs").exists()


DECISIONS = 'restore,pwn,Umaq,(house)\nremove,Paiwan,,"National Central"\n'


@pytest.mark.parametrize(
    "saved",
    [
        DECISIONS.encode(),
        DECISIONS.replace("\n", "\r\n").encode("utf-8-sig"),
        DECISIONS.replace(",", ";").encode(),
        DECISIONS.replace(",", "\t")
        .upper()
        .replace("UMAQ\t(HOUSE)", "Umaq\t(house)")
        .replace("NATIONAL CENTRAL", "National Central")
        .encode(),
        f"My decisions\n\nDecision, Language, Page, Text\n,,,\n{DECISIONS}\n\n".encode(),
        b"text;page;decision\n(house);Umaq;restore\nNational Central;*;remove\nother;Umaq;\n",
    ],
)
def test_decisions_override_the_rules_however_they_are_saved(saved):
    Path("d.csv").write_bytes(saved)
    assert "matches nothing" not in export("--decisions", "d.csv")
    assert forms() == ["izua a umaq (house), sa vaik.", "Library"]


def test_the_review_sheet_is_a_file_of_decisions_and_holds_no_formula():
    export()
    header, *rows = csv.reader(io.StringIO((CORPUS / "logs/Paiwan/review.csv").read_text("utf-8-sig")))
    assert any(cell.startswith("'=HYPERLINK") for row in rows for cell in row)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows for cell in row)
    for row in rows:
        row[0] = {"This sentence is written in English.": "restore", "National Central Library": "remove"}.get(
            row[3], ""
        )
    with open("d.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows, ["restore", "pwn", "Umaq", "no such text"]])
    assert export("--decisions", "d.csv").count("matches nothing") == 1
    assert forms() == ["izua a umaq, sa vaik.", "This sentence is written in English."]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"undo,pwn,Umaq,a", "line 1: the decision is 'undo'"),
        (b"\nrestore,Umaq,a", "line 2: 'Umaq' is none of the languages"),
        (b"restore,pwn,Umaq", "give the text"),
        (b"restore,pwn,Umaq,a, b", "quotation marks"),
        (b"restore,pwn,Umaq,a\nremove,pwn,Umaq,a", "says the opposite"),
        ("restore,pwn,Umaq,中文".encode("big5"), "not text in UTF-8"),
        (DECISIONS.encode("utf-16"), "not text in UTF-8"),
    ],
)
def test_bad_decisions(saved, cause):
    Path("d.csv").write_bytes(saved)
    assert cause in fails("formosan", "export", "pwn", "--dump", dump(PAGES, code="pwn"), "--decisions", "d.csv")
    assert not CORPUS.exists()


def test_the_letter_table_can_be_replaced():
    Path("letters.csv").write_text("language;from;to\npwn;q;'\npwn;z;dz\nami;a;e\n")
    export("--letters", "letters.csv")
    assert forms("standard")[0] == "idzua a uma', sa vaik."


def figures(*options):
    run("formosan", "check", CORPUS, *options)
    return json.loads((CORPUS / "report.json").read_bytes())["languages"][-1]


def test_the_report():
    spam = " ".join(f"zq{a}{b}lj" for a in "aeiou" for b in "aeiou")
    export(pages=[*PAGES, page(8, "Spam", spam)])
    run("formosan", "export", "ami", "--dump", dump([page(1, "A", "o loma' a tamdaw.")], code="ami"))
    found = figures()
    assert (found["articles"], found["compared_with"]) == (5, "the other wikis here")
    assert found["duplicate_articles"] == [["2_umaq.xml", "7_Twin.xml"]]
    assert found["repeated_sentences"][0]["articles"] == 4
    assert [outlier["file"] for outlier in found["outliers"]] == ["8_Spam.xml"]
    report = lxml.html.parse(CORPUS / "report.html")
    assert not report.xpath("//script | //*[@src] | //link")
    assert len(report.xpath("//svg")) == 4
    assert all(text in report.getroot().text_content() for text in ("<script>", "中文字", "ʉnʉ"))


REFERENCE_XML = (
    '<TEXT xml:lang="pwn"><S><FORM kindOf="original">izua izua umaq</FORM><FORM kindOf="standard">x</FORM></S></TEXT>'
)


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("r.txt", "\ufeffIzua umaq.\r\n\r\nizua"),
        ("r.csv", "izua,2\numaq,1\n"),
        ("r.csv", "word,count\nizua,2\numaq,1\nTotal,3\n"),
        ("r.csv", "\ufeffCount;Word;Gloss\r\n\r\n2;izua;there is\r\n1;umaq;house, home\r\n"),
        ("r.csv", "word\nizua\n\numaq\nizua\n"),
        ("r.xml", "\ufeff" + REFERENCE_XML),
        ("folder/Paiwan/r.txt", "izua izua umaq"),
    ],
)
def test_every_form_of_a_reference_gives_the_same_figures(name, saved):
    export()
    Path("folder/Paiwan").mkdir(parents=True)
    Path("folder/ami.txt").write_text("another language")
    Path(name).write_bytes(saved.encode())
    found = figures("--reference", name.partition("/")[0])
    shares = {word["item"]: word["reference_share"] for word in found["words"] if word["reference_share"]}
    assert (found["reference_word_count"], shares) == (3, {"izua": 2 / 3, "umaq": 1 / 3})


@pytest.mark.parametrize(
    ("saved", "cause"), [("123", "holds no words"), ("Term,Times\nizua,2", "line 1: 'Times' is not a count")]
)
def test_a_bad_reference(saved, cause):
    export()
    Path("r.csv").write_text(saved)
    assert cause in fails("formosan", "check", CORPUS, "--reference", "r.csv")


@pytest.mark.parametrize(
    ("pattern", "replacement", "line", "cause"),
    [
        (r' copyright="[^"]*"', "", 2, "'copyright' is required"),
        (r' xml:lang="pwn"', "", 2, "needs xml:lang"),
        (r" dialect=", " colour=", 2, "'colour' is not allowed"),
        (r"wikipedia_pwn_2", "wikipedia_pwn_1", 2, "is also that of"),
        (r'<S id="1">', '<S id="0">', 7, "Duplicate key"),
        (r'"standard"', '"original"', 3, "one standard FORM"),
        (r'(?<="original">)[^<]*', " ", 4, "not accepted by the pattern"),
        (r"</S>", "<W/></S>", 6, "'W': This element is not expected"),
        (r"</S>", "</T>", 6, "tag mismatch"),
    ],
)
def test_invalid_xml_is_named_by_file_and_line(pattern, replacement, line, cause):
    export()
    file = CORPUS / "XML/Paiwan/2_umaq.xml"
    file.write_text(re.sub(pattern, replacement, file.read_text("utf-8"), count=1), "utf-8")
    assert re.search(rf"2_umaq.xml:{line}: .*{cause}", fails("formosan", "check", CORPUS))
