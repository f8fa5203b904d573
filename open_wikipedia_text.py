"""Wikipedia as clean text, straight from a dump or the API.

    OpenWikipediaText(config_name="la", dump="la.xml.bz2").as_streaming_dataset("train")

Every option of `open-wikipedia build` that chooses the source or shapes the rows is a keyword here.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from inspect import signature
from typing import Any

import datasets

from open_wikipedia import __version__
from open_wikipedia.dataset.schema import arrow_schema
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.formosan.stage import stage_for
from open_wikipedia.options import Options
from open_wikipedia.pipeline.recipe import Recipe
from open_wikipedia.pipeline.stream import Piece, Stream
from open_wikipedia.wikis.header import project_at
from open_wikipedia.wikis.wikipedias import FORMOSAN, wikipedia


@dataclass
class OpenWikipediaConfig(datasets.BuilderConfig):  # type: ignore[misc]
    """`name` is the Wikipedia's code. `fingerprint` covers the source's content, the options and the cleaner."""

    options: Options = Options()  # noqa: RUF009
    fingerprint: str = ""

    def create_config_id(self, config_kwargs: dict[str, Any], custom_features: Any = None) -> str:
        return str(super().create_config_id({"key": self.fingerprint}, custom_features))


def _config(code: str, project: str = "Wikipedia") -> OpenWikipediaConfig:
    return OpenWikipediaConfig(name=code, version=__version__, description=f"The {wikipedia(code).name} {project}")


def _options(keywords: dict[str, Any]) -> Options:
    """Take our options out of the builder's keywords."""
    given = {field.name: keywords.pop(field.name, None) for field in fields(Options)}
    if isinstance(given["dump"], Iterable) and not isinstance(given["dump"], str):
        given["dump"] = list(given["dump"])
        if not given["dump"]:
            raise OpenWikipediaError("dump is an empty list. Name a file, or leave it out to download the newest dump.")
    known = {*signature(datasets.DatasetBuilder.__init__).parameters, *signature(datasets.BuilderConfig).parameters}
    if unknown := [name for name, value in keywords.items() if name not in known and value is not None]:
        raise OpenWikipediaError(f"The builder has no option {unknown[0]!r}. It has: {', '.join(given)}.")
    return Options(**{name: value for name, value in given.items() if value is not None})


class OpenWikipediaText(datasets.GeneratorBasedBuilder):  # type: ignore[misc]
    BUILDER_CONFIG_CLASS = OpenWikipediaConfig
    BUILDER_CONFIGS = [_config(code) for code in ("la", *FORMOSAN)]  # noqa: RUF012
    DEFAULT_CONFIG_NAME = "la"

    def __init__(self, *arguments: Any, config_name: str | None = None, **keywords: Any) -> None:
        name = keywords.pop("name", None)  # as `load_dataset` calls it
        if name and config_name and name != config_name:
            raise OpenWikipediaError(
                f"name and config_name are one option, and cannot be {name!r} and {config_name!r}."
            )
        code = config_name or name or self.DEFAULT_CONFIG_NAME
        options = _options(keywords)
        self._stream = Stream(Recipe(code, options, stage_for(code, options)))
        # Only six configs are listed, so every Wikipedia's is made from the default one.
        description = _config(code, project_at(self._stream.server)).description
        own = {"name": code, "description": description, "fingerprint": self._stream.key}
        super().__init__(*arguments, options=options, **own, **keywords)

    def _info(self) -> datasets.DatasetInfo:
        options = self.config.options
        unit = "passage" if options.format == "passages" else "article"
        return datasets.DatasetInfo(
            description=f"{self.config.description}, one {unit} a row.",
            features=datasets.Features.from_arrow_schema(arrow_schema(options.format, extra=options.columns)),
            homepage=self._stream.server,
            license="cc-by-sa-4.0",
        )

    def _split_generators(self, dl_manager: Any) -> list[datasets.SplitGenerator]:
        cache = f"{self._cache_dir_root}/open_wikipedia_pages"
        workers = dl_manager.download_config.num_proc or 0
        pieces = self._stream.pieces(cache, workers, streaming=dl_manager.is_streaming)
        return [datasets.SplitGenerator(datasets.Split.TRAIN, gen_kwargs={"pieces": pieces})]

    def _generate_examples(self, pieces: list[Piece]) -> Iterator[tuple[int, dict[str, Any]]]:
        for piece in pieces:
            for example in piece.examples():
                yield example["id"], example
