"""Rows into Parquet. Where shards and row groups end depends on the rows alone."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, islice, tee
from pathlib import Path

from open_wikipedia.dataset.schema import Row, arrow_schema, own_names

SHARD_ROWS, SHARD_BYTES = 500_000, 512 << 20
GROUP_ROWS, GROUP_BYTES = 2_000, 4 << 20  # a streaming reader waits for one group
COMPRESSION_LEVEL = 3
# One process writes a shard, and one of a DataLoader's workers streams it, so a middling wiki has several.
SMALL_SHARD_BYTES, FEW_SHARDS = 16 << 20, (1, 2, 4, 8)


def shard_sizes(lengths: Sequence[int]) -> Iterator[int]:
    """The number of rows in each shard."""
    total = sum(lengths)
    count = next((count for count in FEW_SHARDS if total <= count * SMALL_SHARD_BYTES), FEW_SHARDS[-1])
    return _cut(lengths, SHARD_ROWS, min(total // count + 1, SHARD_BYTES))


def _cut(lengths: Iterable[int], most_rows: int, most_bytes: int) -> Iterator[int]:
    rows = size = 0
    for length in lengths:
        rows, size = rows + 1, size + length
        if rows == most_rows or size >= most_bytes:
            yield rows
            rows = size = 0
    if rows:
        yield rows


def write_shard(path: Path, rows: Iterable[Row], edition: str, code: str, *, extra: Collection[str]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    # `pa.array` would import pandas, which takes longer than writing a small wiki.
    def numbers(kind: pa.DataType, values: Sequence[int]) -> pa.Array:
        data = array("q" if kind == pa.int64() else "i", values)
        return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(data)])

    def strings(values: Sequence[bytes]) -> pa.Array:
        offsets = array("i", accumulate(map(len, values), initial=0))
        return pa.StringArray.from_buffers(len(values), pa.py_buffer(offsets), pa.py_buffer(b"".join(values)))

    schema, names = arrow_schema(edition, extra=extra), own_names(edition)
    with (
        path.open("wb") as file,
        pq.ParquetWriter(
            file,
            schema,
            compression="zstd",
            compression_level=COMPRESSION_LEVEL,
            use_dictionary=["lang"],
            write_statistics=[names[0], "title", "lang", "length", "timestamp"],
            write_page_index=True,
            use_content_defined_chunking=True,
            memory_pool=pa.system_memory_pool(),  # the default one maps huge pages, for a few buffers
            sorting_columns=[pq.SortingColumn(schema.get_field_index(names[0]))],
        ) as writer,
    ):
        for group in _groups(rows):
            ids, titles, contents, urls, timestamps, extras = zip(*group, strict=True)
            arrays = [
                numbers(pa.int64(), ids),
                strings([title.encode() for title in titles]),
                strings(contents),
                strings([url.encode() for url in urls]),
                strings([code.encode()] * len(ids)),
                numbers(pa.int32(), [len(content) for content in contents]),
                strings([timestamp.encode() for timestamp in timestamps]),
            ]
            table = dict(zip(names, arrays, strict=True))
            for name in extras[0]:
                table[name] = pa.array([row[name] for row in extras], schema.field(name).type)
            writer.write_table(pa.Table.from_arrays([table[name] for name in schema.names], schema=schema))


def _groups(rows: Iterable[Row]) -> Iterator[list[Row]]:
    measured, kept = tee(rows)
    for count in _cut((len(row.content) for row in measured), GROUP_ROWS, GROUP_BYTES):
        yield list(islice(kept, count))
