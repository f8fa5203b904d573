"""The options of a build, the same for the command line and the builder."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from open_wikipedia.errors import OpenWikipediaError

Format = Literal["text", "markdown", "wikitext"]
Templates = Literal["render", "drop"]
SourceKind = Literal["dump", "api"]

DEFAULT_FOLDERS = {"text": "open-wikipedia-text", "markdown": "open-wikipedia-markdown", "wikitext": "open-wikipedia"}
MIRROR_VARIABLE = "OPEN_WIKIPEDIA_MIRROR"
CONTACT_VARIABLE = "OPEN_WIKIPEDIA_CONTACT"
CACHE_VARIABLE = "OPEN_WIKIPEDIA_CACHE"


@dataclass(frozen=True)
class Options:
    # Where the pages come from
    dump: tuple[Path, ...] = ()
    sample: bool = False
    source: SourceKind | None = None  # "api" if there is an `api_url`, else "dump"
    date: str | None = None
    mirror: str | None = None
    api_url: str | None = None
    contact: str | None = None
    refresh: bool = False
    # What becomes of them
    format: Format = "text"
    templates: Templates = "render"
    min_bytes: int = 100
    extra_columns: bool = False
    keep_foreign: bool = False
    decisions: Path | None = None
    mixed: Literal["keep", "drop"] = "keep"
    links: Literal["url", "title", "none"] = "url"
    variant: str | None = None
    shortcuts: bool = True

    def __post_init__(self) -> None:
        for name, kind in ("format", Format), ("templates", Templates), ("source", SourceKind):
            if (value := getattr(self, name)) not in (*get_args(kind), getattr(Options, name)):
                raise OpenWikipediaError(f"{name} must be one of {', '.join(get_args(kind))}, not {value!r}.")
        if not isinstance(self.min_bytes, int) or self.min_bytes < 0:
            raise OpenWikipediaError(f"min_bytes must be a whole number, 0 or more, not {self.min_bytes!r}.")
        asked = {
            "--dump": self.dump,
            "--sample": self.sample,
            "the API": self.uses_api,
            "--date or --mirror": self.date or self.mirror,
        }
        if len(sources := [name for name, given in asked.items() if given]) > 1:
            raise OpenWikipediaError(f"Choose one source: {sources[0]} does not go with {sources[1]}.")
        if self.source == "dump" and self.api_url:
            raise OpenWikipediaError("Choose one source: --source dump does not go with --api-url.")
        if self.refresh and not self.uses_api:
            raise OpenWikipediaError("--refresh goes with --source api. A build from dumps always takes the newest.")
        if self.decisions:  # a cluster's workers run in other folders
            object.__setattr__(self, "decisions", Path(self.decisions).absolute())
        if self.decisions and (self.keep_foreign or self.format != "text"):
            raise OpenWikipediaError("--decisions applies to cleaned text, so not with --keep-foreign or --format.")

    @property
    def uses_api(self) -> bool:
        return self.source == "api" or bool(self.api_url)

    @property
    def operator(self) -> str | None:
        return self.contact or os.environ.get(CONTACT_VARIABLE) or None


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("open-wikipedia", appauthor=False))
