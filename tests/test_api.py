"""The API source, against a real MediaWiki behind a proxy that can misbehave."""

import bz2
import json
import re
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from api_proxy import behind_proxy
from loopback import Reply, once
from mediawiki import MediaWiki
from open_wikipedia.sources import api
from open_wikipedia_text import OpenWikipediaText
from support import FILLER, OUT, dump, export, fails, manifest, many_pages, page, rows, run, shared, texts

PAGES = [
    *many_pages(600, words=20),
    page(700, "Lua", f"{FILLER} {{{{Alias|a}}}} {{{{#ifexist:Via|y}}}}"),
    page(701, "Via", redirect="Lua"),
    page(702, "Template:Alias", redirect="Template:Upper"),
    page(703, "Template:Upper", "{{#invoke:Upper|f|{{{1}}}}}"),
    page(704, "Module:Upper", "return { f = function(frame) return frame.args[1]:upper() end }"),
    *(page(number, f"Magna {number}", FILLER * 900) for number in range(710, 715)),
]
# Replies are small enough that a batch with the large pages has to be continued.
SETTINGS = "$wgAPIMaxResultSize = 250000; $wgMiserMode = true;"


@pytest.fixture(scope="module")
def latin(tmp_path_factory):
    wiki = MediaWiki(tmp_path_factory.mktemp("wiki"), "la", SETTINGS)
    wiki.load(export(PAGES))
    return wiki


@pytest.fixture
def proxy(latin, pauses):
    with behind_proxy(latin) as served:
        yield served


@pytest.fixture
def expected():
    run("build", "la", "--dump", dump(PAGES), "--out", "from-dump")
    return texts(out="from-dump")


def is_content(request):
    return "pageids" in request.path


def test_it_gives_the_texts_of_the_dump_and_a_rebuild_is_offline(proxy, expected):
    run("build", "la", *proxy.source)
    assert texts() == expected
    assert texts()["Lua"].endswith(" A y")
    assert any("rvcontinue" in request.path for request in proxy.requests)
    assert all("maxlag=5" in r.path and r.headers["User-Agent"].endswith("(me@example.org)") for r in proxy.requests)
    assert proxy.most_open == 1
    proxy.requests.clear()
    assert "Add --refresh" in run("build", "la", *proxy.source)
    assert list(OpenWikipediaText(config_name="la", api_url=proxy.source[1]).as_streaming_dataset("train")) == rows()
    assert proxy.requests == []


def error(code, **headers):
    return lambda *_: Reply(200, json.dumps({"error": {"code": code, "info": "Because."}}).encode(), headers)


def empty_batch(*_):
    return Reply(
        200, json.dumps({"batchcomplete": True, "continue": {"gapcontinue": "!", "continue": "gapcontinue||"}}).encode()
    )


@pytest.mark.parametrize(
    ("matches", "reply", "wait"),
    [
        (is_content, lambda *_: Reply(429, headers={"Retry-After": 77}), 77),
        (is_content, lambda *_: Reply(503), 5),
        (is_content, error("maxlag", **{"Retry-After": 66}), 66),
        (is_content, lambda request, answer: replace(answer(request), cut_after=100), 0.5),
        (lambda request: "allpages" in request.path, empty_batch, None),
    ],
    ids=["429", "503", "maxlag", "cut", "empty batch"],
)
def test_passing_faults(proxy, expected, pauses, matches, reply, wait):
    proxy.fault = once(matches, reply)
    run("build", "la", *proxy.source)
    assert texts() == expected
    assert wait is None or wait in pauses


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (error("readapidenied"), "readapidenied: Because."),
        (lambda *_: Reply(200, b"<html>"), "does not answer as a MediaWiki API"),
        (lambda *_: Reply(200, b"{}"), "holds no result"),
        (lambda *_: Reply(404), "answered 404"),
    ],
)
def test_lasting_faults_give_no_dataset(proxy, reply, cause):
    proxy.fault = lambda request, _: reply() if len(proxy.fetched()) > 100 else None
    message = fails("build", "la", *proxy.source)
    assert cause in message
    assert proxy.url in message
    assert not OUT.exists()


def test_another_wiki_is_refused(proxy):
    assert "from the wiki 'la'" in fails("build", "fur", *proxy.source)


def test_a_killed_fetch_resumes(proxy, expected):
    half_way = threading.Event()
    proxy.fault = lambda *_: len(proxy.fetched()) > 300 and (half_way.set() or time.sleep(1))
    unpaced = "from open_wikipedia import retry; retry.pause = id; from open_wikipedia.cli import main; main()"
    with subprocess.Popen([sys.executable, "-c", unpaced, "build", "la", *proxy.source]) as process:
        assert half_way.wait(60)
        process.kill()
    proxy.fault = None
    run("build", "la", *proxy.source)
    assert texts() == expected
    assert len(proxy.fetched()) <= 1.1 * len(PAGES)


@pytest.mark.parametrize(("contact", "rate"), [((), 10), (("--contact", "me@example.org"), 200)])
def test_the_published_rates(proxy, monkeypatch, contact, rate):
    clock, times = [1000.0], []
    monkeypatch.setattr(api, "time", type("Clock", (), {"monotonic": staticmethod(lambda: clock[0])}))
    monkeypatch.setattr(api, "_recent", type(api._recent)(maxlen=200))
    monkeypatch.setattr(api.retry, "pause", lambda seconds: clock.__setitem__(0, clock[0] + seconds))
    proxy.fault = lambda *_: times.append(clock[0])
    output = run("build", "la", *proxy.source[:2], *contact)
    assert ("--contact" in output) == (rate == 10)
    assert all(later - earlier > 1 for earlier, later in zip(times, times[5:], strict=False))
    assert all(later - earlier >= 60 for earlier, later in zip(times, times[rate:], strict=False))
    assert (times[-1] - times[0] > 60) == (rate == 10)


def test_show_fetches_only_what_the_article_needs(proxy):
    assert run("show", "la", "via", *proxy.source) == f"{FILLER} A y\n"
    assert proxy.sent < 50_000
    assert "no article 'Nihil'" in fails("show", "la", "Nihil", *proxy.source)


def test_a_refresh_fetches_only_what_changed(tmp_path, pauses):
    wiki = MediaWiki(tmp_path / "wiki", "la")
    wiki.load(
        export([page(1, "Manet"), page(2, "Mutatur"), page(3, "Deletur"), page(4, "Celatur", f"{FILLER} Occulta.")])
    )

    def hide_one(request, answer):  # MediaWiki hides a text only once the page has a newer one: a race
        reply = answer(request)
        return replace(reply, body=re.sub(rb'"content":"[^"]*Occulta[^"]*"', b'"texthidden":true', reply.body))

    with behind_proxy(wiki) as proxy:
        proxy.fault = hide_one
        run("build", "la", *proxy.source)
        assert (set(texts()), manifest()["left_out"]["text_missing"]) == ({"Manet", "Mutatur", "Deletur"}, 1)
        for title in ("Mutatur", "Nova"):
            wiki.maintain("edit", title, stdin=f"{FILLER} Nova.".encode())
        wiki.sql("DELETE FROM page WHERE CAST(page_title AS TEXT) = 'Deletur'")
        proxy.requests.clear()
        run("build", "la", *proxy.source, "--refresh")
        assert texts() == {"Manet": FILLER, "Mutatur": f"{FILLER} Nova.", "Nova": f"{FILLER} Nova."}
        assert len(proxy.fetched()) == 2
        with closing(sqlite3.connect(next(Path("cache").rglob("*.sqlite")))) as copy:
            copy.execute("PRAGMA user_version = 2")
        assert "newer release" in fails("build", "la", *proxy.source)


def test_a_redirect_is_known_by_the_wikis_word_for_it_too(proxy, expected):
    def respell(request, answer):
        reply = answer(request)
        return replace(reply, body=reply.body.replace(b"#REDIRECT", b"#UNHEARD-OF"))

    proxy.fault = respell
    run("build", "la", *proxy.source, "--min-bytes", 0)
    assert texts() == expected


def test_the_pages_properties_come_with_the_listing(latin, proxy):
    latin.sql(
        "INSERT INTO page_props SELECT page_id, 'wikibase_item', 'Q7', NULL FROM page "
        "WHERE CAST(page_title AS TEXT) = 'Lua' AND page_namespace = 0"
    )
    run("build", "la", *proxy.source, "--columns", "wikidata_id")
    assert {row["title"]: row["wikidata_id"] for row in rows() if row["wikidata_id"]} == {"Lua": "Q7"}


def test_the_friulian_wikipedia_gives_the_same_texts_as_its_dump(tmp_path, pauses):
    path = shared("data/dumps/fur.xml.bz2")
    wiki = MediaWiki(tmp_path / "wiki", "fur", "$wgSitename = $wgMetaNamespace = 'Vichipedie';")
    other_namespaces = re.compile(rb"<page>\s*<title>[^<]*</title>\s*<ns>(?!(?:0|10|828)<).*?</page>", re.DOTALL)
    Path("fur.xml").write_bytes(xml := other_namespaces.sub(b"", bz2.decompress(path.read_bytes())))
    run("build", "fur", "--dump", "fur.xml", "--out", "from-dump")
    wiki.load(xml)
    with behind_proxy(wiki) as proxy:
        run("build", "fur", *proxy.source)
    assert texts("fur") == texts("fur", "from-dump")
