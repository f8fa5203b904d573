"""What the card's front matter tells the Hub and `datasets`.

It gives no sizes: `load_dataset` would check them, and so refuse `filters=`.
"""

from collections.abc import Sequence
from typing import Any

from open_wikipedia.dataset.manifest import Manifest
from open_wikipedia.wikis.wikipedias import wikipedia

SIZES = "1K 10K 100K 1M 10M 100M 1B 10B".split()
TASKS = """text-generation fill-mask feature-extraction text-retrieval text-classification question-answering
    summarization translation""".split()
SHOWN_FIRST = ("simple", "en", "la")  # most visitors read these, and Simple English is quick to download
# The Hub takes ISO 639 codes alone. These wikis' tags start with the code of a family, or of another language.
ISO_CODES = {"map-bms": "jv", "roa-tara": "nap", "nrm": "nrf", "eml": "egl"}


def projects(manifests: Sequence[Manifest]) -> list[str]:
    return sorted({manifest.project for manifest in manifests})


def default_language(manifests: Sequence[Manifest]) -> Manifest:
    filled = {manifest.lang: manifest for manifest in manifests if manifest.rows}
    largest = max(manifests, key=lambda manifest: manifest.rows)
    return next((filled[code] for code in SHOWN_FIRST if code in filled), largest)


def shard_pattern(code: str) -> str:
    return f"data/{code}/train-*.parquet"


def metadata(manifests: Sequence[Manifest], *, on_hub: bool) -> dict[str, Any]:
    """`datasets` cannot open a config without rows, so such a language has none."""
    tags = {wikipedia(manifest.lang).language for manifest in manifests}
    sample = ", sample" if all(manifest.is_sample for manifest in manifests) else ""
    default = default_language(manifests)
    return {
        "pretty_name": f"Open {' and '.join(projects(manifests))} ({default.edition}{sample})",
        "license": "cc-by-sa-4.0" if all(manifest.has_known_licence for manifest in manifests) else "unknown",
        "language": sorted({ISO_CODES.get(tag) or tag.partition("-")[0] for tag in tags}),
        "multilinguality": ["multilingual" if len(tags) > 1 else "monolingual"],
        "size_categories": [_size_category(sum(manifest.rows for manifest in manifests))],
        "task_categories": TASKS,
        "tags": [project.lower() for project in projects(manifests)],
        "configs": [_config(m, on_hub) | ({"default": True} if m is default else {}) for m in manifests if m.rows],
    }


def _config(manifest: Manifest, on_hub: bool) -> dict[str, Any]:
    """A folder holds old and new shards for a moment, so its card names each. The Hub changes in one step."""
    path = shard_pattern(manifest.lang) if on_hub else [manifest.path_of(shard) for shard in manifest.shards]
    return {"config_name": manifest.lang, "data_files": [{"split": "train", "path": path}]}


def _size_category(rows: int) -> str:
    step = len(str(rows)) - 4
    return "n<1K" if step < 0 else f"{SIZES[step]}<n<{SIZES[step + 1]}"
