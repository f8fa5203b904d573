import json
import re
from pathlib import Path

import lxml.html
import pytest

from formosan_corpus import CORPUS, PAGES, export
from support import dump, fails, page, run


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


def test_what_cleaning_left_is_a_warning_with_its_count():
    export()
    assert "Warning: Paiwan: articles that share a pattern: 4\nChecked 4 files" in run("formosan", "check", CORPUS)
    leftovers = "[[Snakun:Truku]] a.", "Li, P. ISBN 0-7867-1011-X.", "kasizuan"
    added = "".join(
        f'<S id="x{number}"><FORM kindOf="original">{text}</FORM><FORM kindOf="standard">{text}</FORM></S>'
        for number, text in enumerate(leftovers)
    )
    for file in sorted((CORPUS / "XML/Paiwan").iterdir())[:3]:
        file.write_text(file.read_text("utf-8").replace("</TEXT>", added + "</TEXT>"), "utf-8")
    output = run("formosan", "check", CORPUS)
    for kind in "sentences with leftover markup", "sentences with a citation", "articles that end in a heading":
        assert f"Warning: Paiwan: {kind}: 3" in output
        assert f"{kind}: 3" in (CORPUS / "report.html").read_text("utf-8")


@pytest.mark.parametrize("name", ["report.html", "report.json"])
def test_a_report_of_the_users_own_stays(name):
    export()
    run("formosan", "check", CORPUS)
    run("formosan", "check", CORPUS)
    (CORPUS / name).write_text("mine")
    assert f"{name} is not an earlier report" in fails("formosan", "check", CORPUS)
    assert (CORPUS / name).read_text() == "mine"
