import random
from pathlib import Path

import pyarrow.parquet as pq
from datasets import load_dataset
from lxml import etree

from formosan_corpus import CORPUS, LAST, OWN, PAGES, export, forms, sheet
from formosan_wiki import prose
from open_wikipedia.formosan.log import LOGS, read_log, restore
from support import OUT, contents, dump, fails, page, rows, run, texts


def test_export():
    assert "4 of 5 articles have text" in export()
    assert sorted(path.name for path in (CORPUS / "XML/Paiwan").iterdir()) == [
        "1_Umaq.xml",
        "2_umaq.xml",
        "3_CON_a_b.xml",
        "7_Twin.xml",
    ]
    assert forms() == ["izua a umaq, sa vaik.", LAST, "National Central Library"]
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


def test_neither_a_part_nor_another_project_replaces_a_corpus():
    export()
    before, command = contents(CORPUS), ("formosan", "export", "pwn", "--workers", 0, "--dump")
    Path("wiktionary.xml").write_bytes(Path("dump.xml").read_bytes().replace(b"wikipedia.org", b"wiktionary.org"))
    assert "of Wiktionary" in fails(*command, "wiktionary.xml")
    part = dump([page(5, "Umaq", OWN + " {{A}}")], "pwnwiki-20260101-pages-articles2.xml-p5p9", "pwn")
    assert "a part of it would replace" in fails(*command, part)
    assert contents(CORPUS) == before
    summary = run(*command, part, "--out", "other")
    assert ("only part of the wiki" in summary, "lacks its templates" in summary) == (True, True)


def test_build_cleans_by_default_and_its_logs_undo_that():
    run("build", "pwn", "--dump", dump(PAGES, code="pwn"))
    cleaned = texts("pwn")
    entries = [entry for rule in LOGS for entry in read_log((OUT / f"meta/pwn/logs/{rule}.jsonl").read_bytes())]
    assert cleaned["Umaq"] + "\n" in run("show", "pwn", "Umaq", "--dump", "dump.xml")
    run("verify", OUT)
    run("build", "pwn", "--dump", "dump.xml", "--keep-foreign")
    assert "written in English" in texts("pwn")["Umaq"]
    assert {title: restore(text, [e for e in entries if e.page == title]) for title, text in cleaned.items()} == texts(
        "pwn"
    )
    assert not list(OUT.glob("meta/pwn/logs/*.jsonl"))


def test_the_letter_table_can_be_replaced():
    Path("letters.csv").write_text("language;from;to\npwn;q;'\npwn;z;dz\nami;a;e\n")
    export("--letters", "letters.csv")
    assert forms("standard")[0] == "idzua a uma', sa vaik."


def test_every_format_is_cleaned_alike_or_says_that_it_is_not():
    text = f"{OWN}\n== gadu(山) ==\nizua a umaq(家) nua [[vuvu]]. 這是一個句子。\n== vecik ==\n* [https://a.org CIA]"
    build = "build", "pwn", "--dump", dump([page(1, "Umaq", text)], code="pwn"), "--workers", 0
    run(*build, "--columns", "sections,links")
    [row] = rows("pwn")
    assert row["text"] == f"{OWN}\n\ngadu\n\nizua a umaq nua vuvu."
    assert [(own["heading"], row["text"][own["offset"] :][:4]) for own in row["sections"]] == [("gadu", "gadu")]
    assert [row["text"][link["start"] : link["end"]] for link in row["links"]] == ["vuvu"]
    run(*build, "--format", "passages", "--out", "passages")
    assert [(row["section"], row["text"]) for row in rows("pwn", "passages")] == [
        ([], OWN),
        (["gadu"], "izua a umaq nua vuvu."),
    ]
    assert "markdown format is not cleaned" in run(*build, "--format", "markdown")
    assert "markdown format is not cleaned" in run("show", "pwn", "Umaq", "--dump", "dump.xml", "--format", "markdown")


def test_mixed_sentences_are_dropped_on_request():
    pages = [page(1, "Umaq", f"{OWN} mavan a 金崙kata 多良a qinaljan.")]
    export(pages=pages)
    assert forms() == ["mavan a 金崙kata 多良a qinaljan."]
    export("--mixed", "drop", pages=pages)
    assert forms() == []
    assert "金崙" in (CORPUS / "logs/Paiwan/remove_mixed_sentences.jsonl").read_text("utf-8")


def test_the_table_of_sentences():
    chance = random.Random(0)
    village = "izua {} a caucau tua qinaljan nua {}. [[Category:pinayuanan a kai nua i pasaviri]]"
    pages = [page(number, f"Village {number}", village.format(number, "V" + "a" * number)) for number in range(1, 21)]
    for number in range(100, 160, 2):
        text = prose(chance, 8)
        pages += [page(number, f"Umaq {number}", text), page(number + 1, f"Copy {number}", f"{text} sa vaik ti vuvu.")]
    export(pages=pages)
    table = {row["page"]: row for split in load_dataset(str(CORPUS), "pwn").values() for row in split}
    assert table["Village 2"] == {
        "language": "pwn",
        "dialect": "Northern",
        "page_id": 2,
        "page": "Village 2",
        "sentence_id": 0,
        "original": "izua 2 a caucau tua qinaljan nua Vaa.",
        "standard": "izoa 2 a caocao toa qinaljan noa Vaa.",
        "kind": "prose",
        "pattern_articles": 20,
        "split": "train",
    }
    assert {row["split"] for title, row in table.items() if title.startswith("Village")} == {"train"}
    assert all(table[f"Umaq {number}"]["split"] == table[f"Copy {number}"]["split"] for number in range(100, 160, 2))
    assert set(load_dataset(str(CORPUS))) == {row["split"] for row in table.values()} == {"train", "validation", "test"}
    assert etree.parse(CORPUS / "XML/Paiwan/2_Village_2.xml").getroot().get("dialect") == "Northern"
    export(pages=pages[:20])
    assert pq.read_table(CORPUS / "Sentences").num_rows == 20


def test_a_readme_of_the_users_own_stays():
    CORPUS.mkdir()
    (CORPUS / "README.md").write_text("mine")
    assert "README.md is yours, and stays" in export()
    assert (CORPUS / "README.md").read_text() == "mine"
    assert sum(map(len, load_dataset(str(CORPUS / "Sentences")).values())) > 10


def test_the_word_lists():
    text = "== ngadan nua gadu（山名） ==\nizua a umaq(家) nua Kuljaljau Vuvu (ripun: 古樓). 'aicu a umaq（家）."
    export(pages=[page(1, "A", text), page(2, "B", "izua a umaq(家) nua vuvu.")])
    assert [list(row.values()) for row in sheet(CORPUS / "Words/Paiwan/glossary.csv")] == [
        ["umaq", "家", "3", "2", "A | B"],
        ["Kuljaljau Vuvu", "古樓", "1", "1", "A"],
        ["ngadan nua gadu", "山名", "1", "1", "A"],
    ]
    for tier, word in ("original", "umaq"), ("standard", "omaq"):
        counts = sheet(CORPUS / f"Words/Paiwan/frequencies-{tier}.csv")
        assert {"word": word, "count": "3", "articles": "2"} in counts
        assert sum(int(row["count"]) for row in counts) == 17
