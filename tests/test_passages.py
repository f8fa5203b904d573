"""Passages: whole, within the limit, cut at good places, and stably named."""

import pytest
from hypothesis import given, strategies

from open_wikipedia.editions.outline import Span
from open_wikipedia.editions.passages import split_passages
from open_wikipedia.editions.sections import Section
from support import FILLER, OUT, dump, fails, manifest, page, rows, run, shared

ARTICLE = f"""{FILLER}
== Historia & fama ==
=== Origo ===
Prima [[pars]] est.

{FILLER} [[Alter]]a sententia. {FILLER}
== Idem ==
Bis.
== Idem ==
Bis."""


def passages(wikitext, *options):
    path = dump([page(7, "Res", wikitext)])
    run("build", "la", "--dump", path, "--out", OUT, "--workers", 0, "--format", "passages", *options)
    return rows()


def pieces(text, longest):
    return list(split_passages(text, [Span(Section((), []), 0, 0, len(text))], longest))


def test_the_rows():
    found = passages(ARTICLE, "--max-chars", 130, "--columns", "links")
    assert list(found[0]) == "id page_id title section text url lang length timestamp links".split()
    origin = ["Historia & fama", "Origo"]
    assert [(row["section"], row["text"], row["url"].partition("/wiki/")[2]) for row in found] == [
        ([], FILLER, "Res"),
        (origin, "Prima pars est.", "Res#Origo"),
        (origin, f"{FILLER} Altera sententia.", "Res#Origo"),
        (origin, FILLER, "Res#Origo"),
        (["Idem"], "Bis.", "Res#Idem"),
        (["Idem"], "Bis.", "Res#Idem_2"),
    ]
    assert [row["text"][link["start"] : link["end"]] for row in found for link in row["links"]] == ["pars", "Altera"]
    assert len({row["id"] for row in found}) == 6
    assert all(row["id"].startswith("la:7:") for row in found)
    assert (manifest()["pages"], manifest()["rows"]) == (1, 6)
    run("verify", OUT)


def test_ids_outlast_edits_to_other_sections():
    before = {row["id"] for row in passages(ARTICLE, "--max-chars", 130)}
    edited = f"{FILLER * 2}\n== Nova ==\nAddita." + ARTICLE.removeprefix(FILLER).replace("Historia", "Fabula")
    kept = [row["section"][-1] for row in passages(edited, "--max-chars", 130) if row["id"] in before]
    assert kept == ["Origo"] * 3 + ["Idem"] * 2


def test_a_language_without_spaces_is_cut_at_its_sentences():
    assert [piece.text for piece in pieces("これは最初の文です。" * 5, 25)] == [
        "これは最初の文です。" * count for count in (2, 2, 1)
    ]


@given(strategies.text("ab .\n\xa0。語ก\u0e49\u0301𝄞", max_size=80), strategies.integers(1, 20))
def test_nothing_is_lost_and_nothing_is_over_the_limit(text, longest):
    found = pieces(text, longest)
    assert "".join("".join(piece.text for piece in found).split()) == "".join(text.split())
    assert all(0 < len(piece.text) <= longest and text.startswith(piece.text, piece.start) for piece in found)


@pytest.mark.parametrize("code", ["ja", "pwn"])
def test_the_passages_of_a_real_wiki_hold_its_text(code):
    command = "build", code, "--dump", shared(f"data/dumps/{code}.xml.bz2"), "--limit", 40
    run(*command, "--columns", "sections", "--out", "articles")
    run(*command, "--format", "passages", "--out", OUT)
    found = rows(code)
    assert max(len(row["text"]) for row in found) in range(900, 1001)
    for article in rows(code, "articles"):
        text = article["text"]
        for section in reversed(article["sections"]):
            text = text[: section["offset"]] + text[section["offset"] + len(section["heading"]) :]
        own = "".join(row["text"] for row in found if row["page_id"] == article["id"])
        assert "".join(own.split()) == "".join(text.split()), article["title"]


def test_a_column_of_whole_articles_is_refused():
    assert "whole articles" in fails("build", "la", "--sample", "--format", "passages", "--columns", "tables")
