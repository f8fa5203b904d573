"""Dumps that come as several files, through a pipe, or with odd ids."""

import os
import random
import subprocess
import threading
from pathlib import Path

import pytest
import zstandard

from open_wikipedia.pipeline import batches, scan
from open_wikipedia.pipeline.workspace import Place
from support import FILLER, OUT, PROGRAM, dump, export, fails, manifest, many_pages, page, rows, run, texts

EXPORT = "lawiki-{date}-p{first}p{last}.xml.bz2"
LEGACY = "lawiki-{digits}-pages-articles-multistream{first}.xml-p{first}p{last}.bz2"


def part(first, last, pattern=EXPORT, date="2026-12-01", more=()):
    name = pattern.format(first=first, last=last, date=date, digits=date.replace("-", ""))
    return dump([page(first, f"P{first}"), *more, page(last, f"P{last}")], name)


@pytest.mark.parametrize("pattern", [EXPORT, LEGACY])
def test_a_missing_part_is_named_unless_that_is_meant(pattern):
    first, second, third = (part(start, start + 99, pattern) for start in (1, 101, 201))
    assert "no file holds pages 101 to 200" in fails("build", "la", "--dump", first, third)
    assert "no file holds pages 1 to 100" in fails("build", "la", "--dump", second, third)
    assert not OUT.exists()
    assert "only part of the wiki" in run("build", "la", "--dump", first, third, "--partial")
    assert manifest()["partial"] == "pages 1 to 100, 201 to 300 only"
    run("build", "la", "--dump", second)
    assert manifest()["partial"] == "pages 101 to 200 only"
    assert "pages 101 to 200 only" in (OUT / "README.md").read_text("utf-8")
    run("build", "la", "--dump", third, first, second)
    assert (manifest()["partial"], len(rows())) == (None, 6)
    assert "a part of it would replace" in fails("build", "la", "--dump", second)


def test_a_file_of_templates_beside_the_parts_hides_no_gap():
    templates = dump([page(999, "Template:A")], "templates.xml")
    assert "101 to 200" in fails("build", "la", f"--dump={part(1, 100)}", part(201, 300), templates)


def test_a_whole_dump_beside_a_part_is_whole():
    run("build", "la", "--dump", dump([page(1, "P1")], "lawiki-latest-pages-articles.xml"), part(101, 200))
    assert manifest()["partial"] is None


def test_parts_that_have_only_numbers():
    first, second, third = (
        part(number, 9 * number, "lawiki-{digits}-pages-articles{first}.xml") for number in (1, 2, 3)
    )
    assert "Part 2 of this dump is missing" in fails("build", "la", "--dump", first, third)
    run("build", "la", "--dump", second)
    assert manifest()["partial"] == "part 2 only"
    Path("lawiki-20261201-sha1sums.txt").write_text(f"0  {first}\n0  {second}\n0  {third}\n")
    assert "Part 3 of this dump is missing" in fails("build", "la", "--dump", first, second)
    run("build", "la", "--dump", first, second, third)
    assert manifest()["partial"] is None


def test_page_props_of_another_wiki_and_a_url_for_a_folder_are_refused():
    Path(table := "enwiki-20261201-page_props.sql").touch()
    assert "is from enwiki" in fails("build", "la", "--dump", part(1, 9), "--page-props", table)
    assert "not a URL" in fails("build", "la", "--sample", "--work-dir", "memory://work")


def test_the_first_part_of_a_legacy_dump_is_partial():
    run("build", "la", "--dump", part(1, 100, LEGACY))
    assert manifest()["partial"] == "pages 1 to 100 only"


@pytest.mark.parametrize(("pattern", "listing"), [(EXPORT, "SHA256SUMS"), (LEGACY, "lawiki-20261201-sha1sums.txt")])
def test_a_list_of_checksums_tells_that_the_last_part_is_missing(pattern, listing):
    names = [part(start, start + 99, pattern) for start in (1, 101, 201)]
    Path(listing).write_text("".join(f"{'0' * 64}  {name}\n" for name in [*names, "furwiki-2026-12-01-p1p9.xml.bz2"]))
    assert "no file holds pages 201 to 300" in fails("build", "la", "--dump", *names[:2])
    run("build", "la", "--dump", names[0])
    assert manifest()["partial"] == "pages 1 to 100 only"
    run("build", "la", "--dump", *names)
    assert manifest()["partial"] is None


@pytest.mark.parametrize(
    "make",
    [
        pytest.param(lambda: [part(10, 1000), part(1007, 2000)], id="deleted pages between the parts"),
        pytest.param(lambda: [part(1269, 2402, more=[page(1270, "Main Page")])], id="an old wiki's first ids"),
    ],
)
def test_an_exports_natural_gaps_are_no_missing_parts(make):
    run("build", "la", "--dump", *make())
    assert manifest()["partial"] is None


def test_parts_of_two_dates_are_refused():
    message = fails("build", "la", "--dump", part(1, 100), part(101, 200, date="2026-11-01"), "--partial")
    assert "2026-11-01 (lawiki-2026-11-01-p101p200.xml.bz2) and 2026-12-01" in message


def test_standard_input_and_a_named_pipe():
    xml = export(many_pages(30))
    run("build", "la", "--dump", dump(many_pages(30)), "--out", "from-file")
    subprocess.run([*PROGRAM, "build", "la", "--dump", "-", "--workers", "2"], input=xml, check=True)
    assert rows() == rows(out="from-file")
    assert not list(Path("cache/piped").iterdir())
    os.mkfifo("pipe")
    threading.Thread(target=Path("pipe").write_bytes, args=(xml[:-30],), daemon=True).start()
    assert "pipe cannot be read: it is cut short" in fails("build", "la", "--dump", "pipe")


def test_zstandard_in_several_frames():
    xml = export(many_pages(30))
    data = b"\x50\x2a\x4d\x18\0\0\0\0" + zstandard.compress(xml[:999]) + zstandard.compress(xml[999:])
    Path("a.zst").write_bytes(data)
    run("build", "la", "--dump", "a.zst")
    assert len(rows()) == 30
    Path("a.zst").write_bytes(data[:-50])
    assert "cut short" in fails("build", "la", "--dump", "a.zst")


def test_pages_without_ids_get_lasting_ones():
    output = run("build", "la", "--dump", dump([page(0, f"P{number}") for number in range(20)]))
    ids = {row["title"]: row["id"] for row in rows()}
    assert len(set(ids.values())) == 20
    assert "20 pages without an id" in output
    run("verify", OUT)
    run("build", "la", "--dump", dump([page(0, "P7")]))
    assert rows()[0]["id"] == ids["P7"]


def test_different_pages_with_one_id_are_refused():
    assert "has the same id" in fails("build", "la", "--dump", dump([page(1, f"P{number}") for number in range(20)]))


@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_pages_gives_the_same_shards(monkeypatch, seed):
    monkeypatch.setattr(scan, "BATCH_BYTES", 2000)
    pages = many_pages(200, words=20)
    run("build", "la", "--dump", dump(pages), "--workers", 0)
    expected = manifest()["shards"]
    pages += pages[50:60]
    random.Random(seed).shuffle(pages)
    run("build", "la", "--dump", dump(pages), "--workers", 0)
    assert (manifest()["shards"], manifest()["left_out"]["duplicate"]) == (expected, 10)


def test_one_page_out_of_order_costs_a_batch_one_more_bundle():
    bundles = [scan.Bundle(Place("", n, 1), n, n, n + 99, 100, 1000) for n in range(1, 100_000, 100)]
    assert [len(batch.bundles) for batch in batches.plan(bundles)] == [1] * 1000
    bundles[-1] = bundles[-1]._replace(lowest_id=7)
    assert [len(batch.bundles) for batch in batches.plan(bundles)] == [2] * 999 + [1]


def test_a_redirect_is_known_by_its_text_too():
    pages = [
        page(1, "Res", f"{FILLER} {{{{Alias}}}}"),
        page(2, "Via", f"#REDIRECT [[Res]]\n{FILLER}"),
        page(3, "Template:Alias", " #redirect:[[Template:Vera]]"),
        page(4, "Template:Vera", "Vera."),
    ]
    run("build", "la", "--dump", dump(pages))
    assert (texts(), manifest()["left_out"]["redirect"]) == ({"Res": f"{FILLER} Vera."}, 1)
