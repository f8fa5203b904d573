"""The recipes of docs/recipes.md, run as they are written."""

import gzip
import json
import re
import shlex
import subprocess
import sys

from support import ROOT, rows, run

SEARCH, TRAINING = (ROOT / "docs/recipes.md").read_text("utf-8").split("\n## ")[1:]


def follow(recipe):
    """Its Python code, and what that prints."""
    command, code = (re.search(rf"```{kind}\n(.*?)```", recipe, re.DOTALL)[1] for kind in ("sh", "python"))
    run(*shlex.split(command)[1:])
    return code, subprocess.check_output([sys.executable, "-c", code], text=True)


def test_search_finds_an_article_by_its_alias():
    code, printed = follow(SEARCH)
    assert code.endswith(f"  # {printed}")
    assert not any("aeterna" in row["text"] for row in rows(out="open-wikipedia-passages"))


def test_datatrove_reads_the_training_corpus():
    follow(TRAINING)
    with gzip.open("corpus/00000.jsonl.gz") as file:
        written = {document["metadata"]["title"]: document["text"] for document in map(json.loads, file)}
    assert written == {row["title"]: row["text"] for row in rows() if not row["gaps"]} != {}
