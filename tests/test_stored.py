"""What released versions stored still opens. The files in stored/ never change: a new format adds a folder."""

import hashlib
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from datasets import load_dataset

from support import FILLER, ROOT, contents, dump, page, run, texts


@pytest.fixture(params=sorted(ROOT.glob("tests/stored/*")), ids=lambda folder: folder.name, autouse=True)
def stored(request):
    shutil.copytree(request.param, ".", dirs_exist_ok=True)


def test_a_dataset_folder_verifies_and_takes_another_language():
    run("build", "fur", "--dump", dump([page(1, "Res")], code="fur"), "--out", "dataset")
    assert "la: 6 rows" in run("verify", "dataset")
    assert next(iter(load_dataset("dataset", "la", split="train", streaming=True)))["title"] == "Roma"


def test_a_corpus_and_its_decisions_export_again():
    before = contents("corpus/XML")
    run("formosan", "check", "corpus")
    run("formosan", "export", "pwn", "--offline", "--out", "corpus", "--decisions", "decisions.csv")
    assert contents("corpus/XML") == before


def test_fetched_pages_build_without_a_server():
    url = "http://127.0.0.1:9/api.php"
    Path("cache/api").mkdir(parents=True)
    with closing(sqlite3.connect(f"cache/api/la-{hashlib.sha256(url.encode()).hexdigest()[:12]}.sqlite")) as copy:
        copy.executescript(Path("api.sql").read_text("utf-8"))
    run("build", "la", "--api-url", url)
    assert texts() == {"Res": f"{FILLER} Finis."}
