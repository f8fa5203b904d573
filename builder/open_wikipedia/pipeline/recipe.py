"""What is asked of the pipeline, and the key under which its work is kept."""

import hashlib
import json
import shlex
import sys
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Protocol

from open_wikipedia.editions.article import Article
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.options import Options, flag
from open_wikipedia.sources.source import Origin
from open_wikipedia.wikis.site import ARTICLE

PACKAGE = Path(__file__).parent.parent
ALWAYS_STATED = ("format", "templates", "min_bytes", "extra_columns")
STATED_IF_GIVEN = "namespace limit exclude max_chars shortcuts links variant drop_sections columns keep_foreign".split()
STATED_OTHERWISE = ("titles", "page_props", "mixed", "decisions")  # by a checksum, or by the stage


class Stage(Protocol):
    """Changes articles in the light of the whole wiki. It is pickled, and so is all that it returns."""

    @property
    def options(self) -> dict[str, Any]:
        """What its results depend on."""

    def survey(self, articles: list[Article]) -> Any:
        """What there is to learn from one batch."""

    def learn(self, surveys: Iterable[Any]) -> Any:
        """What all the batches teach together."""

    def apply(self, learnt: Any, articles: list[Article]) -> tuple[list[Article], list[Any]]:
        """One batch as it is to be, and notes on it."""

    def finish(self, notes: list[Any]) -> dict[str, tuple[bytes, int]]:
        """The logs by file name, each with its number of entries."""


@dataclass(frozen=True)
class Recipe:
    code: str
    options: Options
    stage: Stage | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Recipe, (self.code, self.options, self.stage)  # no task needs the titles, which may be many

    @cached_property
    def titles(self) -> list[str]:
        """Read once, since the file may be a pipe."""
        return _read_titles(self.options.titles) if self.options.titles else []

    @cached_property
    def namespaces(self) -> frozenset[int]:
        """Those whose pages give rows."""
        return frozenset({ARTICLE, *self.options.namespace})

    @cached_property
    def row_options(self) -> dict[str, Any]:
        """The options that the rows depend on, as JSON holds them."""
        options = self.options
        given = [name for name in STATED_IF_GIVEN if getattr(options, name) != getattr(Options, name)]
        stated = {name: getattr(options, name) for name in (*ALWAYS_STATED, *given)}
        if self.titles:
            stated["titles"] = "sha256:" + hashlib.sha256("\n".join(self.titles).encode()).hexdigest()
        return dict(json.loads(json.dumps(stated | (self.stage.options if self.stage else {}))))

    def key(self, origin: Origin) -> str:
        facts = self.code, [file.checksum for file in origin.files], self.row_options, code_version()
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:24]

    def command(self, origin: Origin) -> str:
        """The command that makes these rows again. It is published, so it holds no folder, contact or address."""
        words = ["open-wikipedia", "build", self.code]
        if origin.kind == "file":
            dumps = origin.files[:-1] if self.options.page_props else origin.files
            words += ["--dump", *(file.name for file in dumps), *["--partial"] * self.options.partial]
        else:
            words += {"sample": ["--sample"], "api": ["--source", "api"]}.get(origin.kind, ["--date", f"{origin.date}"])
        for name in (*ALWAYS_STATED, *STATED_IF_GIVEN, *STATED_OTHERWISE):
            is_implied = name == "columns" and self.options.extra_columns
            if (value := getattr(self.options, name)) != getattr(Options, name) and not is_implied:
                words += _spelled(name, value)
        return shlex.join(words)


def _spelled(name: str, value: Any) -> list[str]:
    if isinstance(value, bool):
        return [flag(name if value else f"no_{name}")]
    if name == "namespace":
        return [word for number in value for word in (flag(name), str(number))]
    if isinstance(value, Path):
        return [flag(name), value.name]
    return [flag(name), ",".join(value) if isinstance(value, tuple) else str(value)]


def _read_titles(path: Path) -> list[str]:
    try:
        titles = [line.strip() for line in path.read_text("utf-8-sig").split("\n") if line.strip()]
    except UnicodeError as error:
        raise OpenWikipediaError(f"{path} is not in UTF-8. Save it as UTF-8.") from error
    except OSError as error:
        raise OpenWikipediaError(f"{path} cannot be read: {error.strerror}.") from error
    if not titles:
        raise OpenWikipediaError(f"{path} holds no title. Write one on each line.")
    return titles


@cache
def code_version() -> str:
    """Changes with any of the package's code or data, so no one has to remember to raise it."""
    digest = hashlib.sha256(f"{sys.version_info[:2]} {unicodedata.unidata_version}".encode())
    for file in sorted(PACKAGE.rglob("*")):
        if file.parent.name != "__pycache__" and not file.name.startswith(".") and file.is_file():
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
