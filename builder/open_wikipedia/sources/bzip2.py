"""Decode a bzip2 file from any byte on, so that workers can share one stream.

Blocks are independent, but start at any bit. Each is found by its magic number, wrapped as a stream of its
own and handed to indexed_bzip2, which checks its CRC.
"""

import io
import re
from collections.abc import Iterable, Iterator
from functools import partial

import indexed_bzip2

BLOCK_MAGIC, END_MAGIC = 0x314159265359, 0x177245385090
MAGIC_BITS, CRC_BITS = 48, 32
LOOKAHEAD = 16  # bytes that hold a block's magic number and the fields that confirm it
LARGEST_BLOCK = 4 * 1024 * 1024
EMPTY_STREAMS = rb"(?:BZh[1-9]\x17\x72\x45\x38\x50\x90\x00{4})*"
BETWEEN_STREAMS = re.compile(EMPTY_STREAMS + rb"BZh[1-9]")
AFTER_LAST_STREAM = re.compile(EMPTY_STREAMS + rb"\x00*")


class Bzip2Error(Exception):
    pass


def _bits(data: bytes, start: int, count: int) -> int:
    end = start + count
    return int.from_bytes(data[start // 8 : (end + 7) // 8]) >> (-end % 8) & ((1 << count) - 1)


def _find(magic: int, data: bytes, first: int, last: int) -> list[int]:
    """The bit offsets of the magic numbers that start in the bytes from `first` up to `last`."""
    found = []
    for shift in range(8):
        whole_bytes = (magic << (8 - shift)).to_bytes(7)[1:6]
        at = last + 1
        while (at := data.rfind(whole_bytes, first + 1, at + 4)) > 0:  # twice as fast as `find` on random bytes
            if _bits(data, (at - 1) * 8 + shift, MAGIC_BITS) == magic:
                found.append((at - 1) * 8 + shift)
    return sorted(found)


def _is_block(data: bytes, start: int) -> bool:
    """Compressed data holds the magic number by chance once in 35 TB. The next fields rule out most such cases."""
    return _bits(data, start + MAGIC_BITS + CRC_BITS + 1, 24) <= 900_000


def _stream_end(data: bytes, start: int, end: int, follows: re.Pattern[bytes]) -> int | None:
    """Where the block at `start` ends, if it is the last of its stream, and only `follows` is left up to `end`."""
    for marker in _find(END_MAGIC, data, start // 8, end // 8)[:1]:
        after = (marker + MAGIC_BITS + CRC_BITS + 7) // 8
        if after <= end // 8 and follows.fullmatch(data, after, end // 8):
            return marker
    return None


def _decode_block(data: bytes, start: int, end: int) -> bytes:
    size = end - start + MAGIC_BITS + CRC_BITS
    trailer = END_MAGIC << CRC_BITS | _bits(data, start + MAGIC_BITS, CRC_BITS)
    stream = (_bits(data, start, end - start) << (MAGIC_BITS + CRC_BITS) | trailer) << (-size % 8)
    try:
        with indexed_bzip2.open(io.BytesIO(b"BZh9" + stream.to_bytes((size + 7) // 8))) as file:
            return b"".join(iter(partial(file.read, 1 << 20), b""))
    except (RuntimeError, ValueError, IndexError, EOFError) as error:
        raise Bzip2Error("a bzip2 block is corrupt") from error


def decode(chunks: Iterable[bytes], offset: int = 0) -> Iterator[tuple[int, bytes]]:
    """Each block's offset and content. `chunks` is the file from byte `offset` to its end."""
    data, searched, start = b"", 0, None
    for chunk in chunks:
        data += chunk
        limit = max(len(data) - LOOKAHEAD, searched)
        for following in _find(BLOCK_MAGIC, data, searched, limit):
            if not _is_block(data, following):
                continue
            if start is not None:
                end: int | None = following
                if following % 8 == 0 and BETWEEN_STREAMS.fullmatch(data, following // 8 - 4, following // 8):
                    end = _stream_end(data, start, following, BETWEEN_STREAMS)
                if end is None:
                    raise Bzip2Error("a bzip2 stream is corrupt")
                yield offset + start // 8, _decode_block(data, start, end)
            start = following
        done = limit if start is None else start // 8
        data, offset, searched = data[done:], offset + done, limit - done
        start = None if start is None else start % 8
        if len(data) > LARGEST_BLOCK:
            raise Bzip2Error("it is corrupt: a long stretch holds no bzip2 block")
    if start is not None:
        end = _stream_end(data, start, len(data) * 8, AFTER_LAST_STREAM)
        if end is None:
            raise Bzip2Error("it is cut short or corrupt: its last bzip2 stream has no proper end")
        yield offset + start // 8, _decode_block(data, start, end)
