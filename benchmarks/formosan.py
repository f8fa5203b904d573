"""The figures of the real Formosan wikis. With a number, it prints the sample of prose that has that seed."""

import random
import sys
from collections import Counter

import pyarrow.parquet as pq

from measuring import OUT, PROGRAM, build, dump, in_turn, print_table, run
from open_wikipedia.formosan.spelling import word_keys

CODES = "ami", "pwn", "trv"
KINDS = "prose", "heading", "list item", "mixed"
SAMPLE = 150


def sentences(code: str) -> list[dict]:
    run([*PROGRAM, "formosan", "export", code, "--dump", dump(code), "--out", OUT])
    return sorted(pq.read_table(OUT / "Sentences").to_pylist(), key=lambda row: (row["page_id"], row["sentence_id"]))


def figures(code: str) -> list[str]:
    rows = sentences(code)
    dialects = {row["page_id"]: row["dialect"] for row in rows}
    kinds = Counter(row["kind"] for row in rows)
    original, standard = ([key for row in rows for key in word_keys(row[tier])] for tier in ("original", "standard"))
    changed = sum("u" in key for key in original) - sum("u" in key for key in standard)
    glosses = len(next(OUT.glob("Words/*/glossary.csv")).read_bytes().splitlines()) - 1
    counts = len(dialects), sum(name != "unknown" for name in dialects.values()), *map(kinds.get, KINDS), glosses
    return [code, *(f"{count:,}" for count in counts), f"{changed / len(original):.0%}"]


def times(code: str) -> list[str]:
    cleaned, uncleaned = in_turn({"": build(dump(code)), "not": build(dump(code), "--keep-foreign")}, 5).values()
    return [
        code,
        f"{cleaned.seconds:.2f} s",
        f"{uncleaned.seconds:.2f} s",
        f"{cleaned.seconds / uncleaned.seconds:.1f}",
    ]


def print_sample(code: str, seed: int) -> None:
    prose = [row for row in sentences(code) if row["kind"] == "prose"]
    for number, row in enumerate(random.Random(seed).sample(prose, SAMPLE), 1):
        print(code, number, row["original"], sep="\t")


if __name__ == "__main__":
    if sys.argv[1:]:
        for language in CODES:
            print_sample(language, int(sys.argv[1]))
    else:
        print_table(["Wiki", "Files", "with a dialect", *KINDS, "Glosses", "u to o"], map(figures, CODES))
        print_table(["Wiki", "build", "--keep-foreign", "ratio"], map(times, CODES))
