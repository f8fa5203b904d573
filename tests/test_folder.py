import json
import re
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pandas
import pyarrow.dataset
import pytest
from datasets import load_dataset

from dataset_support import voyage
from dump_server import DumpServer
from open_wikipedia.dataset import shards
from open_wikipedia.dataset.folder import Folder
from support import OUT, PROGRAM, contents, dump, export, fails, manifest, many_pages, page, rows, run


@pytest.fixture
def mirror(monkeypatch):
    with DumpServer() as server:
        for code in ("la", "fur"):
            server.add_export(f"{code}wiki", "2027-01-01", {"p1p9": export(many_pages(2), code)})
        monkeypatch.setenv("OPEN_WIKIPEDIA_MIRROR", server.url)
        yield


def loaded(code="la", **options):
    return list(load_dataset(str(OUT), code, split="train", **options))


def test_a_rebuild_leaves_no_stale_shard_and_no_stale_cache(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_ROWS", 2)
    run("build", "la", "--dump", dump(many_pages(5)), "--workers", 0)
    assert len(loaded()) == 5
    (OUT / "data/la/notes.txt").write_text("mine")
    run("build", "la", "--dump", dump(many_pages(1, seed=1)), "--workers", 0)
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
        (lambda: edit_manifest(pages=5, pages_read=13), "number of pages"),
        (lambda: edit_manifest(columns={"id": "int64"}), "does not have the columns"),
        (lambda: edit_manifest(text_bytes=1), "size of text"),
        (lambda: edit_manifest(format_version=3), "format version 3"),
        (
            lambda: edit_manifest(shards=[{"name": "../../x", "bytes": 1, "sha256": "", "rows": 6}]),
            "it lists '../../x'",
        ),
        (lambda: (OUT / "meta/la/manifest.json").write_text("{"), "is damaged"),
        (lambda: edit_card(b"train-00000", b"train-00001"), "does not agree"),
        (lambda: (OUT / "README.md").write_text("text"), "lacks the configs"),
        (lambda: (OUT / "README.md").unlink(), "README.md is missing"),
    ],
)
def test_verify(damage, cause):
    run("build", "la", "--sample", "--workers", 0)
    assert "agree" in run("verify", OUT)
    damage()
    assert cause in fails("verify", OUT)


# Before each step that changes the folder, this keeps a copy of it: what a kill at that moment would leave.
COPY_AT_EACH_STEP = """
import itertools, shutil, sys
steps = itertools.count()
def copy(event, arguments):
    if event in ("os.rename", "os.remove", "os.link") and "wikipedia-work" not in str(arguments[event == "os.link"]):
        shutil.copytree("open-wikipedia-text", f"killed/{next(steps):03}")
sys.addaudithook(copy)
from open_wikipedia.cli import main
main()
"""


def test_a_kill_at_each_step_of_the_commit_leaves_a_dataset_and_the_rerun_finishes():
    run("build", "la", "--dump", dump(many_pages(3)), "--workers", 0)
    old, command = rows(), ["build", "la", "--dump", dump(many_pages(4, seed=1)), "--workers", "0"]
    subprocess.run([sys.executable, "-c", COPY_AT_EACH_STEP, *command], check=True)
    new, finished, seen = rows(), contents(), []
    for killed in sorted(Path("killed").iterdir()):
        shutil.rmtree(OUT)
        killed.rename(OUT)
        seen.append([old, new].index(loaded(streaming=True)))
        run(*command)
        assert contents() == finished
    assert seen == sorted(seen)
    assert set(seen) == {0, 1}


def test_builds_at_once_into_one_folder():
    jobs = [
        (code, dump(many_pages(50 + number), f"{number}.xml", code))
        for number, code in enumerate(["la", "la", "fur", "csb"])
    ]
    builds = [
        subprocess.Popen([*PROGRAM, "build", code, "--dump", name, "--workers", "1", "--work-dir", f"work-{name}"])
        for code, name in jobs
    ]
    assert [process.wait() for process in builds] == [0] * 4
    run("verify", OUT)
    assert (len(rows("la")) in (50, 51), len(loaded("fur")), len(loaded("csb"))) == (True, 52, 53)


def test_an_fsspec_url_as_the_folder():
    for _ in range(2):
        run("build", "la", "--sample", "--out", "memory://bucket/wiki", "--workers", 0)
    assert "la: 6 rows" in run("verify", "memory://bucket/wiki")
    assert "Cannot open" in fails("build", "la", "--sample", "--out", "nosuch://wiki")


@pytest.mark.parametrize("out", ["folder", "memory://bucket/locked"])
def test_the_lock_does_not_depend_on_the_work_folder(out):
    def second():
        with Folder(out, Path("other work")).staging("la"):
            entered.set()

    entered = threading.Event()
    with Folder(out, Path("work")).staging("la"):
        (thread := threading.Thread(target=second)).start()
        assert not entered.wait(0.2)
    thread.join()
    assert entered.is_set()


def test_any_reader_can_be_pointed_at_a_language():
    run("build", "pwn", "--dump", dump([page(1, "Umaq", "izua a umaq. " * 20)], code="pwn"))
    assert {file.suffix for file in (OUT / "data/pwn").iterdir()} == {".parquet"}
    assert list(pandas.read_parquet(OUT / "data/pwn")["title"]) == ["Umaq"]
    assert pyarrow.dataset.dataset(OUT / "data").to_table().to_pylist() == rows("pwn")


@pytest.mark.parametrize("name", ["review.csv", "remove_Annotations.jsonl"])
def test_a_file_of_someone_elses_among_the_logs_is_not_replaced(name):
    (file := OUT / "meta/pwn/logs" / name).parent.mkdir(parents=True)
    file.write_text("mine")
    assert name in fails("build", "pwn", "--dump", dump([page(1, "Umaq")], code="pwn"))
    assert contents(OUT / "meta") == {f"pwn/logs/{name}": b"mine"}


def test_an_edited_review_outlasts_a_rebuild():
    command = "build", "pwn", "--dump", dump([page(1, "Umaq")], code="pwn")
    run(*command)
    review = OUT / "meta/pwn/logs/review.csv"
    review.write_bytes(edited := review.read_bytes() + b"\r\n")
    assert "review.csv was edited" in fails("verify", OUT)
    run(*command, "--keep-foreign")
    assert contents(review.parent) == {"review.csv": edited}
    run(*command)
    run("verify", OUT)
    assert edited in contents(review.parent).values()


def test_columns_change_only_for_all_languages_together(mirror):
    run("build", "la", "fur")
    before = contents()
    assert re.search("'fur' with other columns.*revision_id", fails("build", "la", "--extra-columns"))
    assert contents() == before
    run("build", "la", "fur", "--extra-columns")
    assert "revision_id" in loaded("fur")[0]


def test_neither_a_trial_nor_another_project_replaces_a_language():
    run("build", "la", "--dump", dump(many_pages(3)))
    assert "holds all of 'la'" in fails("build", "la", "--dump", "dump.xml", "--limit", 1)
    Path("voyage.xml").write_bytes(voyage(many_pages(3)))
    assert "holds Wikipedia as 'la'" in fails("build", "la", "--dump", "voyage.xml")
    assert len(rows()) == 3
    run("build", "la", "--dump", "dump.xml", "--limit", 1, "--force")
    assert "partial" in run("verify", OUT)


@pytest.mark.parametrize("deleted", [[], ["data/fur"], ["data/fur", "meta/fur"], ["meta/fur"]])
def test_remove_leaves_the_folder_as_if_the_language_had_never_been_there(mirror, deleted):
    run("build", "la")
    before = contents()
    run("build", "fur")
    for path in deleted:
        shutil.rmtree(OUT / path)
    assert not deleted or "open-wikipedia remove" in fails("verify", OUT)
    assert "does not hold 'csb'" in fails("remove", OUT, "fur", "csb")
    run("remove", OUT, "fur")
    assert contents() == before
    (OUT / "data/la/notes.txt").write_text("mine")
    run("remove", OUT, "la")
    assert contents() == {"data/la/notes.txt": b"mine"}
