"""The options that choose pages, what they count, and what the manifest says of them."""

import os
import shlex
from datetime import date
from pathlib import Path

import pytest
from click.testing import CliRunner

from open_wikipedia import OpenWikipediaError
from open_wikipedia.cli import main
from open_wikipedia.editions.renderer import Renderer
from open_wikipedia.options import Options
from open_wikipedia.pipeline import scan
from support import FILLER, OUT, dump, export, fails, manifest, many_pages, page, rows, run, texts


@pytest.fixture
def rendered(monkeypatch):
    titles, render = [], Renderer.render_all
    monkeypatch.setattr(scan, "BATCH_BYTES", 10_000)
    monkeypatch.setattr(
        Renderer,
        "render_all",
        lambda self, texts, pages: titles.extend(p.title for p in pages) or render(self, texts, pages),
    )
    return titles


def build(pages, *options):
    return run("build", "la", "--dump", dump(pages), "--workers", 0, *options)


@pytest.mark.parametrize("limit", [1, 6, 17, 199, 500])
def test_limit_gives_so_many_articles_and_renders_few_more(rendered, limit):
    pages = many_pages(200)
    pages[2] = page(3, "Brevis", "Brevis.")
    build(pages, "--limit", limit)
    assert [row["id"] for row in rows()] == [number for number in range(1, 201) if number != 3][:limit]
    assert len(rendered) < 2 * limit + 20
    assert manifest()["pages_read"] == 201
    assert "--limit" in manifest()["partial"]
    run("verify", OUT)


@pytest.mark.parametrize(
    "data", ["Res 7\nvia\nRes_150\nNihil", "\ufeffRes 7 \r\n\r\nVia\r\nres 150\r\nRes 7\r\nNihil\r\n"]
)
def test_titles_as_users_save_them(rendered, data):
    Path("titles.txt").write_bytes(data.encode())
    output = build([*many_pages(200), page(300, "Via", redirect="Res 90")], "--titles", "titles.txt")
    assert list(texts()) == rendered == ["Res 7", "Res 90", "Res 150"]
    assert "no article 'Nihil'" in output
    assert manifest()["left_out"]["not_chosen"] == 198
    run("verify", OUT)


@pytest.mark.parametrize(
    ("data", "cause"), [(b"Nihil", "no article 'Nihil'"), (b"\n", "holds no title"), ("A".encode("utf-16"), "UTF-8")]
)
def test_titles_that_give_nothing(data, cause):
    Path("titles.txt").write_bytes(data)
    assert cause in fails("build", "la", "--sample", "--titles", "titles.txt")


def test_titles_from_a_pipe():
    reading, writing = os.pipe()
    os.write(writing, b"Roma")
    os.close(writing)
    run("build", "la", "--sample", "--titles", f"/dev/fd/{reading}")
    os.close(reading)
    assert list(texts()) == ["Roma"]


def test_another_namespace():
    xml = export([page(1, "Res"), page(2, "Anexo:Index", f"{FILLER} {{{{PAGENAME}}}}").replace("<ns>0", "<ns>104")])
    Path("a.xml").write_bytes(xml.replace(b"</namespaces>", b'<namespace key="104">Anexo</namespace></namespaces>'))
    run("build", "la", "--dump", "a.xml")
    assert list(texts()) == ["Res"]
    run("build", "la", "--dump", "a.xml", "--namespace", 104)
    assert texts() == {"Res": FILLER, "Anexo:Index": f"{FILLER} Index"}
    assert "no namespace 105. It has: 104 (Anexo)" in fails("build", "la", "--dump", "a.xml", "--namespace", 105)


@pytest.mark.parametrize("edition", ["text", "markdown", "wikitext"])
def test_min_bytes_measures_the_plain_text(edition):
    build([page(1, "Brevis", f"[[{FILLER}|Brevis]]."), page(2, "Longa")], "--format", edition, "--out", OUT)
    assert [row["title"] for row in rows()] == ["Longa"]


def test_the_manifests_command_makes_the_same_dataset():
    Path("titles.txt").write_text("Res 2\nRes 3")
    options = "--format markdown --links title --no-shortcuts --columns gaps,aliases --titles titles.txt --limit 1"
    build(many_pages(5), *options.split(), "--out", OUT, "--contact", "me@example.org")
    facts = manifest()
    assert facts["options"].items() >= {"links": "title", "shortcuts": False, "columns": ["aliases", "gaps"]}.items()
    assert "example.org" not in facts["command"]
    run(*shlex.split(facts["command"])[1:], "--out", "again")
    assert manifest(out="again") == facts


def test_calls_and_words_are_counted():
    calls = "{{Word}} {{None}} {{None}} finis. Incolae sunt {{#property:P1082}}.\n\n{{Box}}"
    box = '{| class="navbox"\n| x\n|}'
    output = build([page(1, "A", f"{FILLER} {calls}"), page(2, "Template:Word", "a"), page(3, "Template:Box", box)])
    facts = manifest()
    assert (facts["calls"]["failed"], facts["failed_templates"]) == (3, {"None": 2, "#property": 1})
    assert (facts["calls"]["skipped"], facts["skipped_templates"]) == (1, {"Box": 1})
    assert (facts["wikidata_sentences"], facts["words"]) == (1, len(texts()["A"].split()))
    assert "1 article, " in output
    assert "1 sentence left out for want of Wikidata" in output


def test_a_source_without_its_templates_is_called_so():
    assert "lacks its templates" not in build(many_pages(5))
    assert "The source lacks its templates: 100% of the calls failed" in build(many_pages(5)[:-1])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("build latin", "Did you mean 'la'"),
        ("build ../la --sample", "Unknown Wikipedia code"),
        ("build xx --sample", "Unknown Wikipedia code 'xx'"),
        ("build ami --sample", "The sample is in Latin"),
        ("build la ami --sample", "one language at a time"),
        ("build la --sample --source api", "Choose one source"),
        ("build la --date yesterday", "not a date"),
        ("build la --refresh", "--refresh goes with --source api"),
        ("build la --partial", "--partial goes with --dump"),
        ("build la --links title", "--links goes with Markdown"),
        ("build la --columns colour", "columns must be some of"),
        ("build la --variant zh-hans", "'la' has no variant"),
        ("build zh --variant hans", "Choose from zh"),
        ("show la Roma --sample --date 2026-12", "Choose one source"),
        ("formosan export tay --date never", "not a date"),
    ],
)
def test_wrong_arguments_exit_with_2(arguments, cause):
    result = CliRunner().invoke(main, arguments.split())
    assert (result.exit_code, cause in result.output) == (2, True), result.output
    assert not OUT.exists()


def test_keywords_in_the_forms_that_python_offers():
    assert Options(date=date(2026, 12, 1), columns="gaps, links") == Options(date="2026-12", columns=["links", "gaps"])
    for keywords in ({"dump": 7}, {"limit": "7"}, {"namespace": "Anexo"}, {"date": 7}, {"shortcuts": "no"}):
        with pytest.raises(OpenWikipediaError):
            Options(**keywords)
