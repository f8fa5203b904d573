"""One language's files in a corpus folder, and that folder as a source for a run without a network."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import replacing
from open_wikipedia.progress import Progress
from open_wikipedia.sources.source import Origin, Page, Part, Source, SourceFile
from open_wikipedia.wikis.site import Header
from open_wikipedia.wikis.wikipedias import wikipedia

FORMAT_VERSION = 1
NOT_IN_FILE_NAME = re.compile(r"[^\w'-]+")


def file_stem(page_id: int, title: str) -> str:
    """Legal everywhere. The id keeps titles apart that differ only in case, and keeps off names such as `CON`."""
    return f"{page_id}_{NOT_IN_FILE_NAME.sub('_', title)[:40]}".rstrip("_")


def _lines(records: list[dict[str, Any]]) -> bytes:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


@dataclass(frozen=True)
class CorpusFolder:
    root: Path
    code: str
    size: int = 1  # as a part of a source

    def _path(self, kind: str, name: str) -> Path:
        return self.root / kind / wikipedia(self.code).name / name

    @property
    def titles(self) -> Path:
        return self.root / "Titles" / f"{wikipedia(self.code).name}.jsonl"

    @property
    def _about(self) -> Path:
        return self._path("Sources", "source.json")

    @property
    def _templates(self) -> Path:
        return self._path("Sources", "templates.jsonl")

    def article(self, page_id: int, title: str) -> Path:
        return self._path("Articles", f"{file_stem(page_id, title)}.wiki")

    def xml(self, page_id: int, title: str) -> Path:
        return self._path("XML", f"{file_stem(page_id, title)}.xml")

    def log(self, name: str) -> Path:
        return self._path("logs", name)

    def listed(self) -> list[dict[str, Any]]:
        return self._read(self.titles) if self.titles.exists() else []

    def _read(self, path: Path) -> list[dict[str, Any]]:
        try:
            return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
        except ValueError as error:
            raise OpenWikipediaError(f"{path} is damaged: {error}.") from error

    def source_files(
        self, origin: Origin, header: Header, pages: list[Page], templates: list[Page]
    ) -> dict[Path, bytes]:
        """What was fetched. The list of titles comes last."""
        about = {"format_version": FORMAT_VERSION, "origin": asdict(origin), "header": asdict(header)}
        titles = [
            page._asdict() | {"text": None if page.text is None else self.article(page.id, page.title).name}
            for page in pages
        ]
        return {
            **{
                self.article(page.id, page.title): page.text
                for page in pages
                if page.text is not None and page.redirect is None
            },
            self._about: _lines([about]),
            self._templates: _lines([page._asdict() | {"text": (page.text or b"").decode()} for page in templates]),
            self.titles: _lines(
                [record | {"text": None} if record["redirect"] is not None else record for record in titles]
            ),
        }

    def replace_with(self, files: dict[Path, bytes]) -> None:
        """Write the files that differ, and delete those of an earlier export that this one lacks."""
        for record in self.listed():
            for path in {place(record["id"], record["title"]) for place in (self.article, self.xml)} - files.keys():
                path.unlink(missing_ok=True)
        for folder in {path.parent for path in files}:
            folder.mkdir(parents=True, exist_ok=True)
        for path, data in files.items():
            if not path.exists() or path.read_bytes() != data:
                with replacing(path) as temporary:
                    temporary.write_bytes(data)

    def about(self) -> dict[str, Any] | None:
        about = self._read(self._about)[0] if self._about.exists() else None
        if about and about["format_version"] > FORMAT_VERSION:
            raise OpenWikipediaError(f"{self._about} was written by a newer release of open-wikipedia-text. Upgrade.")
        return about

    def pages(self) -> Iterator[Page]:
        for record in self.listed():
            text = record["text"] and self.article(record["id"], record["title"]).read_text("utf-8-sig").encode()
            yield Page(**record)._replace(text=b"" if record["redirect"] is not None else text)
        yield from (Page(**record)._replace(text=record["text"].encode()) for record in self._read(self._templates))


class KeptSource(Source):
    def __init__(self, folder: CorpusFolder) -> None:
        about = folder.about()
        if about is None:
            raise OpenWikipediaError(
                f"{folder.root} holds no earlier export of {folder.code!r}. Run once without --offline."
            )
        self._folder = folder
        self._header = Header(**about["header"] | {"namespaces": tuple(map(tuple, about["header"]["namespaces"]))})
        self.origin = Origin(
            **about["origin"] | {"files": tuple(SourceFile(**file) for file in about["origin"]["files"])}
        )

    def load(self, progress: Progress) -> tuple[Header, list[Part]]:
        return self._header, [self._folder]
