"""The pages that a Formosan corpus folder keeps as they were fetched, as a source for a run without a network."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.formosan.corpus_folder import FORMAT_VERSION, CorpusFolder, read_json_lines
from open_wikipedia.formosan.log import json_lines
from open_wikipedia.progress import Progress
from open_wikipedia.sources.source import Origin, Page, Part, Source, SourceFile
from open_wikipedia.wikis.site import Header


def source_files(
    folder: CorpusFolder, origin: Origin, header: Header, pages: list[Page], library: list[Page]
) -> dict[Path, bytes]:
    """The files from which `KeptSource` gives these again. The list of titles comes last."""
    texts = {page.id: page.text for page in pages if page.text is not None and page.redirect is None}
    places = {page.id: folder.article(page.id, page.title) for page in pages if page.id in texts}
    about = {"format_version": FORMAT_VERSION, "origin": asdict(origin), "header": asdict(header)}
    return {
        **{places[number]: text for number, text in texts.items()},
        folder.about_file: json_lines([about]),
        folder.templates: json_lines(page._asdict() | {"text": (page.text or b"").decode()} for page in library),
        folder.titles: json_lines(
            page._asdict() | {"text": places[page.id].name if page.id in places else None} for page in pages
        ),
    }


@dataclass(frozen=True)
class _KeptPages:
    folder: CorpusFolder
    size: int = 1

    def pages(self) -> Iterator[Page]:
        for record in self.folder.listed():
            text = record["text"] and self.folder.article(record["id"], record["title"]).read_text("utf-8-sig").encode()
            yield Page(**record)._replace(text=b"" if record["redirect"] is not None else text)
        for record in read_json_lines(self.folder.templates):
            yield Page(**record)._replace(text=record["text"].encode())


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
        return self._header, [_KeptPages(self._folder)]
