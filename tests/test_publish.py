"""The real huggingface-hub and datasets clients, against the Hub server in hub_server.py."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import datasets
import huggingface_hub
import pytest

from hub_server import REPO, TOKEN, HubServer
from loopback import Reply, once
from open_wikipedia.dataset import hub as hub_module
from open_wikipedia.dataset.verify import verify
from support import OUT, contents, dump, fails, many_pages, rows, run

SIX = ["la", "ami", "tay", "szy", "trv", "pwn"]


@pytest.fixture
def hub(monkeypatch, pauses):
    with HubServer() as server:
        monkeypatch.setenv("HF_TOKEN", TOKEN)
        monkeypatch.setattr(huggingface_hub.constants, "ENDPOINT", server.url)
        monkeypatch.setattr(huggingface_hub.hf_api.api, "endpoint", server.url)
        monkeypatch.setattr(
            huggingface_hub.constants,
            "HUGGINGFACE_CO_URL_TEMPLATE",
            server.url + "/{repo_id}/resolve/{revision}/{filename}",
        )
        monkeypatch.setattr(datasets.config, "HF_ENDPOINT", server.url)
        monkeypatch.setattr(datasets.config, "USE_PARQUET_EXPORT", False)
        monkeypatch.setattr("huggingface_hub.utils._http.time.sleep", lambda _: None)
        yield server


def build(codes, count=10, seed=0, out=OUT):
    for code in codes:
        run("build", code, "--dump", dump(many_pages(count, 30, seed), code=code), "--out", out, "--workers", 1)


def published(hub, revision="main"):
    """The repository's rows by language. It must verify as a folder does."""
    shutil.rmtree("clone", ignore_errors=True)
    for path, data in hub.files(revision).items():
        Path("clone", path).parent.mkdir(parents=True, exist_ok=True)
        Path("clone", path).write_bytes(data)
    return {code: rows(code, "clone") for code in verify(Path("clone"))}


def is_commit(request):
    return "/commit/" in request.path


def test_six_languages_load_back_and_the_cards_examples_run(hub):
    build(SIX)
    (OUT / "private.txt").write_text("not listed")
    assert run("publish", OUT, REPO).count("published") == 6
    assert set(hub.files()) == set(contents()) - {"private.txt"} | {".gitattributes"}
    for code in SIX:
        for streaming in (True, False):
            assert list(datasets.load_dataset(REPO, code, split="train", streaming=streaming)) == rows(code)
    card = hub.files()["README.md"].decode()
    examples = re.findall(r"```python\n(.*?)```", card, re.DOTALL)
    assert len(examples) == 2
    for example in examples:
        exec(example, {})
    assert "title = {Paiwan Wikipedia}" in card
    assert huggingface_hub.DatasetCard(card).data.license == "cc-by-sa-4.0"
    commits = len(hub.commits)
    assert run("publish", OUT, REPO).count("unchanged") == 6
    assert len(hub.commits) == commits == 7


def test_other_languages_stay_and_unchanged_files_are_not_sent(hub):
    build(["la", "fur"])
    run("publish", OUT, REPO)
    build(["csb"], out="other")
    run("build", "la", "--dump", dump(many_pages(10, 30), "renamed.xml"), "--out", "other")
    hub.requests.clear()
    run("publish", "other", REPO)
    assert published(hub) == {"la": rows(), "fur": rows("fur"), "csb": rows("csb", "other")}
    assert sum(request.method == "PUT" for request in hub.requests) == 1


@pytest.mark.parametrize(
    "failure",
    [lambda *_: Reply(400), lambda *_: Reply(503), lambda request, answer: replace(answer(request), cut_after=-1)],
    ids=["refused", "busy", "done but unanswered"],
)
def test_a_failure_at_each_request_leaves_each_language_old_or_new(hub, failure, monkeypatch):
    codes = ["fur", "la"]
    build(codes)
    run("publish", OUT, REPO)
    old, start, large = published(hub), hub.refs["main"], dict(hub.large)
    build(codes, seed=1)
    new = {code: rows(code) for code in codes}
    hub.requests.clear()
    run("publish", OUT, REPO)
    monkeypatch.setattr(hub_module, "ATTEMPTS", 1)
    stopped = 0
    for failing in range(len(hub.requests)):
        hub.refs["main"], hub.large = start, dict(large)
        hub.requests.clear()
        hub.fault = lambda *arguments, failing=failing: len(hub.requests) > failing and failure(*arguments)
        try:
            stopped += "Publishing failed" in fails("publish", OUT, REPO)
        except AssertionError:
            assert published(hub) == new
        assert all(found in (old[code], new[code]) for code, found in published(hub).items())
        hub.fault = None
        run("publish", OUT, REPO)
        assert published(hub) == new
    assert stopped > 10


@pytest.mark.parametrize(
    "failure",
    [lambda *_: Reply(429, headers={"Retry-After": 3}), lambda request, answer: (answer(request), Reply(504))[1]],
    ids=["429", "timed out but landed"],
)
def test_a_commit_is_retried_and_made_once(hub, failure):
    build(["la"])
    hub.fault = once(is_commit, failure)
    run("publish", OUT, REPO)
    assert (published(hub), len(hub.commits)) == ({"la": rows()}, 2)


@pytest.mark.parametrize(
    ("path", "outcome"),
    [("NOTES.md", "published"), ("README.md", "was edited"), ("meta/la/manifest.json", "Someone else changed 'la'")],
)
def test_someone_elses_commit_in_between_is_kept(hub, path, outcome):
    build(["la"])
    run("publish", OUT, REPO)
    theirs = b" " + hub.files().get(path, b"")
    build(["la"], seed=1)
    hub.fault = once(is_commit, lambda *_: hub.commit({path: theirs}) and None)
    assert outcome in (run if outcome == "published" else fails)("publish", OUT, REPO)
    assert hub.files()[path] == theirs


def test_a_foreign_card_and_shrinking_need_a_flag(hub):
    hub.commit({"README.md": b"Mine"})
    build(["la"], count=20)
    assert "--replace-card" in fails("publish", OUT, REPO)
    run("publish", OUT, REPO, "--replace-card")
    build(["la"], count=17)
    assert "shrunk from 20 to 17 rows" in fails("publish", OUT, REPO)
    run("publish", OUT, REPO, "--allow-shrink")
    assert len(published(hub)["la"]) == 17
    run("build", "la", "--dump", "dump.xml", "--format", "markdown")
    assert "holds the text edition" in fails("publish", "open-wikipedia-markdown", REPO)


def test_private_revision_and_tag(hub):
    build(["la"])
    for _ in range(2):
        run("publish", OUT, REPO, "--private", "--revision", "next", "--tag", "2027-01")
    assert (hub.private, hub.refs["2027-01"], list(hub.files())) == (True, hub.refs["next"], [".gitattributes"])
    assert published(hub, "next") == {"la": rows()}
    assert "already marks another commit" in fails("publish", OUT, REPO, "--tag", "2027-01")
    hub.private = False
    assert "is public" in fails("publish", OUT, REPO, "--private")


def test_refusals_and_a_dry_run_need_no_network(hub):
    run("build", "la", "--sample")
    assert "holds the sample" in fails("publish", OUT, REPO)
    build(["la"])
    (shard,) = OUT.glob("data/la/*.parquet")
    assert shard.name in run("publish", OUT, REPO, "--dry-run")
    assert "Repo id" in fails("publish", OUT, "a/b/c")
    shard.write_bytes(b"")
    assert "is damaged" in fails("publish", OUT, REPO)
    assert hub.requests == []


def test_the_token_is_never_shown(hub, monkeypatch):
    build(["la"])
    monkeypatch.setenv("HF_TOKEN", "wrong-secret")
    message = fails("publish", OUT, REPO)
    assert "hf auth login" in message
    assert "wrong-secret" not in message
