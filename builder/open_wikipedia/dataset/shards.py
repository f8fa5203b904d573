"""Rows into Parquet. Where shards and row groups end depends on the rows alone."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate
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


def group_sizes(lengths: Sequence[int]) -> list[int]:
    """The number of rows in each row group of a shard."""
    return list(_cut(lengths, GROUP_ROWS, GROUP_BYTES))


def _cut(lengths: Iterable[int], most_rows: int, most_bytes: int) -> Iterator[int]:
    rows = size = 0
    for length in lengths:
        rows, size = rows + 1, size + length
        if rows == most_rows or size >= most_bytes:
            yield rows
            rows = size = 0
    if rows:
        yield rows


def pack(rows: Sequence[Row], edition: str, code: str, *, extra: Collection[str]) -> bytes:
    """The rows as an Arrow record batch, without its schema. No rows give no bytes."""
    if not rows:
        return b""
    import pyarrow as pa

    # `pa.array` would import pandas, which takes longer than writing a small wiki.
    def numbers(kind: pa.DataType, values: Sequence[int]) -> pa.Array:
        data = array("q" if kind == pa.int64() else "i", values)
        return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(data)])

    def strings(values: Sequence[bytes]) -> pa.Array:
        offsets = array("i", accumulate(map(len, values), initial=0))
        return pa.StringArray.from_buffers(len(values), pa.py_buffer(offsets), pa.py_buffer(b"".join(values)))

    schema = arrow_schema(edition, extra=extra)
    ids, titles, contents, urls, timestamps, extras = zip(*rows, strict=True)
    arrays = [
        numbers(pa.int64(), ids),
        strings([title.encode() for title in titles]),
        strings(contents),
        strings([url.encode() for url in urls]),
        strings([code.encode()] * len(ids)),
        numbers(pa.int32(), [len(content) for content in contents]),
        strings([timestamp.encode() for timestamp in timestamps]),
    ]
    table = dict(zip(own_names(edition), arrays, strict=True))
    for name in extras[0]:
        table[name] = pa.array([row[name] for row in extras], schema.field(name).type)
    return bytes(pa.RecordBatch.from_arrays([table[name] for name in schema.names], schema=schema).serialize())


def write_shard(
    path: Path, packs: Iterable[bytes], skipped: int, groups: Iterable[int], edition: str, *, extra: Collection[str]
) -> None:
    """Row groups of the sizes in `groups`, from the rows in `packs` that follow the first `skipped`."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    schema, page_id = arrow_schema(edition, extra=extra), own_names(edition)[0]
    tables = (pa.Table.from_batches([pa.ipc.read_record_batch(data, schema)]) for data in packs if data)
    with (
        path.open("wb") as file,
        pq.ParquetWriter(
            file,
            schema,
            compression="zstd",
            compression_level=COMPRESSION_LEVEL,
            use_dictionary=["lang"],
            write_statistics=[page_id, "title", "lang", "length", "timestamp"],
            write_page_index=True,
            use_content_defined_chunking=True,
            sorting_columns=[pq.SortingColumn(schema.get_field_index(page_id))],
        ) as writer,
    ):
        waiting = next(tables).slice(skipped)
        for count in groups:
            while waiting.num_rows < count:
                waiting = pa.concat_tables([waiting, next(tables)])
            writer.write_table(waiting.slice(0, count).combine_chunks())  # or its pages would end where the packs do
            waiting = waiting.slice(count)
