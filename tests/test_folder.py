import errno
import json
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml
from datasets import load_dataset

from open_wikipedia.dataset import shards
from open_wikipedia.pipeline import build, scan
from support import OUT, PROGRAM, contents, dump, fails, manifest, many_pages, page, rows, run


def loaded(code="la", **options):
    return list(load_dataset(str(OUT), code, split="train", **options))


def test_the_card_lists_every_language_and_each_loads():
    for code in ("no", "simple", "zh-min-nan", "be-tarask"):
        run("build", code, "--dump", dump([page(1, code)], code=code))
    run("build", "aa", "--dump", dump([page(1, "Short", "a")], code="aa"))
    run("build", "la", "--sample")
    card = (OUT / "README.md").read_text("utf-8")
    front = yaml.safe_load(card.split("---\n")[1])
    assert front["language"] == ["aa", "be", "en", "la", "nan", "nb"]
    assert [config["config_name"] for config in front["configs"]] == ["be-tarask", "la", "no", "simple", "zh-min-nan"]
    assert "`la` is a sample" in card
    assert "10 Wikipedia articles in 6 languages" in card
    assert manifest()["source"]["kind"] == "sample"
    for code in ("no", "zh-min-nan", "la"):
        assert loaded(code) == loaded(code, streaming=True) == rows(code)
    for example in re.findall(r"```python\n(.*?)```", card, re.DOTALL):
        exec(example, {})


def test_a_rebuild_leaves_no_stale_shard_and_no_stale_cache(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_ROWS", 2)
    run("build", "la", "--dump", dump(many_pages(5)), "--workers", 1)
    assert len(loaded()) == 5
    (OUT / "data/la/notes.txt").write_text("mine")
    run("build", "la", "--dump", dump(many_pages(1, seed=1)), "--workers", 1)
    assert len(list(OUT.glob("data/la/*.parquet"))) == 1
    assert loaded() == rows()
    assert (OUT / "data/la/notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["README.md", "lengths.svg", "meta/la/manifest.json"])
def test_a_file_of_someone_elses_is_never_replaced(name):
    (OUT / name).parent.mkdir(parents=True)
    (OUT / name).write_text("mine")
    assert Path(name).name in fails("build", "la", "--sample")
    assert contents() == {name: b"mine"}


def test_an_edited_card_and_real_data_are_not_replaced():
    run("build", "la", "--dump", dump([page(1, "A")]))
    assert "holds real 'la' data" in fails("build", "la", "--sample")
    card = OUT / "README.md"
    card.write_bytes(card.read_bytes().replace(b"\n", b"\r\n"))
    run("build", "la", "--dump", "dump.xml")
    card.write_bytes(card.read_bytes().replace(b"## Use", b"My note\n\n## Use"))
    assert "was edited" in fails("build", "la", "--dump", "dump.xml")
    run("verify", OUT)


def edit_manifest(**changes):
    (OUT / "meta/la/manifest.json").write_text(json.dumps(manifest() | changes))


def shard():
    return next(OUT.glob("data/la/*.parquet"))


def edit_card(old, new):
    (OUT / "README.md").write_bytes((OUT / "README.md").read_bytes().replace(old, new))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda: shard().unlink(), "is missing"),
        (lambda: shard().write_bytes(shard().read_bytes()[:-1]), "does not have its checksum"),
        (lambda: (OUT / "data/la/old.parquet").touch(), "old.parquet is in no manifest"),
        (lambda: edit_manifest(pages_read=99), "pages read are not"),
        (lambda: edit_manifest(text_bytes=1), "size of text"),
        (lambda: edit_manifest(format_version=3), "format version 3"),
        (
            lambda: edit_manifest(shards=[{"name": "../../x", "bytes": 1, "sha256": "", "rows": 6}]),
            "it lists '../../x'",
        ),
        (lambda: (OUT / "meta/la/manifest.json").write_text("{"), "is damaged"),
        (lambda: edit_card(b"num_examples: 6", b"num_examples: 7"), "does not agree"),
        (lambda: (OUT / "README.md").write_text("text"), "lacks the configs"),
        (lambda: (OUT / "README.md").unlink(), "README.md is missing"),
    ],
)
def test_verify(damage, cause):
    run("build", "la", "--sample", "--workers", 1)
    assert "agree" in run("verify", OUT)
    damage()
    assert cause in fails("verify", OUT)


KILL_AT_STEP = """
import os, sys
left = int(sys.argv.pop(1))
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove", "os.link") and "wikipedia-work" not in str(arguments[event == "os.link"]):
        left -= 1
        if left < 0:
            os._exit(9)
sys.addaudithook(count)
from open_wikipedia.cli import main
main()
"""


def test_a_kill_at_each_step_of_the_commit_leaves_a_dataset_and_the_rerun_finishes():
    old, new = dump(many_pages(3), "old.xml"), dump(many_pages(4, seed=1), "new.xml")
    versions = {}
    for name in (new, old):
        run("build", "la", "--dump", name)
        versions[name] = rows(), contents()
    seen = []
    for step in range(100):
        run("build", "la", "--dump", old)
        killed = subprocess.run(
            [sys.executable, "-c", KILL_AT_STEP, str(step), "build", "la", "--dump", new, "--workers", "1"]
        )
        if killed.returncode != 9:
            break
        seen.append([versions[old][0], versions[new][0]].index(loaded(streaming=True)))
        run("build", "la", "--dump", new)
        assert contents() == versions[new][1]
    assert killed.returncode == 0
    assert seen == sorted(seen)
    assert set(seen) == {0, 1}


def test_work_that_was_half_deleted_is_not_taken_up(monkeypatch):
    def delete_half(folder):
        for file in (*folder.rglob("rows-*"), *folder.rglob("shard-*")):
            file.unlink()
        raise KeyboardInterrupt

    name = dump(many_pages(3))
    with monkeypatch.context() as patch:
        patch.setattr("shutil.rmtree", delete_half)
        assert "Interrupted" in fails("build", "la", "--dump", name)
    run("build", "la", "--dump", name)
    assert len(rows()) == 3


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_rerun_goes_on_from_the_work_that_was_finished(monkeypatch, failure):
    monkeypatch.setattr(scan, "BATCH_BYTES", 1)
    run("build", "la", "--sample")
    before, rendered, batch_rows = rows(), [], build.batch_rows

    def fail_once(job, batch, *rest):
        rendered.append(batch)
        if len(rendered) == 8:
            raise failure
        return batch_rows(job, batch, *rest)

    monkeypatch.setattr(build, "batch_rows", fail_once)
    command = ("build", "la", "--dump", dump(many_pages(10)), "--workers", 1)
    assert re.search("Interrupted|No space left", fails(*command))
    assert loaded() == before
    monkeypatch.setattr(scan, "_scan", None)
    run(*command)
    assert (len(rendered), len(rows())) == (11, 10)


def test_a_worker_that_dies_is_reported():
    script = """
import multiprocessing, os
multiprocessing.set_start_method("fork")
from open_wikipedia.pipeline import build
build.batch_rows = lambda *_: os._exit(1)
from open_wikipedia.cli import main
main()"""
    result = subprocess.run(
        [sys.executable, "-c", script, "build", "la", "--sample", "--workers", "2"],
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert result.returncode == 1
    assert "A worker process died" in result.stderr
    assert "Traceback" not in result.stderr


def test_workers_end_with_a_killed_parent():
    script = """
import multiprocessing, time
multiprocessing.set_start_method("fork")
from open_wikipedia.pipeline import build
build.batch_rows = lambda *_: (print("busy", flush=True), time.sleep(600))
from open_wikipedia.cli import main
main()"""
    with subprocess.Popen(
        [sys.executable, "-c", script, "build", "la", "--sample", "--workers", "2"], stdout=subprocess.PIPE
    ) as parent:
        assert parent.stdout.readline() == b"busy\n"
        time.sleep(0.1)
        parent.kill()
        parent.communicate(timeout=60)  # the pipe closes only when the workers have gone
    run("build", "la", "--sample")


def test_builds_at_once_into_one_folder():
    jobs = [
        (code, dump(many_pages(50 + number), f"{number}.xml", code))
        for number, code in enumerate(["la", "la", "fur", "csb"])
    ]
    builds = [subprocess.Popen([*PROGRAM, "build", code, "--dump", name, "--workers", "1"]) for code, name in jobs]
    assert [process.wait() for process in builds] == [0] * 4
    run("verify", OUT)
    assert (len(rows("la")) in (50, 51), len(loaded("fur")), len(loaded("csb"))) == (True, 52, 53)


def test_an_fsspec_url_as_the_folder():
    for _ in range(2):
        run("build", "la", "--sample", "--out", "memory://bucket/wiki", "--workers", 1)
    assert "la: 6 rows" in run("verify", "memory://bucket/wiki")
    assert "Cannot open" in fails("build", "la", "--sample", "--out", "nosuch://wiki")
