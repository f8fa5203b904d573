"""The real dumps in ../shared: every one builds, and the text scores have a floor."""

import bz2
import json
import subprocess
import sys

import mwxml
import pytest
from datasets import load_dataset

from open_wikipedia_text import OpenWikipediaText
from support import OUT, manifest, rows, run, shared

# The lowest exact, lines and raised, and the highest extra and residue.
USUAL = (99.9, 99.8, 99, 0.1, 0.1)
FLOORS = {
    **dict.fromkeys(("csb", "fur", "en", "ja", "uk", "arc"), USUAL),
    "en-templates": (99.8, 99, 99, 0.1, 0.1),  # the reference has a space in each stacked index, as in "CH 2"
    "la": (100, 100, 100, 0, 0),
    "el-voyage": (99.9, 99.8, 99, 1.5, 0.15),  # prose that a template gives to several articles counts as extra
}


def scored(measure, name):
    reference = shared(f"data/dumps/{name}.reference.jsonl.gz")
    command = [sys.executable, shared("tools/score_text.py"), measure, reference, OUT]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


@pytest.mark.parametrize("name", [*FLOORS, "multistream", "aa-all-namespaces"])
def test_it_builds_with_every_page_accounted_for(name):
    code, path = "el" if name == "multistream" else name.partition("-")[0], shared(f"data/dumps/{name}.xml.bz2")
    run("build", code, "--dump", path)
    run("verify", OUT)
    with bz2.open(path) as file:
        pages = {page.id: (page.title, str(next(page).timestamp)) for page in mwxml.Dump.from_file(file)}
    facts, built = manifest(code), rows(code)
    assert len(pages) == facts["pages_read"] == len(built) + sum(facts["left_out"].values())
    assert all(pages[row["id"]] == (row["title"], row["timestamp"]) for row in built)
    assert facts["failed_pages"] == []
    if name in FLOORS:
        score, (exact, lines, raised, extra, residue) = scored("score", name), FLOORS[name]
        assert (score["exact"] >= exact, score["lines"] >= lines, score["raised"] >= raised) == (True,) * 3, score
        assert (score["extra"] <= extra, score["residue"] <= residue) == (True, True), score


def test_the_inputs_of_mediawikis_parser_tests():
    run("build", "en", "--dump", shared("data/dumps/parser-tests.xml.bz2"), "--min-bytes", 0)
    assert scored("whole", "parser-tests")["equal"] >= 99


def test_load_dataset_and_the_builder_give_the_rows_of_the_shards():
    dumps = {code: shared(f"data/dumps/{code}.xml.bz2") for code in ("la", "csb")}
    for code, path in dumps.items():
        run("build", code, "--dump", path)
    for code, path in dumps.items():
        assert list(load_dataset("open-wikipedia-text", code, streaming=True)["train"]) == rows(code)
        assert list(OpenWikipediaText(config_name=code, dump=path).as_streaming_dataset("train")) == rows(code)
