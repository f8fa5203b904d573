import csv
from pathlib import Path

import pytest

from formosan_corpus import CORPUS, LAST, PAGES, export, forms, sheet
from open_wikipedia.formosan.log import removal_id
from support import OUT, dump, fails, run, texts

REVIEW = CORPUS / "logs/Paiwan/review.csv"
ENGLISH = "This sentence is written in English."
DECISIONS = 'restore,pwn,Umaq,(house)\nremove,Paiwan,,"National Central"\n'


@pytest.mark.parametrize(
    "saved",
    [
        DECISIONS.encode(),
        DECISIONS.replace("\n", "\r\n").encode("utf-8-sig"),
        DECISIONS.replace(",", ";").encode(),
        DECISIONS.replace("restore,pwn", "ｒｅｓｔｏｒｅ,ｐｗｎ").encode(),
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
    assert forms() == ["izua a umaq (house), sa vaik.", LAST, "Library"]


def review(path, verdicts, **more):
    """Edit a review where it stands."""
    rows = [row | {"decision": verdicts.get(row["text"], row["decision"])} for row in sheet(path)]
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, [*rows[0], *more])
        writer.writeheader()
        writer.writerows(row | more if row["text"] in verdicts else row for row in rows)


def decided(path=REVIEW):
    return {row["text"]: row["decision"] for row in sheet(path) if row["decision"]}


@pytest.mark.parametrize("options", [[], ["--decisions", REVIEW]])
def test_a_review_that_is_edited_in_place_holds_until_it_is_changed(options):
    export()
    verdicts = {ENGLISH: "restore", "National Central Library": "remove"}
    review(REVIEW, verdicts, Comment="ask Vuvu")
    for given in options, []:
        assert "matches nothing" not in export(*given)
        assert forms() == ["izua a umaq, sa vaik.", ENGLISH, LAST]
        assert decided() == verdicts
    assert [(row["rule"], row["note"]) for row in sheet(REVIEW) if row["text"] == ENGLISH] == [
        ("remove_large_blocks", "ask Vuvu")
    ]
    review(REVIEW, {ENGLISH: ""})
    export()
    assert forms() == ["izua a umaq, sa vaik.", LAST]
    assert [row["note"] for row in sheet(REVIEW) if row["text"] == ENGLISH] == ["ask Vuvu"]


@pytest.mark.parametrize("row", [",pwn,Umaq,,,,,,,ask Vuvu", "remove,ami,,a text,,,,,,"])
def test_rows_that_the_next_review_has_no_place_for_are_kept_in_a_copy(row):
    export()
    Path(REVIEW).write_bytes(edited := Path(REVIEW).read_bytes() + row.encode())
    assert "as-edited" in export()
    assert [copy.read_bytes() for copy in Path(REVIEW).parent.glob("*as-edited*")] == [edited]


def test_a_review_that_is_saved_during_an_export_is_not_lost(monkeypatch):
    export()
    with monkeypatch.context() as patch:
        patch.setattr("open_wikipedia.sources.kept.source_files", lambda *_: review(REVIEW, {ENGLISH: "restore"}) or {})
        assert "Export again" in export()
    assert decided() == {ENGLISH: "restore"}
    export()
    assert ENGLISH in forms()


def test_a_file_of_decisions_is_needed_once_and_a_later_one_overrules_it():
    Path("d.csv").write_text(DECISIONS + "restore,pwn,Umaq,=no such text\n")
    export("--decisions", "d.csv")
    assert export().count("matches nothing") == 1
    assert forms() == ["izua a umaq (house), sa vaik.", LAST, "Library"]
    Path("d.csv").write_text("restore,pwn,,National Central\n")
    export("--decisions", "d.csv")
    assert forms() == ["izua a umaq (house), sa vaik.", LAST, "National Central Library"]
    assert decided() == {"(house)": "restore", "National Central": "restore", "'=no such text": "restore"}


def test_a_dataset_folder_keeps_decisions_too():
    build = "build", "pwn", "--dump", dump(PAGES, code="pwn"), "--workers", 0
    run(*build)
    review(OUT / "meta/pwn/logs/review.csv", {ENGLISH: "restore"})
    for options in [], ["--keep-foreign"], []:
        run(*build, *options)
    assert ENGLISH in texts("pwn")["Umaq"]
    assert "(house)" not in texts("pwn")["Umaq"]
    assert "skipped" in run(*build)


def test_a_removal_that_the_rules_now_cut_otherwise_is_still_restored():
    Path("d.csv").write_text(f"restore,pwn,Umaq,is written,{removal_id('Umaq', 'is written')}\n")
    assert "matches nothing" not in export("--decisions", "d.csv")
    assert ENGLISH in forms()


def test_the_review_holds_no_formula():
    export()
    cells = [cell for row in sheet(REVIEW) for cell in row.values()]
    assert any(cell.startswith("'=") for cell in cells)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b"undo,pwn,Umaq,a", "line 1: the decision is 'undo'"),
        (b"\nrestore,Umaq,a", "line 2: 'Umaq' is none of the languages"),
        (b'restore,pwn,Umaq,"a\nremove,pwn,Umaq,b\n', "line 1: unexpected end of data. Is a quotation mark missing?"),
        (b'restore,pwn,Umaq,"a\nremove,pwn,Umaq,"b"\n', "Is a quotation mark missing?"),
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
