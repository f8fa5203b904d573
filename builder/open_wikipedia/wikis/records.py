"""The generated data files. Each line is `[key, value]` in JSON, so that one record is found and decoded alone."""

import json
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).with_name("data")


@cache
def _content(file: str) -> bytes:
    return b"\n" + (FOLDER / f"{file}.jsonl").read_bytes()


def records(file: str) -> dict[str, Any]:
    return dict(map(json.loads, _content(file).splitlines()[1:]))


def record(file: str, key: str) -> Any:
    """The value under `key`, or None."""
    content = _content(file)
    start = content.find(f"\n[{json.dumps(key)},".encode()) + 1
    return json.loads(content[start : content.index(b"\n", start)])[1] if start else None
