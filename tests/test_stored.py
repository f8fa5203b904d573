"""What released versions stored still opens. The files in stored/ never change: a new format adds a folder."""

import hashlib
import itertools
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest
from datasets import load_dataset

from open_wikipedia.dataset.folder import Folder
from open_wikipedia.dataset.storage import Disk
from support import FILLER, OUT, ROOT, contents, dump, fails, page, rows, run, texts

STORED = ROOT / "tests/stored"


@pytest.fixture(autouse=True)
def stored():
    shutil.copytree(STORED / "1", ".", dirs_exist_ok=True)


@pytest.mark.parametrize("version", ["1", "2"])
def test_a_dataset_folder_verifies_and_takes_another_language(version):
    shutil.rmtree("dataset")
    shutil.copytree(STORED / version / "dataset", "dataset")
    assert "la: 6 rows" in run("verify", "dataset")
    run("build", "fur", "--dump", dump([page(1, "Res")], code="fur"), "--out", "dataset")
    assert "la: 6 rows" in run("verify", "dataset")
    assert next(iter(load_dataset("dataset", "la", split="train", streaming=True)))["title"] == "Roma"


def test_a_folder_of_version_1_is_migrated_whole_even_if_that_is_interrupted(monkeypatch):
    def migrate(moves):
        def move(storage, source, target):
            if not next(allowed, False):
                raise KeyboardInterrupt
            source.replace(target)

        allowed = iter([True] * moves)
        with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
            patch.setattr(Disk, "move", move)
            return Folder(OUT).refresh()

    original = STORED / "1/two-languages"
    before = {code: rows(code, original) for code in ("la", "pwn")}
    assert "pwn: 1 row" in run("verify", original)
    for moves in itertools.count():
        shutil.rmtree(OUT, ignore_errors=True)
        shutil.copytree(original, OUT)
        finished = migrate(moves)
        assert "2 languages in format version 2" in run("migrate", OUT)
        run("verify", OUT)
        assert set(contents()) == {
            path if ".parquet" in path else path.replace("data/", "meta/") for path in contents(original)
        }
        if finished:
            break
    assert {code: list(load_dataset(str(OUT), code, split="train")) for code in before} == before
    assert "**Only in la**" in (OUT / "README.md").read_text("utf-8")


def test_a_folder_with_the_extra_columns_of_version_1_takes_todays():
    run("remove", "two-languages", "pwn")
    command = "build", "fur", "--dump", dump([page(1, "Res")], code="fur"), "--out", "two-languages"
    assert "with other columns" in fails(*command)
    run(*command, "--extra-columns")
    run("verify", "two-languages")


def test_a_corpus_and_its_decisions_export_again():
    before = contents("corpus/XML")
    run("formosan", "check", "corpus")
    run("formosan", "export", "pwn", "--offline", "--out", "corpus", "--decisions", "decisions.csv")
    new_note = b' notes="mixed: holds words in another script"'  # on the sentence with the restored gloss
    assert {name: xml.replace(new_note, b"") for name, xml in contents("corpus/XML").items()} == before


def test_fetched_pages_build_without_a_server():
    url = "http://127.0.0.1:9/api.php"
    Path("cache/api").mkdir(parents=True)
    with closing(sqlite3.connect(f"cache/api/la-{hashlib.sha256(url.encode()).hexdigest()[:12]}.sqlite")) as copy:
        copy.executescript(Path("api.sql").read_text("utf-8"))
    run("build", "la", "--api-url", url)
    assert texts() == {"Res": f"{FILLER} Finis."}
