import gzip
import os
import subprocess
import threading
import time
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from dump_server import DumpServer
from loopback import Reply, once
from open_wikipedia.pipeline import build
from open_wikipedia.sources.mirror import Mirror
from open_wikipedia.sources.web import new_session
from open_wikipedia.wikis import wikipedias
from open_wikipedia_text import OpenWikipediaText
from support import OUT, PROGRAM, contents, export, fails, manifest, many_pages, page, rows, run, shared

LARGE = export(many_pages(1500))


@pytest.fixture
def server(monkeypatch, pauses):
    with DumpServer() as served:
        monkeypatch.setenv("OPEN_WIKIPEDIA_MIRROR", served.url)
        yield served


def titled(title, code="la"):
    return {"p1p1": export([page(1, title)], code)}


def is_download(request):
    return request.method == "GET" and request.path.endswith(".bz2")


def test_the_newest_complete_export_is_built_and_downloaded_once(server):
    server.add_export("lawiki", "2026-11-01", titled("November"))
    server.add_export("lawiki", "2026-12-01", titled("December"))
    server.add_export("lawiki", "2027-01-01", titled("Unfinished"), complete=False)
    server.add_legacy("lawiki", "20261120", export([page(1, "Legacy")]))
    server.add_legacy("lawiki", "20261201", export([page(1, "Of the same day")]))
    for _ in range(2):
        run("build", "la", "--contact", "me@example.org")
    assert (rows()[0]["title"], manifest()["source"]["date"]) == ("December", "2026-12-01")
    assert sum(map(is_download, server.requests)) == 1
    assert {request.headers["User-Agent"].partition(" ")[2] for request in server.requests} == {"(me@example.org)"}
    assert next(iter(OpenWikipediaText(config_name="la").as_streaming_dataset("train"))) == rows()[0]

    for written, title in ("2026-11", "November"), ("20261120", "Legacy"):
        run("build", "la", "--date", written, "--mirror", server.url + "/")
        assert rows()[0]["title"] == title
    assert "exist for 2026-11-01, 2026-11-20, 2026-12-01." in fails("build", "la", "--date", "2026-01-01")

    server.fault = lambda *_: Reply(cut_after=-1)
    assert "add --date 2026-12-01" in fails("build", "la")
    run("build", "la", "--date", "2026-11-01")


def test_a_newer_legacy_dump_goes_before_an_older_export(server):
    server.add_export("lawiki", "2026-11-01", titled("Export"))
    server.add_legacy("lawiki", "20261220", export([page(1, "Legacy")]))
    run("build", "la")
    assert rows()[0]["title"] == "Legacy"


def test_a_month_whose_parts_have_not_arrived_is_passed_over(server):
    server.add_export("lawiki", "2026-11-01", titled("November"))
    first, _ = server.add_export("lawiki", "2026-12-01", titled("A") | {"p2p2": export([page(2, "B")])})
    del server.files[first]
    assert "the dump of 2026-12-01 is not complete there" in run("build", "la")
    assert rows()[0]["title"] == "November"
    server.files[first.rpartition("/")[0] + "/SHA256SUMS"] = b""
    assert "export of 2026-11-01" in run("build", "la")


def test_a_wiki_that_is_newer_than_the_package(server, pauses):
    assert "Unknown Wikipedia code 'qqq'" in fails("build", "qqq")
    server.add_export("qqqwiki", "2026-12-01", titled("A", "qqq"))
    run("build", "qqq")
    assert len(rows("qqq")) == 1
    server.fault = lambda *_: Reply(cut_after=-1)
    assert ("Unknown Wikipedia code 'qqq'" in fails("build", "qqq"), pauses) == (True, [])


def test_wikidata_ids_come_from_the_nearest_table(server):
    server.add_export("lawiki", "2026-12-01", titled("A"))
    assert "no page_props table" in run("build", "la", "--columns", "wikidata_id")
    assert rows()[0]["wikidata_id"] is None
    for day, item in ("20261001", "Q1"), ("20261120", "Q2"), ("20261220", "Q3"):
        server.add_page_props("lawiki", day, f"INSERT INTO `page_props` VALUES (1,'wikibase_item','{item}',NULL);\n")
    run("build", "la", "--columns", "wikidata_id")
    assert rows()[0]["wikidata_id"] == "Q2"
    Path("props.sql").write_text("INSERT INTO `page_props` VALUES (1,'wikibase_item','Q4',NULL);\n")
    run("build", "la", "--columns", "wikidata_id", "--page-props", "props.sql")
    assert rows()[0]["wikidata_id"] == "Q4"


def test_build_all_keeps_only_the_downloads_that_are_still_needed(server, monkeypatch):
    monkeypatch.setattr(wikipedias, "all_wikipedias", lambda: list(map(wikipedias.wikipedia, ("csb", "fur", "la"))))
    for code in ("csb", "fur", "la"):
        server.add_export(f"{code}wiki", "2026-12-01", titled("A", code))
    run("build", "fur", "--out", "elsewhere")

    def cached():
        return sorted(file.name.partition("wiki")[0] for file in Path("cache").rglob("*.bz2"))

    with monkeypatch.context() as patch:
        patch.setattr(build, "write_logs", lambda job, *_: os.stat("none") if job.code == "la" else [])
        assert "1 of 3 languages failed: la" in fails("build", "all")
    assert cached() == ["fur", "la"]
    assert run("build", "all").count("unchanged") == 2
    assert (cached(), sum(map(is_download, server.requests))) == (["fur"], 3)
    run("build", "all", "--force", "--keep-downloads")
    assert cached() == ["csb", "fur", "la"]


def test_legacy_dumps_where_there_is_no_export(server):
    server.add_legacy("be_x_oldwiki", "20261201", export([page(1, "Done")], "be-tarask"), root="/dumps")
    server.add_legacy(
        "be_x_oldwiki", "20261220", export([page(1, "Running")], "be-tarask"), status="in-progress", root="/dumps"
    )
    run("build", "be-tarask")
    assert rows("be-tarask")[0]["title"] == "Done"


def test_a_real_status_file(server):
    status = gzip.decompress(shared("data/legacy-index/enwiki-20240801-dumpstatus.json.gz").read_bytes())
    server.files["/enwiki/20240801/dumpstatus.json"] = status
    server.fault = lambda request, _: request.method == "HEAD" and Reply()
    names = list(Mirror(new_session(None), server.url, "enwiki").find(None).checksums)
    assert names[0] == "enwiki-20240801-pages-articles-multistream1.xml-p1p41242.bz2"
    ranges = [name.removesuffix(".bz2").rpartition("-p")[2].split("p") for name in names]
    assert [int(first) for first, _ in ranges[1:]] == [int(last) + 1 for _, last in ranges[:-1]]


def test_a_server_that_lists_no_folders(server):
    server.lists_folders = False
    server.add_export("lawiki", str(date.today().replace(day=1)), titled("A"))
    run("build", "la")
    assert len(rows()) == 1


def test_many_parts_on_at_most_three_connections(server):
    server.add_export("lawiki", "2026-12-01", {f"p{n}p{n}": export([page(n, f"P{n}")]) for n in range(1, 13)})
    server.fault = lambda request, _: time.sleep(0.05 * is_download(request))
    run("build", "la")
    assert [row["id"] for row in rows()] == list(range(1, 13))
    assert server.most_open in (2, 3)


def cut(request, answer):
    return replace(answer(request), cut_after=150_000)


def ignoring_range(request, answer):
    return answer(replace(request, headers={}))


@pytest.mark.parametrize(
    ("fault", "waits"),
    [
        (lambda: once(is_download, lambda *_: Reply(429, headers={"Retry-After": 7})), [7]),
        (lambda: once(lambda _: True, lambda *_: Reply(503), times=2), [5, 5]),
        (lambda: once(is_download, lambda *_: Reply(cut_after=-1)), [0.5]),
        (lambda: once(is_download, cut, times=99), []),
        (
            lambda: once(
                is_download, lambda r, a: ignoring_range(r, a) if "Range" in r.headers else cut(r, a), times=2
            ),
            [],
        ),
    ],
    ids=["429", "503", "no answer", "cut again and again", "range ignored"],
)
def test_passing_faults_end_in_the_right_dataset(server, pauses, fault, waits):
    server.add_export("lawiki", "2026-12-01", {"p1p9": LARGE})
    server.fault = fault()
    run("build", "la")
    assert (len(rows()), pauses) == (1500, waits)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (".bz2", b"BZh9 other bytes", "does not have the sha256 checksum"),
        (".bz2", None, "answered 404"),
        (".bz2", 503, "answered 503"),
        ("SHA256SUMS", b"<html>Welcome</html>", "SHA256SUMS is not the list"),
        ("SHA256SUMS", b"0" * 64 + b"  ../../../../escape.xml.bz2", "not a plain file name"),
        ("SHA256SUMS", None, "no complete dump at"),
    ],
)
def test_lasting_faults_show_the_url_and_change_nothing(server, name, content, cause):
    run("build", "la", "--sample")
    before = contents()
    server.add_export("lawiki", "2026-12-01", titled("A"))
    reply = Reply(200, content) if isinstance(content, bytes) else Reply(content or 404)
    server.fault = lambda request, _: reply if request.path.endswith(name) else None
    message = fails("build", "la")
    assert cause in message
    assert server.url in message
    assert contents() == before
    assert not list(Path().rglob("*.bz2"))


def test_a_killed_download_resumes(server):
    (path,) = server.add_export("lawiki", "2026-12-01", {"p1p9": LARGE})
    size = len(server.files[path])
    server.fault = once(is_download, lambda r, answer: replace(answer(r), cut_after=size // 2, gate=threading.Event()))
    with subprocess.Popen([*PROGRAM, "build", "la"]) as process:
        while sum(file.stat().st_size for file in Path("cache").rglob("*.partial")) < size // 2 - 65536:
            assert process.poll() is None
            time.sleep(0.02)
        process.kill()
    run("build", "la")
    assert len(rows()) == 1500
    assert server.sent <= 1.1 * size


@pytest.mark.parametrize("suffix", ["", ".partial"])
def test_a_damaged_file_in_the_cache_is_fetched_again(server, suffix):
    server.add_export("lawiki", "2026-12-01", titled("A"))
    run("build", "la")
    (file,) = Path("cache").rglob("*.bz2")
    file.unlink()
    Path(f"{file}{suffix}").write_bytes(b"damaged")
    run("build", "la", "--force")
    assert sum(map(is_download, server.requests)) == 2 + bool(suffix)


def test_one_language_failing_does_not_stop_the_rest(server, monkeypatch):
    few = [wikipedias.wikipedia(code) for code in ("aa", "fur", "la", "zh-min-nan")]
    monkeypatch.setattr(wikipedias, "all_wikipedias", lambda: few)
    server.add_export("lawiki", "2026-12-01", titled("A"))
    server.add_export("zh_min_nanwiki", "2026-12-01", titled("B", "zh-min-nan"))
    summary = fails("build", "all")
    assert "fur: FAILED. There is no complete dump" in summary
    assert "1 of 3 languages failed: fur" in summary
    assert sorted(path.name for path in OUT.glob("data/*")) == ["la", "zh-min-nan"]


def test_the_proxy_variables_are_honoured(server, monkeypatch):
    server.add_export("lawiki", "2026-12-01", titled("A"))
    server.fault = lambda request, answer: answer(
        replace(request, path=request.path.removeprefix("http://127.0.0.2:9"))
    )
    monkeypatch.setenv("http_proxy", server.url)
    run("build", "la", "--mirror", "http://user:secret@127.0.0.2:9")
    assert manifest()["source"]["url"].startswith("http://127.0.0.2:9/")


def test_without_templates_the_builder_streams_while_the_dump_arrives(server):
    (path,) = server.add_export("lawiki", "2026-12-01", {"p1p9": LARGE})
    gate, middle = threading.Event(), len(server.files[path]) // 2
    server.fault = once(is_download, lambda r, answer: replace(answer(r), cut_after=middle, gate=gate), times=2)
    stream = iter(OpenWikipediaText(config_name="la", templates="drop").as_streaming_dataset("train"))
    first = next(stream)
    assert not list(Path("cache").rglob("*.bz2"))
    gate.set()
    streamed = [first, *stream]
    downloads = sum(map(is_download, server.requests))
    run("build", "la", "--templates", "drop")
    assert streamed == rows()
    assert sum(map(is_download, server.requests)) == downloads
