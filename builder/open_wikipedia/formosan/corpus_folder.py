"""One language's files in a corpus folder."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import replacing
from open_wikipedia.wikis.wikipedias import wikipedia

FORMAT_VERSION = 1
SPLITS = ("train", "validation", "test")
NOT_IN_FILE_NAME = re.compile(r"[^\w'-]+")


def file_stem(page_id: int, title: str) -> str:
    """Legal everywhere. The id keeps titles apart that differ only in case, and keeps off names such as `CON`."""
    return f"{page_id}_{NOT_IN_FILE_NAME.sub('_', title)[:40]}".rstrip("_")


def is_ours(path: Path, sign: str) -> bool:
    """Whether a file may be written: there is none, or it has the words that only this program puts there."""
    return not path.exists() or sign.encode() in path.read_bytes()


def read_json_lines(path: Path) -> list[dict[str, Any]]:
    try:
        return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    except ValueError as error:
        raise OpenWikipediaError(f"{path} is damaged: {error}.") from error


@dataclass(frozen=True)
class CorpusFolder:
    root: Path
    code: str

    def _path(self, kind: str, name: str) -> Path:
        return self.root / kind / wikipedia(self.code).name / name

    @property
    def titles(self) -> Path:
        return self.root / "Titles" / f"{wikipedia(self.code).name}.jsonl"

    @property
    def about_file(self) -> Path:
        return self._path("Sources", "source.json")

    @property
    def templates(self) -> Path:
        return self._path("Sources", "templates.jsonl")

    def article(self, page_id: int, title: str) -> Path:
        return self._path("Articles", f"{file_stem(page_id, title)}.wiki")

    def xml(self, page_id: int, title: str) -> Path:
        return self._path("XML", f"{file_stem(page_id, title)}.xml")

    @property
    def logs(self) -> Path:
        return self._path("logs", "")

    def words(self, name: str) -> Path:
        return self._path("Words", name)

    def sentences(self, split: str) -> Path:
        return self._path("Sentences", f"{split}.parquet")

    def listed(self) -> list[dict[str, Any]]:
        return read_json_lines(self.titles) if self.titles.exists() else []

    def replace_with(self, files: dict[Path, bytes]) -> None:
        """Write the files that differ, and delete those of an earlier export that this one lacks."""
        earlier = {
            place(record["id"], record["title"]) for record in self.listed() for place in (self.article, self.xml)
        }
        for path in (earlier | set(map(self.sentences, SPLITS))) - files.keys():
            path.unlink(missing_ok=True)
        for folder in {path.parent for path in files}:
            folder.mkdir(parents=True, exist_ok=True)
        for path, data in files.items():
            if not path.exists() or path.read_bytes() != data:
                with replacing(path) as temporary:
                    temporary.write_bytes(data)

    def about(self) -> dict[str, Any] | None:
        about = read_json_lines(self.about_file)[0] if self.about_file.exists() else None
        if about and about["format_version"] > FORMAT_VERSION:
            raise OpenWikipediaError(
                f"{self.about_file} was written by a newer release of open-wikipedia-text. Upgrade."
            )
        return about
