"""Sections' kinds, in a language that nobody has listed the headings of, and on the real dumps."""

import json
import subprocess
import sys

import pytest

import apparatus
from support import FILLER, OUT, dump, fails, page, rows, run, shared

ALL = "references,see-also,external-links"
CITED = "* Nowak, J.: ''Las'', Gdańsk 1990, s. 5\n* Smith, A.: ''Woods'', London 1985"
WORKS = "* ''Ulu'' (1901)\n* ''Zemi'' (1910)"
LINKED, SITES = "* [[Ana]]\n* [[Beto]]", "* [https://example.org Sito]"
TOWNS = "".join(f"* [[Urbo {number}]]\n" for number in range(12))


def article(*sections):
    return FILLER + "".join(f"\n== {heading} ==\n{content}" for heading, content in sections)


def built(texts, *options):
    pages = [page(number, f"Ivo Zet ({number})", text) for number, text in enumerate(texts, 1)]
    run("build", "la", "--dump", dump(pages), "--out", OUT, "--workers", 0, "--force", *options)
    return rows()


def kinds(*texts):
    return [section["kind"] for section in built(texts, "--columns", "sections")[0]["sections"]]


@pytest.mark.parametrize(
    ("contents", "expected"),
    [
        ([FILLER, WORKS, LINKED, CITED, SITES], "body body see-also references external-links"),
        ([LINKED, CITED, FILLER], "body body body"),
        ([f"{SITES}\n{FILLER}"], "body"),
        ([TOWNS], "body"),
        (
            ["王某，字子明，浙江人，1901年生，1925年中举，历任知县、知府，1950年卒。", "生于1901年，卒，葬。"],
            "body body",
        ),
        (["ก่อตั้งเมื่อ พ.ศ. 2325 (ค.ศ. 1782) โดย ร.1"], "body"),
        ([LINKED, "* [[Ana Ott]] (1900–1980), pentristo\n* [[Beto]] (* 1950), kuracisto"], "see-also body"),
        (["* Ivo Zet, ''Ulu'', Roma 1901\n* Zet, I.: ''Zemi'', Roma 1910"], "body"),
        ([f"{WORKS}\n<references/>"], "body"),
        ([f"<references/>\n=== Plu ===\n{WORKS}"], "references references"),
    ],
)
def test_by_content_and_place_alone(contents, expected):
    assert kinds(article(*((f"Kapo {number}", text) for number, text in enumerate(contents)))) == expected.split()


def test_the_wikis_habits_settle_what_the_content_leaves_open():
    usual = [article(("Vidu", LINKED), ("Fontoj", CITED))] * 5
    unclear = article(("Anoj", LINKED), ("Vidu:", "* [[Ana]], lia fratino"), ("Fontoj", "* Malnova kroniko"))
    assert kinds(unclear, *usual) == ["body", "see-also", "references"]
    assert kinds(unclear) == ["see-also", "body", "body"]
    assert kinds(article(("Fontoj", WORKS)), *usual) == kinds(article(("Fontoj", FILLER)), *usual) == ["body"]


def test_only_the_kinds_that_are_named_are_dropped():
    text = article(("Fontoj", f"<references/>\n=== Noto ===\n{FILLER}"), ("Vidu", LINKED), ("Retejoj", SITES))
    (row,) = built([text], "--drop-sections", "see-also,references", "--columns", "markdown,links")
    assert (row["text"], row["links"]) == (f"{FILLER}\n\nFontoj\n\nNoto\n\n{FILLER}\n\nRetejoj\n\nSito", [])
    assert "Ana" not in row["markdown"]
    assert "kept whole" in fails("build", "la", "--sample", "--format", "wikitext", "--drop-sections", ALL)


@pytest.mark.parametrize("code", apparatus.HEADINGS)
def test_on_a_real_dump_the_apparatus_goes_and_the_prose_stays(code):
    run("build", code, "--dump", shared(f"data/dumps/{code}.xml.bz2"), "--columns", "sections", "--workers", 0)
    found = rows(code)
    removed, others_removed = apparatus.shares(code, found)
    with open("body.jsonl", "w") as file:
        file.writelines(json.dumps({"title": row["title"], "text": apparatus.body(row)}) + "\n" for row in found)
    command = sys.executable, shared("tools/score_text.py"), "score", shared(f"data/dumps/{code}.reference.jsonl.gz")
    exact = json.loads(subprocess.check_output([*command, "body.jsonl"]))["exact"]
    print(f"{code}: removed {removed:.1f}%, of other sections {others_removed:.1f}%, exact {exact}")
    assert (removed >= 95, others_removed < 2, exact >= 99.5) == (True, True, True)
