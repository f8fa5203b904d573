"""The dataset card and its plot. Every figure in them comes from the manifests."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any

import jinja2
import yaml

from open_wikipedia.dataset.manifest import Manifest
from open_wikipedia.dataset.schema import Type, columns
from open_wikipedia.dataset.seal import CARD, PLOT, saved_text, sealed
from open_wikipedia.wikis.wikipedias import FORMOSAN, wikipedia

PACKAGE = Path(__file__).parent.parent
TEMPLATE_FOLDERS = [PACKAGE / "dataset_card", PACKAGE.parent.parent / "dataset_card"]  # in the wheel; in a checkout
SIZES = "1K 10K 100K 1M 10M 100M 1B".split()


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
    environment.filters |= {"number": "{:,}".format, "type_name": _type_name}
    return environment


def warm_up() -> None:
    """Compile the templates now, while the caller has only to wait."""
    for name in (CARD, PLOT):
        _templates().get_template(f"{name}.j2")


def card_files(manifests: Iterable[Manifest], name: str) -> dict[str, bytes]:
    """The plot and the card of the dataset that `load_dataset(name)` opens."""
    ordered = sorted(manifests, key=lambda manifest: manifest.lang)
    edition = ordered[0].edition
    header = metadata(ordered)
    card = (
        _templates()
        .get_template("README.md.j2")
        .render(
            front_matter=yaml.safe_dump(header, allow_unicode=True, sort_keys=False),
            title=header["pretty_name"],
            name=name,
            on_hub=_is_repo_id(name),
            edition=edition,
            languages=[(wikipedia(manifest.lang), manifest) for manifest in ordered],
            example=max(ordered, key=lambda manifest: (manifest.rows > 0, manifest.lang == "la")).lang,
            columns=columns(edition, extra=any(manifest.options["extra_columns"] for manifest in ordered)),
            manifests=ordered,
            formosan=FORMOSAN,
            plot=PLOT,
        )
    )
    texts = {PLOT: _plot(ordered), CARD: card}
    return {file: sealed(text) for file, text in texts.items()}


def _is_repo_id(name: str) -> bool:
    return "/" in name


def metadata(manifests: list[Manifest]) -> dict[str, Any]:
    """The card's front matter. `datasets` cannot open a config without rows, so such a language has none."""
    filled = [manifest for manifest in manifests if manifest.rows]
    tags = sorted({wikipedia(manifest.lang).language for manifest in manifests})
    edition = manifests[0].edition
    return {
        "pretty_name": f"Open Wikipedia ({edition}{', sample' if all(m.is_sample for m in manifests) else ''})",
        "license": "cc-by-sa-4.0",
        "language": sorted({_iso_code(tag) for tag in tags}),
        "multilinguality": ["multilingual" if len(tags) > 1 else "monolingual"],
        "size_categories": [_size_category(sum(manifest.rows for manifest in manifests))],
        "task_categories": ["text-generation", "fill-mask", "text-retrieval"],
        "tags": ["wikipedia"],
        "configs": [
            {
                "config_name": m.lang,
                "data_files": [{"split": "train", "path": [m.path_of(shard) for shard in m.shards]}],
            }
            for m in filled
        ],
        "dataset_info": [
            {
                "config_name": m.lang,
                "features": [
                    {"name": column.name, **_feature(column.type)}
                    for column in columns(edition, extra=m.options["extra_columns"])
                ],
                "splits": [{"name": "train", "num_bytes": m.text_bytes, "num_examples": m.rows}],
                "download_size": sum(shard.bytes for shard in m.shards),
                "dataset_size": m.text_bytes,
            }
            for m in filled
        ],
    }


def read_metadata(data: bytes) -> Any:
    """The front matter of a card; None if it has none that can be read."""
    front_matter = re.match(r"---\n(.*?\n)---\n", saved_text(data), re.DOTALL)
    try:
        return yaml.safe_load(front_matter[1]) if front_matter else None
    except yaml.YAMLError:
        return None


def _iso_code(tag: str) -> str:
    """The Hub takes ISO 639 codes alone. These wikis' tags start with the code of a family, or of another language."""
    return {"map-bms": "jv", "roa-tara": "nap", "nrm": "nrf", "eml": "egl"}.get(tag) or tag.partition("-")[0]


def _size_category(rows: int) -> str:
    step = len(str(rows)) - 4
    return "n<1K" if step < 0 else f"{SIZES[step]}<n<{SIZES[step + 1]}"


def _feature(kind: Type) -> dict[str, Any]:
    if isinstance(kind, str):
        return {"dtype": kind}
    item = kind[0] if isinstance(kind, list) else kind
    if isinstance(item, dict):
        return {"list": [{"name": name, **_feature(field)} for name, field in item.items()]}
    return {"list": item}


def _type_name(kind: Type) -> str:
    return kind if isinstance(kind, str) else f"list of {_type_name(kind[0])}" if isinstance(kind, list) else "records"


def _plot(manifests: list[Manifest]) -> str:
    counts = [
        sum(bucket) for bucket in zip_longest(*(manifest.length_histogram for manifest in manifests), fillvalue=0)
    ]
    first = next((index for index, count in enumerate(counts) if count), 0)
    bars = [(_short_size((1 << index) >> 1), count) for index, count in enumerate(counts)][first:]
    return _templates().get_template("lengths.svg.j2").render(bars=bars, tallest=max(counts, default=0) or 1)


def _short_size(size: int) -> str:
    return f"{size >> 20} MiB" if size >> 20 else f"{size >> 10} KiB" if size >> 10 else f"{size} B"
