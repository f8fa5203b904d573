"""The options of a build, the same for the command line and the builder."""

import datetime
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from open_wikipedia.errors import OpenWikipediaError

Format = Literal["text", "markdown", "wikitext", "passages"]
Templates = Literal["render", "drop"]
SourceKind = Literal["dump", "api"]
Links = Literal["url", "title", "none"]
Mixed = Literal["keep", "drop"]

ONE_OF = {"format": Format, "templates": Templates, "source": SourceKind, "links": Links, "mixed": Mixed}
SOME_OF = {
    "columns": """revision_id categories sections is_disambiguation aliases links infoboxes tables page_type
        description coordinates has_math wikidata_id gaps markdown wikitext""".split(),
    "drop_sections": ["references", "see-also", "external-links"],
    "exclude": ["disambiguation", "list"],
}
WHOLE_ARTICLES_ONLY = ("sections", "infoboxes", "tables", "markdown", "wikitext")
LEAST = {"min_bytes": 0, "max_chars": 1, "limit": 1}
DEFAULT_FOLDERS = {
    "text": "open-wikipedia-text",
    "markdown": "open-wikipedia-markdown",
    "wikitext": "open-wikipedia",
    "passages": "open-wikipedia-passages",
}
MIRROR_VARIABLE = "OPEN_WIKIPEDIA_MIRROR"
CONTACT_VARIABLE = "OPEN_WIKIPEDIA_CONTACT"
CACHE_VARIABLE = "OPEN_WIKIPEDIA_CACHE"
WRITTEN_DATE = re.compile(r"(\d{4})-?(\d\d)(?:-?(\d\d))?")


@dataclass(frozen=True)
class Options:
    """A path may be given as a string, a date as a `date`, and several values as a list or joined by commas."""

    # Where the pages come from
    dump: tuple[Path, ...] = ()
    partial: bool = False
    sample: bool = False
    source: SourceKind | None = None  # "api" if there is an `api_url`, else "dump"
    date: str | None = None
    mirror: str | None = None
    api_url: str | None = None
    contact: str | None = None
    refresh: bool = False
    page_props: Path | None = None
    # Which of them give rows
    namespace: tuple[int, ...] = ()  # beside that of the articles
    titles: Path | None = None
    limit: int | None = None
    exclude: tuple[str, ...] = ()
    min_bytes: int = 100
    # What becomes of them
    format: Format = "text"
    max_chars: int = 1000
    templates: Templates = "render"
    shortcuts: bool = True
    links: Links = "url"
    variant: str | None = None
    drop_sections: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()  # beside the default ones; all of them with `extra_columns`
    extra_columns: bool = False
    keep_foreign: bool = False
    mixed: Mixed = "keep"
    decisions: Path | None = None

    def __post_init__(self) -> None:
        self._normalise()
        for name, kind in ONE_OF.items():
            if (value := getattr(self, name)) not in (*get_args(kind), getattr(Options, name)):
                raise OpenWikipediaError(f"{name} must be one of {', '.join(get_args(kind))}, not {value!r}.")
        for name, least in LEAST.items():
            if self._is_given(name) and (type(value := getattr(self, name)) is not int or value < least):
                raise OpenWikipediaError(f"{name} must be a whole number, {least} or more, not {value!r}.")
        for name, default in vars(Options).items():
            if isinstance(default, bool) and getattr(self, name) not in (True, False):
                raise OpenWikipediaError(f"{name} must be True or False, not {getattr(self, name)!r}.")
        self._check_source()
        self._check_combinations()

    def _normalise(self) -> None:
        """Equal choices become equal values, of Python's own types: `datasets` has a path class of its own."""
        values: dict[str, Any] = {name: _some_of(name, getattr(self, name)) for name in SOME_OF}
        values["columns"] = self._added_columns(values["columns"])
        values["dump"] = tuple(_path("dump", path) for path in _several(self.dump))
        values["namespace"] = tuple(sorted({_namespace(number) for number in _several(self.namespace)} - {0}))
        values["date"] = self.date and str(parse_date(str(self.date).partition(" ")[0]))
        for name in ("titles", "decisions", "page_props"):  # a cluster's workers run in other folders
            values[name] = getattr(self, name) and _path(name, getattr(self, name)).absolute()
        for name, value in values.items():
            object.__setattr__(self, name, value)

    def _added_columns(self, names: tuple[str, ...]) -> tuple[str, ...]:
        barred = WHOLE_ARTICLES_ONLY if self.format == "passages" else ()
        if unfit := [name for name in names if name in barred]:
            raise OpenWikipediaError(f"The column {unfit[0]} is for whole articles, not for passages.")
        wanted = SOME_OF["columns"] if self.extra_columns else names
        return tuple(name for name in wanted if name != self.format and name not in barred)

    def _is_given(self, name: str) -> bool:
        return bool(getattr(self, name) != getattr(Options, name))

    def _check_source(self) -> None:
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

    def _check_combinations(self) -> None:
        cleans = self.format in ("text", "passages") and not self.keep_foreign
        needs = {
            "partial": (self.dump, "--dump"),
            "drop_sections": (self.format != "wikitext", "text, Markdown or passages, since wikitext is kept whole"),
            "page_props": (not self.uses_api, "a dump. The API has the pages' properties"),
            "max_chars": (self.format == "passages", "--format passages"),
            "links": (self.format == "markdown" or "markdown" in self.columns, "Markdown, as the format or a column"),
            "decisions": (cleans, "cleaned text, so not with --keep-foreign, Markdown or wikitext"),
            "mixed": (cleans, "cleaned text, so not with --keep-foreign, Markdown or wikitext"),
        }
        for name, (has_effect, partner) in needs.items():
            if self._is_given(name) and not has_effect:
                raise OpenWikipediaError(f"{flag(name)} goes with {partner}.")

    @property
    def uses_api(self) -> bool:
        return self.source == "api" or bool(self.api_url)

    @property
    def operator(self) -> str | None:
        return self.contact or os.environ.get(CONTACT_VARIABLE) or None


def flag(name: str) -> str:
    """An option as the command line spells it."""
    return "--" + name.replace("_", "-")


def parse_date(text: str) -> datetime.date:
    try:
        if written := WRITTEN_DATE.fullmatch(text):
            return datetime.date(*map(int, written.groups("1")))
    except ValueError:
        pass
    raise OpenWikipediaError(f"{text!r} is not a date. Write it as 2026-12-01.")


def _several(value: Any) -> list[Any]:
    return list(value) if hasattr(value, "__iter__") and not isinstance(value, str | bytes) else [value]


def _some_of(name: str, value: Any) -> tuple[str, ...]:
    given = [word.strip() for item in _several(value) for word in str(item).split(",") if word.strip()]
    if unknown := [word for word in given if word not in SOME_OF[name]]:
        raise OpenWikipediaError(f"{name} must be some of {', '.join(SOME_OF[name])}, not {unknown[0]!r}.")
    return tuple(word for word in SOME_OF[name] if word in given)


def _path(name: str, value: Any) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise OpenWikipediaError(f"{name} must be a path, not {value!r}.")
    return Path(os.fspath(value))


def _namespace(value: Any) -> int:
    if type(value) is not int or value < 0:
        raise OpenWikipediaError(f"namespace must be a namespace's number, such as 104, not {value!r}.")
    return value


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("open-wikipedia", appauthor=False))
