"""The real huggingface-hub and datasets clients, against the Hub server in hub_server.py."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import datasets
import huggingface_hub
import pytest

from dataset_support import build, many_languages, published
from hub_server import REPO, at_random, hub_fixture  # noqa: F401
from loopback import Reply, once
from open_wikipedia import retry
from open_wikipedia.dataset.folder import Folder
from open_wikipedia.dataset.publish import Target, publishing
from support import FILLER, OUT, ROOT, contents, dump, fails, manifest, many_pages, page, revision, rows, run

SIX = ["la", "ami", "tay", "szy", "trv", "pwn"]


def is_commit(request):
    return "/commit/" in request.path


def refused(hub, *options):
    """The message with which a dry run and the real one both refuse."""
    before = dict(hub.refs)
    message = fails("publish", OUT, REPO, *options).rpartition("\nError: ")[2]
    assert fails("publish", OUT, REPO, "--dry-run", *options).endswith(message)
    assert hub.refs == before
    return message


def test_six_languages_load_back(hub):
    build(SIX)
    (OUT / "private.txt").write_text("not listed")
    assert run("publish", OUT, REPO).count("published") == 6
    assert set(hub.files()) == set(contents()) - {"private.txt"} | {".gitattributes"}
    for code in SIX:
        for streaming in (True, False):
            assert list(datasets.load_dataset(REPO, code, split="train", streaming=streaming)) == rows(code)
    commits = len(hub.commits)
    assert run("publish", OUT, REPO).count("unchanged") == 6
    assert len(hub.commits) == commits == 2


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
    codes, hub.fault = ["fur", "la"], None
    monkeypatch.setattr("open_wikipedia.dataset.changes.FILES_IN_A_COMMIT", 1)
    build(codes)
    run("publish", OUT, REPO)
    old, start, large = published(hub), hub.refs["main"], dict(hub.large)
    build(codes, seed=1)
    new = {code: rows(code) for code in codes}
    hub.requests.clear()
    run("publish", OUT, REPO)
    monkeypatch.setattr(retry, "ATTEMPTS", 1)
    stopped = 0
    for failing in range(len(hub.requests)):
        hub.refs["main"], hub.large = start, dict(large)
        hub.requests.clear()
        hub.fault = lambda *arguments, failing=failing: len(hub.requests) > failing and failure(*arguments)
        try:
            stopped += "A request to the Hub failed" in fails("publish", OUT, REPO)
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
    assert "--replace-card" in refused(hub)
    run("publish", OUT, REPO, "--replace-card")
    build(["la"], count=17)
    assert "shrunk from 20 to 17 rows" in refused(hub)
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
    assert "already marks another commit" in refused(hub, "--tag", "2027-01")
    hub.private = False
    assert "is public" in refused(hub, "--private")


def test_a_sample_and_a_damaged_folder_are_refused_without_network(hub):
    run("build", "la", "--sample")
    assert "holds the sample" in fails("publish", OUT, REPO)
    build(["la"])
    (shard,) = OUT.glob("data/la/*.parquet")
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
    monkeypatch.delenv("HF_TOKEN")
    assert "You are not logged in" in run("publish", OUT, REPO, "--dry-run")


def test_350_languages_publish_through_a_quota_and_random_failures(hub):
    codes = many_languages(350)
    hub.hourly_commits = 5
    assert run("publish", OUT, REPO).count(": published") == 350
    assert 5 < len(hub.commit_times) <= 10
    assert hub.now > 3600
    for files in hub.commits.values():  # a language's shard, manifest and config always came together
        configs = re.findall("config_name: '?([a-z-]+)", files.get("README.md", b"").decode())
        assert [sorted(path.split("/")[1] for path in files if path.startswith(top)) for top in ("data/", "meta/")] == [
            configs
        ] * 2
    assert (len(configs), list(published(hub))) == (350, codes)
    assert len(hub.files()["README.md"]) < 80_000
    commits = len(hub.commits)
    assert run("publish", OUT, REPO).count(": unchanged") == 350
    assert len(hub.commits) == commits


def test_languages_published_as_they_are_built_stay_under_the_quota(hub, monkeypatch):
    monkeypatch.setattr("open_wikipedia.dataset.publish.MOST_RECENT_COMMITS", 2)
    codes, reports = many_languages(6), []
    with pytest.raises(LookupError), publishing(Folder(OUT), Target(REPO), reports.append) as add:
        for code in codes:
            add(code)
        assert list(published(hub)) == codes[:2]
        raise LookupError("another language failed")
    assert (list(published(hub)), len(reports), len(hub.commit_times)) == (codes, 6, 3)


@pytest.mark.parametrize("error", [RuntimeError("CAS service error"), OSError("I/O error: connection reset")])
def test_a_failed_xet_upload_is_retried(hub, monkeypatch, error):
    upload, errors = huggingface_hub.HfApi.preupload_lfs_files, [error] * 2

    def fail_twice(*arguments, **options):
        if errors:
            raise errors.pop()
        return upload(*arguments, **options)

    monkeypatch.setattr(huggingface_hub.HfApi, "preupload_lfs_files", fail_twice)
    build(["la"])
    run("publish", OUT, REPO)
    assert (published(hub), errors) == ({"la": rows()}, [])


def test_an_older_snapshot_needs_force(hub):
    def build_of(day):
        run("build", "la", "--dump", dump([page(1, "A", revisions=[revision(FILLER, time=f"{day}T00:00:00Z")])]))

    build_of("2026-12-01")
    run("publish", OUT, REPO)
    build_of("2026-11-01")
    assert "2026-11-01, which is older than the Hub's of 2026-12-01" in refused(hub)
    run("publish", OUT, REPO, "--force")
    assert published(hub) == {"la": rows()}


def test_a_source_without_its_templates_needs_force(hub):
    run("build", "la", "--dump", dump(many_pages(4)[:-1]))
    assert "lacks its templates: 100% of their calls failed" in refused(hub)
    assert not hub.commits
    run("publish", OUT, REPO, "--force")
    assert "`la` (100.0% of the calls failed)" in hub.files()["README.md"].decode()
    assert "la: unchanged" in run("publish", OUT, REPO)


def test_calls_that_need_wikidata_are_no_sign_of_missing_templates(hub):
    run("build", "la", "--dump", dump([page(1, "Stub", f"{FILLER} Incolas habet {{{{#property:P1082}}}} hodie.")]))
    assert (manifest()["calls"]["failed"], manifest()["calls"]["made"], manifest()["wikidata_sentences"]) == (1, 1, 1)
    assert "la: published" in run("publish", OUT, REPO)


def test_a_stray_call_in_a_wiki_that_hardly_makes_any_is_no_sign_of_missing_templates(hub):
    run("build", "la", "--dump", dump([page(1, "A", FILLER + "{{Nulla}}"), *(page(n, f"B{n}") for n in range(2, 6))]))
    assert "la: published" in run("publish", OUT, REPO)
    assert "| 100.0% |" in hub.files()["README.md"].decode()


def test_a_part_does_not_replace_the_whole_and_columns_do_not_mix(hub):
    build(["la", "fur"], count=20)
    run("publish", OUT, REPO)
    shutil.rmtree(OUT)
    run("build", "fur", "--dump", "dump.xml", "--limit", 19)
    assert "fur is partial" in refused(hub)
    shutil.rmtree(OUT)
    run("build", "fur", "--dump", "dump.xml", "--extra-columns")
    assert "holds 'la' with other columns" in refused(hub)
    run("publish", OUT, REPO, "--force")
    assert re.search(r"`revision_id`.*\*\*Only in fur\*\*", hub.files()["README.md"].decode())


def test_a_folder_whose_columns_changed_for_only_one_language_is_refused(hub, monkeypatch):
    build(["la", "fur"])
    monkeypatch.setattr("open_wikipedia.dataset.folder.misfit", lambda *_: None)
    run("build", "fur", "--dump", "dump.xml", "--columns", "aliases")
    assert "they differ in aliases" in run("verify", OUT)
    assert "To publish them as they are" in refused(hub)
    run("publish", OUT, REPO, "--force")


def test_a_language_to_remove_that_the_hub_lacks_is_named(hub):
    build(["la"])
    run("publish", OUT, REPO)
    assert "lat: not on the Hub" in run("publish", OUT, REPO, "--remove", "lat")


def test_a_dry_run_lists_exactly_what_the_real_run_changes(hub):
    build(["la", "fur", "csb"])
    assert "does not exist yet" in run("publish", OUT, REPO, "--dry-run")
    assert not hub.commits
    run("publish", OUT, REPO)
    build(["la"], seed=1)
    run("remove", OUT, "csb")
    before = hub.files()
    foreseen = run("publish", OUT, REPO, "--remove", "csb", "--dry-run")
    assert hub.files() == before
    run("publish", OUT, REPO, "--remove", "csb")
    changed = {path for path, data in hub.files().items() if before.get(path) != data}
    assert {*re.findall(r"  \+ (\S+)", foreseen), *re.findall("README.md|lengths.svg", foreseen)} == changed
    assert set(re.findall(r"  - (\S+)", foreseen)) == before.keys() - hub.files().keys()
    assert "fur: unchanged" in foreseen
    assert "That takes 1 commit " in foreseen
    assert list(published(hub)) == ["fur", "la"]
    assert "That takes 0 commits" in run("publish", OUT, REPO.partition("/")[2], "--dry-run")


def test_a_dry_run_without_network_says_that_it_could_not_compare(hub):
    build(["la"])
    hub.fault = lambda *_: Reply(cut_after=-1)
    foreseen = run("publish", OUT, REPO, "--dry-run")
    assert "Could not compare" in foreseen
    assert manifest()["shards"][0]["name"] in foreseen
    assert hub.now == 0


def test_diff_reads_one_commit_of_the_hub_however_many_requests_fail(hub):
    build(SIX)
    run("publish", OUT, REPO, "--tag", "old")
    build(SIX, count=11, seed=1)
    run("publish", OUT, REPO)
    hub.fault = at_random(0.3)
    changes = run("diff", f"hf://datasets/{REPO}@old", f"hf://datasets/{REPO}")
    assert changes.count("1 added, 0 removed, 10 changed") == 6
    assert "no dataset" in fails("diff", f"hf://datasets/{REPO}@never", OUT)


def test_only_publishes_one_language_even_if_another_is_damaged(hub):
    build(["la", "fur"])
    shutil.rmtree(OUT / "data/fur")
    assert "does not hold 'csb'" in refused(hub, "--only", "csb")
    assert "both published and removed" in refused(hub, "--only", "la", "--remove", "la")
    run("publish", OUT, REPO, "--only", "la")
    assert published(hub) == {"la": rows()}


def test_the_maintainers_text_outlasts_other_folders_until_it_is_replaced(hub):
    Path("mine.md").write_text("## Nota\n\nMea.", "utf-8-sig")
    build(["la"])
    run("publish", OUT, REPO, "--card-text", "mine.md")
    build(["fur"], out="other")
    run("publish", "other", REPO)
    assert b"\n## Nota\n\nMea.\n" in hub.files()["README.md"]
    Path("mine.md").write_text("")
    run("publish", OUT, REPO, "--card-text", "mine.md")
    run("publish", OUT, REPO)
    assert b"Nota" not in hub.files()["README.md"]


@pytest.mark.parametrize("local", ["another language", "the same folder"])
def test_a_repository_in_format_version_1_is_migrated_whole(hub, local):
    old = contents(ROOT / "tests/stored/1/two-languages")
    hub.commit(old)
    before = published(hub)
    if local == "another language":
        build(["fur"])
    else:
        shutil.copytree(ROOT / "tests/stored/1/two-languages", OUT)
    run("publish", OUT, REPO, "--force")
    assert {code: found for code, found in published(hub).items() if code != "fur"} == before
    assert all(path.endswith(".parquet") for path in hub.files() if path.startswith("data/"))
    for path in (path for path in old if "/logs/" in path):
        assert hub.files()[path.replace("data/", "meta/")] == old[path]
    assert json.loads(hub.files()["meta/pwn/manifest.json"])["format_version"] == 2
    assert list(datasets.load_dataset(REPO, "la", split="train")) == before["la"]
    assert "That takes 0 commits" in run("publish", OUT, REPO, "--dry-run")
