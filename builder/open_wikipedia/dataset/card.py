"""The dataset card and its plot. Every figure in them comes from the manifests."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import jinja2

from open_wikipedia.amounts import counted
from open_wikipedia.dataset import schema
from open_wikipedia.dataset.card_metadata import default_language, metadata, projects
from open_wikipedia.dataset.manifest import Manifest
from open_wikipedia.dataset.seal import CARD, PLOT, front_matter, saved_text, sealed
from open_wikipedia.dataset.storage import Address, quoted
from open_wikipedia.wikis.wikipedias import FORMOSAN, wikipedia

PACKAGE = Path(__file__).parent.parent
TEMPLATE_FOLDERS = [PACKAGE / "dataset_card", PACKAGE.parent.parent / "dataset_card"]  # in the wheel; in a checkout
OWN_TEXT = re.compile(
    r"^<!-- The maintainer's text -->\n(.*)\n<!-- End of the maintainer's text -->$", re.DOTALL | re.MULTILINE
)
MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>|&~$]")


class _Column(NamedTuple):
    name: str
    type: str
    meaning: str
    only_in: list[str]  # the languages that have it, unless all do


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATE_FOLDERS),
        undefined=jinja2.StrictUndefined,
        autoescape=jinja2.select_autoescape(["svg.j2"]),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "number": "{:,}".format,
        "compact": _compact,
        "percent": "{:.1%}".format,
        "counted": counted,
        "quoted": quoted,
        "json": partial(json.dumps, ensure_ascii=False, indent=2),
        "one_line": _one_line,
        "literal": lambda text: MARKDOWN_SIGN.sub(r"\\\g<0>", _one_line(text)),
        "wiki_name": lambda manifest: wikipedia(manifest.lang).name,
        "wiki_url": lambda manifest: quote(manifest.site or wikipedia(manifest.lang).url, safe=":/"),
    }
    return environment


def warm_up() -> None:
    """Compile the templates and import YAML now, while the caller has only to wait."""
    for name in _templates().list_templates(["j2"]):
        _templates().get_template(name)
    front_matter({})


def own_text(card: bytes) -> str | None:
    """What the maintainer added to a card. It is empty, and not None, if they took their text away."""
    match = OWN_TEXT.search(saved_text(card))
    return match[1] if match else None


def card_files(manifests: Iterable[Manifest], address: Address, text: str | None) -> dict[str, bytes]:
    """The plot and the card. `text` is the maintainer's own."""
    ordered = sorted(manifests, key=lambda manifest: manifest.lang)
    header, default = metadata(ordered, on_hub=bool(address.repo_id)), default_language(ordered)
    template = _templates().get_template(f"{CARD}.j2")
    body = template.render(
        title=header["pretty_name"],
        project=" and ".join(projects(ordered)),
        address=address,
        own_text=text and text.strip(),
        edition=default.edition,
        manifests=ordered,
        default=default,
        example=next((manifest.example for manifest in (default, *ordered) if manifest.example), None),
        columns=_columns(ordered),
        formosan=FORMOSAN,
        plot=PLOT,
    )
    return {PLOT: sealed(_plot(ordered)), CARD: sealed(front_matter(header) + body)}


def _compact(count: int) -> str:
    """Narrow enough to stand above a bar."""
    return f"{count / 1e6:.1f}M" if count >= 10**6 else f"{count // 1000}k" if count >= 10**4 else f"{count:,}"


def _one_line(text: object) -> str:
    return " ".join(str(text).split())


def _columns(manifests: Sequence[Manifest]) -> list[_Column]:
    columns = []
    for name, kind in {name: kind for manifest in manifests for name, kind in manifest.columns.items()}.items():
        holders = [manifest.lang for manifest in manifests if name in manifest.columns]
        meaning = schema.meaning(manifests[0].edition, name)
        columns.append(_Column(name, _type_name(kind), meaning, holders if len(holders) < len(manifests) else []))
    return columns


def _type_name(kind: schema.Type) -> str:
    if isinstance(kind, dict):
        return "record"
    return kind if isinstance(kind, str) else f"list of {_type_name(kind[0])}s"


def _plot(manifests: Sequence[Manifest]) -> str:
    counts = [
        sum(bucket) for bucket in zip_longest(*(manifest.length_histogram for manifest in manifests), fillvalue=0)
    ]
    first = next((index for index, count in enumerate(counts) if count), 0)
    bars = [(_short_size((1 << index) >> 1), count) for index, count in enumerate(counts)][first:]
    template = _templates().get_template(f"{PLOT}.j2")
    return template.render(bars=bars, tallest=max(counts, default=0) or 1, unit=manifests[0].unit)


def _short_size(size: int) -> str:
    return f"{size >> 20} MiB" if size >> 20 else f"{size >> 10} KiB" if size >> 10 else f"{size} B"
