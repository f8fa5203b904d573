"""A language's manifest: where its rows came from, what was left out, and the files that hold them."""

import json
import re
from dataclasses import asdict, dataclass, fields
from typing import Any

from open_wikipedia.dataset.schema import CONTENT
from open_wikipedia.errors import OpenWikipediaError

FORMAT_VERSION = 1
MANIFEST_PATH = re.compile(r"data/([a-z][a-z-]*)/manifest\.json")
# A shard is named after its content, so a new one never takes the place of one that a reader still needs.
SHARD_NAME = re.compile(r"train-\d{5}-[0-9a-f]{12}\.parquet")
LOG_NAME = re.compile(r"logs/\w+\.(?:jsonl|csv)")


def shard_name(index: int, sha256: str) -> str:
    return f"train-{index:05}-{sha256[:12]}.parquet"


def manifest_path(code: str) -> str:
    return f"data/{code}/manifest.json"


@dataclass(frozen=True)
class File:
    name: str  # within the language's folder
    bytes: int
    sha256: str
    rows: int


@dataclass(frozen=True)
class Manifest:
    lang: str
    software: dict[str, str]
    source: dict[str, Any]
    options: dict[str, Any]
    pages_read: int
    rows: int
    left_out: dict[str, int]
    failed_pages: list[dict[str, Any]]
    text_bytes: int
    length_histogram: list[int]  # item n counts the rows with 2^(n-1) <= length < 2^n
    shards: list[File]
    logs: list[File]
    failed_templates: dict[str, int]

    @property
    def edition(self) -> str:
        return str(self.options["format"])

    @property
    def is_sample(self) -> bool:
        return bool(self.source["kind"] == "sample")

    def path_of(self, file: File) -> str:
        return f"data/{self.lang}/{file.name}"

    @property
    def files(self) -> dict[str, File]:
        return {self.path_of(file): file for file in (*self.shards, *self.logs)}

    def to_json(self) -> bytes:
        return (
            json.dumps({"format_version": FORMAT_VERSION, **asdict(self)}, ensure_ascii=False, indent=1) + "\n"
        ).encode()

    @classmethod
    def from_json(cls, data: bytes, code: str, where: object) -> "Manifest":
        try:
            record = json.loads(data)
            if record["format_version"] > FORMAT_VERSION:
                raise OpenWikipediaError(
                    f"{where} has format version {record['format_version']}, and this release reads up to "
                    f"{FORMAT_VERSION}. Upgrade open-wikipedia-text."
                )
            values = {field.name: record[field.name] for field in fields(cls)}
            values |= {kind: [File(**file) for file in record[kind]] for kind in ("shards", "logs")}
            manifest = cls(**values)
            manifest._check(code)
        except (ValueError, LookupError, TypeError) as error:
            problem = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise OpenWikipediaError(f"{where} is damaged, or no manifest of open-wikipedia: {problem}.") from error
        return manifest

    def _check(self, code: str) -> None:
        if self.lang != code:
            raise ValueError(f"it is that of {self.lang!r}")
        if self.edition not in CONTENT or not all(key in self.source for key in ("kind", "date")):
            raise ValueError("its format or source is unknown")
        counts = self.rows, self.pages_read, self.text_bytes, *self.length_histogram, *dict(self.left_out).values()
        if not all(isinstance(count, int) for count in counts):
            raise ValueError("a count is no number")
        for files, pattern in (self.shards, SHARD_NAME), (self.logs, LOG_NAME):
            if odd := [file.name for file in files if not pattern.fullmatch(file.name)]:
                raise ValueError(f"it lists {odd[0]!r}")
