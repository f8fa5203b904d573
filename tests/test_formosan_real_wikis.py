"""Floors of quality on the real Amis, Paiwan and Seediq Wikipedias. They may only rise."""

import json
import re
import runpy
from collections import defaultdict

import pyarrow.parquet as pq
import pytest

from open_wikipedia.formosan.log import LOGS, read_log, restore
from open_wikipedia.formosan.spelling import WORD
from support import run, shared, texts

NAMES = {"ami": "Amis", "pwn": "Paiwan", "trv": "Seediq"}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formosan")
    for code in NAMES:
        source = code, "--dump", shared(f"data/dumps/{code}.xml.bz2"), "--workers", 0
        run("build", *source, "--min-bytes", 0, "--out", folder / "cleaned")
        run("build", *source, "--min-bytes", 0, "--keep-foreign", "--out", folder / "uncleaned")
        run("formosan", "export", *source, "--out", folder / "corpus")
    run("formosan", "check", folder / "corpus")
    return folder


def check_scores(made):
    scores = runpy.run_path(shared("tools/score_formosan.py"))["score"](
        shared("cases/formosan.jsonl"), made / "cleaned"
    )
    assert scores["kept"] >= 99.5, scores
    assert scores["dropped"] >= 99, scores


def check_logs_undo_cleaning(made, code):
    entries = defaultdict(list)
    for rule in LOGS:
        for entry in read_log((made / f"cleaned/meta/{code}/logs/{rule}.jsonl").read_bytes()):
            entries[entry.page].append(entry)
    restored = {title: restore(text, entries[title]) for title, text in texts(code, made / "cleaned").items()}
    assert restored == texts(code, made / "uncleaned")


def check_sentences(made, code):
    rows = pq.read_table(made / "corpus/Sentences" / NAMES[code]).to_pylist()
    last = {row["page"]: row for row in sorted(rows, key=lambda row: row["sentence_id"])}
    assert sum(row["dialect"] != "unknown" for row in last.values()) >= {"ami": 1150, "pwn": 10, "trv": 1600}[code]
    assert not [row for row in last.values() if row["kind"] == "heading"]
    prose = [row["original"] for row in rows if row["kind"] == "prose"]
    assert len(prose) >= {"ami": 11_950, "pwn": 3_850, "trv": 28_900}[code]
    assert sum(bool(re.search(r"[.!?。！？”]\W*$", text)) and text.count(" ") > 1 for text in prose) > 0.97 * len(prose)
    assert sum(text[0] in ".,;)）」”" for text in prose) <= 5
    spellings = defaultdict(set)
    for row in rows:
        for word, standard in zip(WORD.findall(row["original"]), WORD.findall(row["standard"]), strict=False):
            if word.isalpha() and standard in (word, word.replace("u", "o")):
                spellings[word].add(standard)
    assert not [word for word, standards in spellings.items() if len(standards) > 1]


def check_report(made):
    languages = json.loads((made / "corpus/report.json").read_bytes())["languages"]
    assert max(flaw["count"] for language in languages for flaw in language["flaws"]) <= 5
    clustered = {own["code"]: sum(len(cluster["files"]) for cluster in own["pattern_clusters"]) for own in languages}
    assert clustered["ami"] >= 950
    assert clustered["trv"] >= 700


def test_the_real_wikis(made):
    """One test, so that the wikis are built once however the tests are spread over processes."""
    check_scores(made)
    check_report(made)
    for code in NAMES:
        check_logs_undo_cleaning(made, code)
        check_sentences(made, code)
    assert "a mula a 金崙kata 多良a pinaljavak" in texts("pwn", made / "cleaned")["Jinfeng"]
    assert "O Cairo ko Siyoto." in texts("ami", made / "cleaned")["Egypt"]
