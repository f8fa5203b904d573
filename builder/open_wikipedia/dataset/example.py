"""The row that the card shows. It is kept in the manifest, since the Hub's card is made without the shards."""

from pathlib import Path
from typing import Any

CANDIDATES = 20  # the first rows; a wiki's oldest page is often its main page or a stub
MOST_CHARACTERS, MOST_ITEMS = 300, 2


def example_row(shard: Path) -> dict[str, Any]:
    """The longest of the shard's first rows, with its long values cut short."""
    import pyarrow.parquet as pq

    with shard.open("rb") as file:
        rows = next(pq.ParquetFile(file).iter_batches(CANDIDATES, use_threads=False)).to_pylist()
    return {name: _shortened(value) for name, value in max(rows, key=lambda row: row["length"]).items()}


def _shortened(value: Any) -> Any:
    if isinstance(value, str) and len(value) > MOST_CHARACTERS:
        return value[:MOST_CHARACTERS] + "…"
    if isinstance(value, list):
        return [_shortened(item) for item in value[:MOST_ITEMS]] + ["…"] * (len(value) > MOST_ITEMS)
    if isinstance(value, dict):
        return {name: _shortened(item) for name, item in value.items()}
    return value
