"""The generated data files: a key, a tab and a JSON value on each line, so that one record decodes alone."""

import json
from functools import cache
from pathlib import Path
from typing import Any


@cache
def _lines(file: str) -> dict[str, bytes]:
    lines = Path(__file__).with_name(f"{file}.tsv").read_bytes().split(b"\n")
    return {key.decode(): value for key, _, value in (line.partition(b"\t") for line in lines if line)}


def keys(file: str) -> list[str]:
    return list(_lines(file))


@cache
def record(file: str, key: str) -> Any:
    """The value under `key`, or None. Callers share it, so they must not change it."""
    return json.loads(_lines(file).get(key, b"null"))
