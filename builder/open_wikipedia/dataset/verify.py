"""Check that a folder's shards, manifests and card agree."""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

from open_wikipedia.dataset import schema
from open_wikipedia.dataset.card_metadata import shard_pattern
from open_wikipedia.dataset.compatible import misfit_among
from open_wikipedia.dataset.manifest import REVIEW, Manifest, read_manifests
from open_wikipedia.dataset.seal import CARD, saved_text, split_card
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import checksum
from open_wikipedia.progress import log


def dataset(folder: Path, only: Collection[str] = ()) -> dict[str, Manifest]:
    """The manifests of a folder that must hold a dataset, or those of the languages in `only`."""
    if not folder.is_dir():
        raise OpenWikipediaError(f"{folder} is not a folder.")
    manifests = read_manifests(folder, only)
    if missing := [code for code in only if code not in manifests]:
        raise OpenWikipediaError(f"{folder} does not hold {missing[0]!r}.")
    if not manifests:
        raise OpenWikipediaError(f"{folder} holds no dataset: it has no meta/LANG/manifest.json.")
    return manifests


def verify(folder: Path, only: Collection[str] = ()) -> dict[str, Manifest]:
    """As `dataset`, but raises an error that lists every problem."""
    manifests, problems = dataset(folder, only), []
    for manifest in manifests.values():
        problems += list(file_problems(folder, manifest)) or _row_problems(folder, manifest)
    if not only:
        strays = (file for file in sorted(folder.glob("data/*/*.parquet")) if file.parent.name not in manifests)
        problems += [f"{file} is in no manifest." for file in strays]
    if len({manifest.edition for manifest in manifests.values()}) > 1:
        problems.append("The languages are not all of one edition.")
    if problems := problems + card_problems(folder, manifests, only):
        advice = "Build the languages named here again, or take them out with `open-wikipedia remove`."
        raise OpenWikipediaError("\n  ".join([f"{folder} is damaged or changed. {advice}", *problems]))
    if problem := misfit_among(manifests):  # each language still loads
        log.warning("%s %s.", folder, problem)
    return manifests


def file_problems(folder: Path, manifest: Manifest) -> Iterator[str]:
    """What shows without reading Parquet."""
    files = manifest.files
    for path, file in files.items():
        if not (folder / path).is_file():
            yield f"{path} is missing."
        elif checksum(folder / path) != file.sha256:
            edited = file.name == REVIEW
            yield f"{path} {'was edited. Build again to apply that' if edited else 'does not have its checksum'}."
    for shard in sorted(folder.glob(f"data/{manifest.lang}/*.parquet")):
        if f"data/{manifest.lang}/{shard.name}" not in files:
            yield f"{shard} is in no manifest."
    if manifest.pages_read != manifest.pages + sum(manifest.left_out.values()):
        yield f"{manifest.lang}: pages read are not pages kept plus pages left out."
    if manifest.rows != sum(shard.rows for shard in manifest.shards):
        yield f"{manifest.lang}: the manifest's row count is not that of its shards."


def _row_problems(folder: Path, manifest: Manifest) -> list[str]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    expected = pa.schema([(name, schema.arrow_type(kind)) for name, kind in manifest.columns.items()])
    last_id, pages, text_bytes = -1, 0, 0
    for shard in manifest.shards:
        path = manifest.path_of(shard)
        try:
            with (folder / path).open("rb") as file:
                parquet = pq.ParquetFile(file)
                if not parquet.schema_arrow.equals(expected) or parquet.metadata.num_rows != shard.rows:
                    return [f"{path} does not have the columns and the number of rows that the manifest gives."]
                table = parquet.read([manifest.page_column, "length"], use_threads=False)
        except pa.ArrowException as error:
            return [f"{path} is no Parquet file: {error}"]
        ids = [last_id, *table[manifest.page_column].to_pylist()]
        if ids != sorted(ids):
            return [f"{path} is not in page-id order."]
        pages += sum(before != after for before, after in pairwise(ids))
        last_id, text_bytes = ids[-1], text_bytes + sum(table["length"].to_pylist())
    figures = {"number of pages": (manifest.pages, pages), "size of text": (manifest.text_bytes, text_bytes)}
    wrong = [name for name, (stated, found) in figures.items() if stated != found]
    return [f"{manifest.lang}: the manifest's {name} is not that of its shards." for name in wrong]


def card_configs(folder: Path) -> dict[str, tuple[Any, int | None]]:
    """The files that the card gives for each language, and its number of rows if the card has one."""
    try:
        metadata, _ = split_card(saved_text((folder / CARD).read_bytes()))
        infos = metadata.get("dataset_info", [])
        infos = [infos] if isinstance(infos, dict) else infos
        rows = {info["config_name"]: info["splits"][0]["num_examples"] for info in infos}
        files = {config["config_name"]: config["data_files"][0]["path"] for config in metadata["configs"]}
    except (FileNotFoundError, TypeError, LookupError):
        return {}
    return {str(code): (path, rows.get(code)) for code, path in files.items()}


def card_problems(folder: Path, manifests: Mapping[str, Manifest], only: Collection[str]) -> list[str]:
    if not (folder / CARD).is_file():
        return [f"{CARD} is missing."]
    configs = card_configs(folder)
    if not configs and any(manifest.rows for manifest in manifests.values()):
        return [f"{CARD} lacks the configs in its front matter."]
    codes = only or sorted({*configs, *manifests})
    wrong = [code for code in codes if not _agrees(configs.get(code), manifests.get(code))]
    return [f"{CARD} does not agree with the manifest of {code}." for code in wrong]


def _agrees(config: tuple[Any, int | None] | None, manifest: Manifest | None) -> bool:
    if config is None or manifest is None:
        return manifest is not None and not manifest.rows
    files, rows = config
    shards = [manifest.path_of(shard) for shard in manifest.shards]
    return files in (shards, shard_pattern(manifest.lang)) and rows in (None, manifest.rows)
