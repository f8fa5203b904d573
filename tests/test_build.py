import bz2
import gzip
import lzma
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from open_wikipedia.cli.terminal import size
from open_wikipedia.dataset import shards
from open_wikipedia.editions.renderer import Renderer
from open_wikipedia.pipeline import articles, scan
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.sources import dump_file
from support import (
    FILLER,
    OUT,
    PROGRAM,
    contents,
    dump,
    export,
    fails,
    manifest,
    many_pages,
    page,
    revision,
    rows,
    run,
    texts,
)

PAGES = [
    page(1, "L'île & co?", f"'''Insula''' {{{{t|ā}}}} {{{{none}}}}\n\n{FILLER}"),
    page(2, "Alias", redirect="L'île & co?"),
    page(3, "Brevis", "Brevis."),
    page(4, "Talk:Brevis"),
    page(5, "Occulta", None),
    page(6, "Vacua", ""),
    page(7, "Data", revisions=[revision("{}", model="json")]),
    page(8, "Template:T", "{{{1}}}{{{1}}}"),
]
XML = export(PAGES)


def built(*files, options=()):
    run("build", "la", *(part for file in files for part in ("--dump", file)), "--workers", 0, *options)
    return rows()


def test_rows_and_manifest():
    text = f"Insula āā\n\n{FILLER}"
    assert built(dump(PAGES)) == [
        {
            "id": 1,
            "title": "L'île & co?",
            "text": text,
            "url": "https://la.wikipedia.org/wiki/L%27%C3%AEle_%26_co%3F",
            "lang": "la",
            "length": len(text.encode()),
            "timestamp": "2026-05-04T03:02:01Z",
        }
    ]
    facts = manifest()
    left_out = {"redirect": 1, "other_namespace": 2, "too_short": 2, "text_missing": 1, "not_wikitext": 1}
    assert {reason: count for reason, count in facts["left_out"].items() if count} == left_out
    assert (facts["pages_read"], facts["rows"], facts["failed_templates"]) == (8, 1, {"None": 1})
    assert facts["source"]["date"] == "2026-05-04"
    (shard,) = OUT.glob("data/la/*.parquet")
    column = pq.read_metadata(shard).row_group(0).column(2)
    assert (column.compression, column.has_offset_index) == ("ZSTD", True)
    assert [str(field.type) for field in pq.read_schema(shard)] == ["int64", *["string"] * 4, "int32", "string"]
    assert set(contents()) == {"README.md", "lengths.svg", "meta/la/manifest.json", f"data/la/{shard.name}"}


def test_options():
    assert built(dump(PAGES), options=["--templates", "drop"])[0]["text"] == f"Insula\n\n{FILLER}"
    assert [row["id"] for row in built(dump(PAGES), options=["--min-bytes", 7])] == [1, 3]
    run("build", "la", "--dump", "dump.xml", "--format", "wikitext")
    assert rows(out="open-wikipedia")[0]["wikitext"] == f"'''Insula''' {{{{t|ā}}}} {{{{none}}}}\n\n{FILLER}"
    assert "holds the text edition" in fails("build", "la", "--dump", "dump.xml", "--format", "markdown", "--out", OUT)


@pytest.mark.parametrize(
    ("edition", "line"), [("text", "Ūna\n"), ("markdown", "## *Ūna*\n"), ("wikitext", "== ''Ūna'' ==\n")]
)
def test_extra_columns(edition, line):
    source = f"é{FILLER}\n== ''Ūna'' ==\na\n<!--\n== No ==\n-->\n=== Duo ===\nb [[Category:c_d|k]]{{{{Box}}}}"
    pages = [page(1, "A", source), page(2, "B"), page(3, "Template:Box", "{|\n|x\n|}__DISAMBIG__[[Category:E]]")]
    run("build", "la", "--dump", dump(pages), "--format", edition, "--extra-columns", "--out", OUT)
    first, second = rows()
    assert (first["revision_id"], first["categories"], first["is_disambiguation"]) == (1, ["C d", "E"], True)
    assert [(section["heading"], section["level"]) for section in first["sections"]] == [("Ūna", 2), ("Duo", 3)]
    assert first[edition][first["sections"][0]["offset"] :].startswith(line)
    assert (second["categories"], second["sections"], second["is_disambiguation"]) == ([], [], False)
    run("verify", OUT)


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(bz2.compress(XML), id="bzip2"),
        pytest.param(
            bz2.compress(XML[:500]) + bz2.compress(b"") + bz2.compress(XML[500:]) + bz2.compress(b""), id="streams"
        ),
        pytest.param(gzip.compress(XML), id="gzip"),
        pytest.param(lzma.compress(XML), id="xz"),
        pytest.param(b"\xef\xbb\xbf" + XML.replace(b"\n", b"\r\n"), id="BOM and CRLF"),
        pytest.param(XML.decode().encode("utf-16"), id="UTF-16"),
        pytest.param(b'<?xml version="1.0" encoding="UTF-8"?>\n' + XML, id="declaration"),
        pytest.param(export(PAGES[::-1]), id="Special:Export order"),
        *(pytest.param(export(PAGES, schema=schema), id=schema) for schema in ("0.8", "0.9", "0.10")),
    ],
)
def test_every_form_of_a_dump_gives_the_same_rows(data):
    Path("資料 夾").mkdir()
    Path("資料 夾/other").write_bytes(data)
    assert built("資料 夾/other") == built(dump(PAGES))


def test_parts_in_any_order_and_overlapping():
    whole = built(dump(PAGES))
    older = page(1, "L'île & co?", revisions=[revision(FILLER * 2, time="2020-01-01T00:00:00Z")])
    run("build", "la", "--dump", dump(PAGES[4:], "a.xml.bz2"), dump(PAGES[:4], "b.xml"), dump([older], "c.xml"))
    assert rows() == whole
    assert (manifest()["pages_read"], manifest()["left_out"]["duplicate"]) == (9, 1)


def test_pages_that_lack_a_field_do_not_shift_those_of_their_neighbours():
    history = [revision(f"{FILLER} {year}", year, f"{year}-01-01T00:00:00Z") for year in (2002, 2001)] * 400
    pages = [
        page(1, "Sine forma").replace("<model>wikitext</model>", ""),
        page(2, "Sine recensione", revisions=[" "]),
        page(3, "Cum historia", revisions=history),  # longer than what is parsed at a time
        page(4, "Alias", redirect="Ultima"),
        page(5, "Sine numero", revisions=[revision(FILLER).replace("<id>1</id>", "")]),
        page(6, "Data", revisions=[revision("{}", model="json")]),
        page(7, "Ultima", f"{FILLER} ultima"),
    ]
    run("build", "la", "--dump", dump(pages), "--columns", "revision_id")
    assert [(row["title"], row["revision_id"], row["text"].removeprefix(FILLER)) for row in rows()] == [
        ("Sine forma", 1, ""),
        ("Cum historia", 2002, " 2002"),
        ("Sine numero", 0, ""),
        ("Ultima", 7, " ultima"),
    ]
    assert [manifest()["left_out"][reason] for reason in ("redirect", "text_missing", "not_wikitext")] == [1, 1, 1]


def test_history_gives_the_newest_revision_and_its_main_slot():
    slot = "<content><role>other</role><text>Other slot.</text></content></revision>"
    history = [
        revision(f"{FILLER} {year}", time=f"{year}-01-01T00:00:00Z").replace("</revision>", slot)
        for year in (2001, 2003, 2002)
    ]
    assert [row["text"] for row in built(dump([page(1, "A", revisions=history)]))] == [f"{FILLER} 2003"]


def test_templates_take_the_date_from_the_source_and_can_use_other_articles():
    pages = [page(1, "A", f"{FILLER} {{{{CURRENTYEAR}}}} {{{{#ifexist:B|y}}}} {{{{:B}}}}"), page(2, "B", "b")]
    assert built(dump(pages))[0]["text"] == f"{FILLER} 2026 y b"


@settings(max_examples=12)
@given(
    st.sampled_from(["a.xml", "a.xml.bz2"]),
    st.integers(3000, 150_000),
    st.integers(1, 200_000),
    st.sampled_from([1, 2, 3]),
)
@pytest.mark.usefixtures("forking")
def test_shards_do_not_depend_on_compression_spans_batches_or_workers(name, span, batch, workers):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shards, "SHARD_ROWS", 70)
        run("build", "la", "--dump", dump(many_pages(200)), "--workers", 0, "--force")
        expected = manifest()["shards"]
        patch.setattr(dump_file, "SMALLEST_SPAN", span)
        patch.setattr(dump_file, "LARGEST_SPAN", span)
        patch.setattr(scan, "BATCH_BYTES", batch)
        run("build", "la", "--dump", dump(many_pages(200), name), "--workers", workers, "--force")
    assert manifest()["shards"] == expected
    assert [shard["rows"] for shard in expected] == [70, 70, 60]
    assert [row["id"] for row in rows()] == list(range(1, 201))


@pytest.mark.parametrize(
    ("megabytes", "sizes"), [(16, [16]), (17, [9, 8]), (64, [17, 17, 17, 13]), (5000, [512] * 9 + [392])]
)
def test_a_middling_wiki_has_a_few_shards_and_a_large_one_full_ones(megabytes, sizes):
    assert list(shards.shard_sizes([1 << 20] * megabytes)) == sizes


def test_a_large_source_has_its_unfinished_work_compressed(tmp_path):
    small, large = (Workspace(tmp_path).for_source(length) for length in (10**6, 10**10))
    value = [page(number, "Res") for number in range(1000)]
    small.write("small", value)
    large.write("large", value)
    assert small.read("small") == large.read("large") == value
    assert large.file("large").stat().st_size < small.file("small").stat().st_size / 2


def test_a_span_may_end_at_any_byte():
    path = Path(dump(PAGES[:3]))
    length, opening = path.stat().st_size, XML[: XML.index(b"<page>")]
    for middle in range(1, length):
        spans = [
            dump_file.Span(path, path.name, None, *ends, opening)
            for ends in ((0, middle), (middle, middle + 2), (middle + 2, length + 2))
        ]
        assert [found.id for span in spans for found in span.pages()] == [1, 2, 3]


def test_workers_can_be_spawned():
    script = "import multiprocessing as m; m.set_start_method('spawn'); from open_wikipedia.cli import main; main()"
    subprocess.run([sys.executable, "-c", script, "build", "la", "--sample", "--workers", "2"], check=True)
    assert "405 chiliometra (274 milia passuum)" in texts()["Tiberis"]


def test_a_locale_that_is_not_utf8():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    name = dump(PAGES, "維基 百科.xml")
    subprocess.run([*PROGRAM, "build", "la", "--dump", name, "--out", "出 力"], env=ascii_only, check=True)
    shown = subprocess.run([*PROGRAM, "show", "la", "L'île & co?", "--dump", name], env=ascii_only, capture_output=True)
    assert shown.stdout.decode() == rows(out="出 力")[0]["text"] + "\n"
    assert manifest(out="出 力")["source"]["files"][0]["name"] == name


LARGE = bz2.compress(export(many_pages(150)), 1)
STREAMS = [
    bz2.compress(piece.encode())
    for piece in (export([]).decode().removesuffix("</mediawiki>\n"), *PAGES, "</mediawiki>")
]


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"just text", "not a MediaWiki XML dump"),
        (b"<html><body>404</body></html>", "root element is <html>"),
        (b"PK\x03\x04....", "zip archive"),
        (bz2.compress(b"1:2:An index"), "not a MediaWiki XML dump"),
        (XML[:200], "header is cut short"),
        (XML[:-20], "cut short"),
        (XML[: XML.rindex(b"  <page>")], "cut short"),
        (XML.replace(b"<ns>1</ns>", b""), "<ns> is missing"),
        (XML.replace(b"<timestamp>2026-05-04T03:02:01Z</timestamp>", b"", 1), "<timestamp> is missing"),
        (XML.replace(b"Brevis.", b"\xff"), "XML is corrupt"),
        (XML + XML, "XML is corrupt"),
        (gzip.compress(XML)[:-30], "cut short"),
        (flipped(gzip.compress(XML), -6), "corrupt"),
        (LARGE[: len(LARGE) * 3 // 4], "cut short"),
        (LARGE[:-3], "cut short"),
        (flipped(LARGE, len(LARGE) * 3 // 4), "corrupt"),
        (b"".join([STREAMS[0], flipped(STREAMS[1], 6), *STREAMS[2:]]), "corrupt"),
        (b"".join(STREAMS[:-2]), "cut short"),
        (export(PAGES, "fur"), "from the wiki 'fur'"),
        (export(PAGES, schema="0.3"), "export schema 0.3"),
        (export([]), "no page of the main namespace"),
        (export([page(number, f"P{number}", None) for number in range(9)]), "stub dump"),
        (b'<!DOCTYPE mediawiki [<!ENTITY e SYSTEM "secret">]>' + XML.replace(b"Brevis.", b"&e;"), "DOCTYPE"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named_and_the_folder_stays_whole(data, cause):
    built(dump(PAGES))
    before = contents()
    Path("bad").write_bytes(data)
    assert cause in fails("build", "la", "--dump", "bad", "--workers", 2)
    assert contents() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("la --dump none.xml", "none.xml cannot be read: No such file"),
        ("la --dump .", "Is a directory"),
    ],
)
def test_a_dump_that_is_no_file(arguments, cause):
    assert cause in fails("build", *arguments.split())
    assert not OUT.exists()


def test_a_few_failing_pages_are_named_and_more_fail_the_build(monkeypatch):
    render = Renderer.render_all
    monkeypatch.setattr(
        Renderer, "render_all", lambda self, texts, pages: 1 / 0 if "Mala" in str(pages) else render(self, texts, pages)
    )
    monkeypatch.setattr(articles, "LARGEST_PAGE", 1000)
    pages = [
        page(1, "Bona"),
        page(2, "Magna", FILLER * 20),
        *(page(number, f"Mala {number}") for number in range(3, 8)),
    ]
    summary = run("build", "la", "--dump", dump(pages[:3]), "--workers", 0)
    assert [failed["title"] for failed in manifest()["failed_pages"]] == ["Magna", "Mala 3"]
    assert "'Mala 3': ZeroDivisionError" in summary
    assert "'Magna': longer than" in summary
    assert "6 pages failed" in fails("build", "la", "--dump", dump(pages), "--workers", 0)


def test_show():
    assert run("show", "la", "urbs_aeterna", "--sample").count("Roma (Italiane Roma) est urbs") == 1
    assert "Sal cibos condit.\n" in run("show", "la", "Sal", "--sample")
    assert "no article 'Nihil'" in fails("show", "la", "Nihil", "--sample")
    assert "missing or failed: None" in run("show", "la", "Alias", "--dump", dump(PAGES))


def test_show_spells_out_what_a_terminal_would_obey():
    shown = run("show", "la", "A", "--dump", dump([page(1, "A", "a\x9b2J {{b\x9d}}")]), "--format", "wikitext")
    assert "a\\x9b2J {{b\\x9d}}" in shown


def test_progress_has_bytes_and_a_rate():
    name = dump(many_pages(20))
    amount = re.escape(size(Path(name).stat().st_size))
    assert re.search(rf"la: reading +{amount} of {amount}, [\d.]+ .?B/s", run("build", "la", "--dump", name))


def test_a_dump_without_site_information():
    Path("bare.xml").write_bytes(re.sub(rb"<siteinfo>.*</siteinfo>", b"", XML))
    assert built("bare.xml") == built(dump(PAGES))


def test_a_sister_project_is_named_in_the_manifest():
    Path("a.xml").write_bytes(XML.replace(b"lawiki<", b"lawikivoyage<").replace(b".wikipedia.", b".wikivoyage."))
    assert built("a.xml")[0]["url"].startswith("https://la.wikivoyage.org/wiki/")
    assert manifest()["site"] == "https://la.wikivoyage.org"


def test_no_folder_fills_up_with_the_work_for_english(tmp_path):
    workspace = Workspace(tmp_path).for_source(46 * 10**9)
    assert max(Counter(workspace.file(f"rows-{number}").parent for number in range(20_000)).values()) < 100
