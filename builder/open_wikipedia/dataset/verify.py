"""Check that a folder's shards, manifests and card agree."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from open_wikipedia.dataset import card
from open_wikipedia.dataset.folder import Folder
from open_wikipedia.dataset.manifest import Manifest
from open_wikipedia.dataset.schema import arrow_schema
from open_wikipedia.dataset.seal import CARD
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import checksum


def verify(folder: Path) -> dict[str, Manifest]:
    """The folder's manifests. Raises an error that lists every problem."""
    if not folder.is_dir():
        raise OpenWikipediaError(f"{folder} is not a folder.")
    manifests = Folder(folder).manifests()
    if not manifests:
        raise OpenWikipediaError(f"{folder} holds no dataset: it has no data/LANG/manifest.json.")
    problems = [problem for manifest in manifests.values() for problem in _language_problems(folder, manifest)]
    listed = {folder / path for manifest in manifests.values() for path in manifest.files}
    problems += [f"{file} is in no manifest." for file in sorted(folder.glob("data/*/*.parquet")) if file not in listed]
    if len({manifest.edition for manifest in manifests.values()}) > 1:
        problems.append("The languages are not all of one edition.")
    problems += _card_problems(folder / CARD, list(manifests.values()))
    if problems:
        raise OpenWikipediaError(
            "\n  ".join([f"{folder} is damaged. Build the languages named here again.", *problems])
        )
    return manifests


def _language_problems(folder: Path, manifest: Manifest) -> Iterator[str]:
    whole = True
    for path, file in manifest.files.items():
        if not (folder / path).is_file() or checksum(folder / path) != file.sha256:
            whole = False
            yield f"{path} {'does not have its checksum' if (folder / path).exists() else 'is missing'}."
    if manifest.pages_read != manifest.pages + sum(manifest.left_out.values()):
        yield f"{manifest.lang}: pages read are not rows written plus pages left out."
    if manifest.rows != sum(shard.rows for shard in manifest.shards):
        yield f"{manifest.lang}: the manifest's row count is not that of its shards."
    if whole:
        yield from _row_problems(folder, manifest)


def _row_problems(folder: Path, manifest: Manifest) -> Iterator[str]:
    schema = arrow_schema(manifest.edition, extra=manifest.options["extra_columns"])
    last_id, text_bytes = -1, 0
    for shard in manifest.shards:
        path = manifest.path_of(shard)
        try:
            with (folder / path).open("rb") as file:
                parquet = pq.ParquetFile(file)
                if not parquet.schema_arrow.equals(schema) or parquet.metadata.num_rows != shard.rows:
                    yield f"{path} does not have the columns and the number of rows that the manifest gives."
                    return
                table = parquet.read(["id", "length"], use_threads=False)
        except pa.ArrowException as error:
            yield f"{path} is no Parquet file: {error}"
            return
        ids = table["id"].to_pylist()
        if ids != sorted(set(ids)) or ids[0] <= last_id:
            yield f"{path} is not in page-id order."
        last_id, text_bytes = ids[-1], text_bytes + pc.sum(table["length"]).as_py()
    if text_bytes != manifest.text_bytes:
        yield f"{manifest.lang}: the manifest's size of text is not that of its shards."


def _card_problems(path: Path, manifests: list[Manifest]) -> list[str]:
    if not path.is_file():
        return [f"{CARD} is missing."]
    try:
        found = _configs(card.read_metadata(path.read_bytes()))
    except (TypeError, LookupError):
        return [f"{CARD} lacks the configs and their sizes in its front matter."]
    expected = _configs(card.metadata(manifests))
    differing = sorted(str(code) for code in found.keys() | expected.keys() if found.get(code) != expected.get(code))
    return [f"{CARD} does not agree with the manifest of {code}." for code in differing]


def _configs(metadata: Any) -> dict[str, object]:
    infos = metadata["dataset_info"]
    sizes = {info["config_name"]: info for info in ([infos] if isinstance(infos, dict) else infos)}
    return {
        config["config_name"]: (
            config["data_files"],
            sizes[config["config_name"]]["features"],
            sizes[config["config_name"]]["splits"][0]["num_examples"],
        )
        for config in metadata["configs"]
    }
