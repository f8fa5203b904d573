"""A language's manifest: where its rows came from, what was left out, and the files that hold them."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from open_wikipedia.dataset.schema import CONTENT, Type, own_names
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.wikis.header import project_at

FORMAT_VERSION = 2
META = {1: "data", 2: "meta"}  # the folder that holds the languages' manifests and logs, by format version
MANIFEST_PATH = re.compile(r"(data|meta)/([a-z][a-z-]*)/manifest\.json")
# A shard is named after its content, so a new one never takes the place of one that a reader still needs.
SHARD_NAME = re.compile(r"train-\d{5}-[0-9a-f]{12}\.parquet")
LOG_NAME = re.compile(r"logs/\w+\.(?:jsonl|csv)")
REVIEW = "logs/review.csv"  # a reviewer edits it in place, and each build reads it and keeps its decisions
MOST_NAMES = 1000  # in a list of templates
MOST_FAILED_SHARE = 0.25  # of the calls. Whole wikis have a few in a hundred, and a dump without templates has most

EXTRA_COLUMNS_OF_VERSION_1: dict[str, Type] = {
    "revision_id": "int64",
    "categories": ["string"],
    "sections": [{"heading": "string", "level": "int32", "offset": "int32"}],
    "is_disambiguation": "bool",
}


def shard_name(index: int, sha256: str) -> str:
    return f"train-{index:05}-{sha256[:12]}.parquet"


def manifest_paths(paths: Iterable[str]) -> dict[str, str]:
    """Each language's manifest among `paths`. An interrupted migration leaves two, of which the newer counts."""
    matches = filter(None, map(MANIFEST_PATH.fullmatch, paths))
    return {match[2]: match[0] for match in sorted(matches, key=lambda match: (match[2], match[1] == META[2]))}


def many_failed(calls: int, failed: int, wikidata_sentences: int, pages: int) -> bool:
    """Whether a source lacks its templates. Calls that need Wikidata are no sign of that, nor are a few among few."""
    return failed - wikidata_sentences > MOST_FAILED_SHARE * max(calls, pages)


def call_counts(made: int, left_out: Mapping[Any, Mapping[str, int]]) -> dict[str, Any]:
    """The manifest's fields about calls. `left_out` counts them by reason, and then by template."""
    calls = {"made": made}
    counts: dict[str, Any] = {"calls": calls}
    for reason in ("skipped", "notice", "citation", "failed"):
        ranked = sorted(left_out.get(reason, {}).items(), key=lambda item: (-item[1], item[0]))
        calls[reason] = sum(count for _, count in ranked)
        counts[f"{reason}_templates"] = dict(ranked[:MOST_NAMES])
    return counts


@dataclass(frozen=True)
class File:
    name: str  # within the language's folder
    bytes: int
    sha256: str
    rows: int


@dataclass(frozen=True, kw_only=True)
class Manifest:
    """A field with a default is one that format version 1 lacks."""

    format_version: int = FORMAT_VERSION
    lang: str
    site: str | None = None
    software: dict[str, str]
    command: str | None = None
    source: dict[str, Any]
    partial: str | None = None  # which part of the wiki was read, if not all of it
    options: dict[str, Any]
    columns: dict[str, Type] = field(default_factory=dict)
    pages_read: int
    pages: int = 0  # those that gave rows
    rows: int
    left_out: dict[str, int]
    failed_pages: list[dict[str, Any]]
    words: int | None = None
    text_bytes: int
    length_histogram: list[int]  # item n counts the rows with 2^(n-1) <= length < 2^n
    shards: list[File]
    logs: list[File]
    example: dict[str, Any] | None = None
    wikidata_sentences: int | None = None
    calls: dict[str, int] = field(default_factory=dict)
    failed_templates: dict[str, int]
    skipped_templates: dict[str, int] = field(default_factory=dict)
    notice_templates: dict[str, int] = field(default_factory=dict)
    citation_templates: dict[str, int] = field(default_factory=dict)

    @property
    def edition(self) -> str:
        return str(self.options["format"])

    @property
    def unit(self) -> str:
        """What a row is."""
        return "passage" if self.edition == "passages" else "article"

    @property
    def page_column(self) -> str:
        return own_names(self.edition)[0]

    @property
    def text_column(self) -> str:
        return own_names(self.edition)[2]

    @property
    def is_sample(self) -> bool:
        return bool(self.source["kind"] == "sample")

    @property
    def date(self) -> str:
        return str(self.source["date"])

    @property
    def project(self) -> str:
        return project_at(self.site or "")

    @property
    def has_known_licence(self) -> bool:
        return "." not in self.project

    @property
    def failed_share(self) -> float | None:
        """Of the calls that the articles make. None if none were rendered, or they were not counted."""
        counted = self.calls.get("made") and self.options.get("templates") == "render"
        return min(self.calls["failed"] / self.calls["made"], 1) if counted else None

    @property
    def lacks_templates(self) -> bool:
        if self.failed_share is None or self.edition == "wikitext":
            return False
        return many_failed(self.calls["made"], self.calls["failed"], self.wikidata_sentences or 0, self.pages)

    @property
    def migrated(self) -> "Manifest":
        return replace(self, format_version=FORMAT_VERSION)

    @property
    def path(self) -> str:
        return f"{META[self.format_version]}/{self.lang}/manifest.json"

    @property
    def logs_folder(self) -> str:
        return f"{META[self.format_version]}/{self.lang}/logs"

    def path_of(self, file: File) -> str:
        return f"{META[self.format_version] if file in self.logs else 'data'}/{self.lang}/{file.name}"

    @property
    def files(self) -> dict[str, File]:
        return {self.path_of(file): file for file in (*self.shards, *self.logs)}

    def to_json(self) -> bytes:
        return (json.dumps(self, default=vars, ensure_ascii=False, indent=1) + "\n").encode()

    @classmethod
    def from_json(cls, data: bytes, code: str, where: object) -> "Manifest":
        try:
            record = json.loads(data)
            if record["format_version"] > FORMAT_VERSION:
                raise OpenWikipediaError(
                    f"{where} has format version {record['format_version']}, and this release reads up to "
                    f"{FORMAT_VERSION}. Upgrade open-wikipedia-text."
                )
            if record["format_version"] == 1:
                record |= _implied_by_version_1(record)
            record |= {kind: [File(**file) for file in record[kind]] for kind in ("shards", "logs")}
            manifest = cls(**{item.name: record[item.name] for item in fields(cls) if item.name in record})
            manifest._check(code)
        except (ValueError, LookupError, TypeError) as error:
            problem = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise OpenWikipediaError(f"{where} is damaged, or no manifest of open-wikipedia: {problem}.") from error
        return manifest

    def _check(self, code: str) -> None:
        if self.lang != code:
            raise ValueError(f"it is that of {self.lang!r}")
        if self.format_version not in META or self.edition not in CONTENT:
            raise ValueError("its format is unknown")
        if not all(key in self.source for key in ("kind", "date")):
            raise ValueError("its source is unknown")
        tables = self.left_out, self.calls, self.failed_templates
        counts = [self.rows, self.pages, self.pages_read, self.text_bytes, self.words or 0, *self.length_histogram]
        if not all(isinstance(count, int) for count in counts + [n for table in tables for n in dict(table).values()]):
            raise ValueError("a count is no number")
        for files, pattern in (self.shards, SHARD_NAME), (self.logs, LOG_NAME):
            if odd := [file.name for file in files if not pattern.fullmatch(file.name)]:
                raise ValueError(f"it lists {odd[0]!r}")


def read_manifests(folder: Path, only: Collection[str] = ()) -> dict[str, Manifest]:
    files = {
        f"{top}/{file.parent.name}/{file.name}": file
        for top in META.values()
        for file in folder.glob(f"{top}/*/manifest.json")
    }
    return {
        code: Manifest.from_json(files[path].read_bytes(), code, files[path])
        for code, path in manifest_paths(files).items()
        if code in (only or [code])
    }


def _implied_by_version_1(record: dict[str, Any]) -> dict[str, Any]:
    options = record["options"]
    columns = {"id": "int64", "title": "string", options["format"]: "string", "url": "string", "lang": "string"}
    columns |= {"length": "int32", "timestamp": "string"}
    extra = EXTRA_COLUMNS_OF_VERSION_1 if options["extra_columns"] else {}
    return {"pages": record["rows"], "columns": columns | extra}
