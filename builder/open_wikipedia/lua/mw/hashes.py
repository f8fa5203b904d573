"""What mw.hash asks, by PHP's names for the algorithms."""

import hashlib
import zlib
from collections.abc import Callable
from functools import partial
from urllib.parse import unquote_to_bytes

import xxhash

from open_wikipedia.lua.mw.asked import Asked

FNV = {32: (0x811C9DC5, 0x01000193), 64: (0xCBF29CE484222325, 0x100000001B3)}  # bits: the offset and the prime
MIRRORED_BYTES = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
IN_HASHLIB = "md5 sha1 sha224 sha256 sha384 sha512 sha3-224 sha3-256 sha3-384 sha3-512".split()
BYTES_A_STEP = 10


def _digest(name: str, data: bytes) -> str:
    return hashlib.new(name.replace("-", "_"), data, usedforsecurity=False).hexdigest()


def _fnv(bits: int, mixes_first: bool, data: bytes) -> str:
    value, prime = FNV[bits]
    for byte in data:
        value = ((value ^ byte) * prime if mixes_first else value * prime ^ byte) % (1 << bits)
    return value.to_bytes(bits // 8).hex()


def _bzip2_checksum(data: bytes) -> str:
    """The usual CRC-32 with the bits of each byte in the other order."""
    return zlib.crc32(data.translate(MIRRORED_BYTES)).to_bytes(4).translate(MIRRORED_BYTES).hex()


ALGORITHMS: dict[str, Callable[[bytes], str]] = {
    **{name: partial(_digest, name) for name in IN_HASHLIB},
    **{f"fnv1{variant}{bits}": partial(_fnv, bits, variant == "a") for bits in FNV for variant in ("", "a")},
    "adler32": lambda data: f"{zlib.adler32(data):08x}",
    "crc32": _bzip2_checksum,
    "crc32b": lambda data: f"{zlib.crc32(data):08x}",
    "xxh32": xxhash.xxh32_hexdigest,
    "xxh64": xxhash.xxh64_hexdigest,
    "xxh3": xxhash.xxh3_64_hexdigest,
    "xxh128": xxhash.xxh3_128_hexdigest,
}


class Hashes(Asked):
    def ask_hash(self, algorithm: str, escaped: str) -> str | None:
        self.context.spend(len(escaped) // BYTES_A_STEP)
        return ALGORITHMS[algorithm](unquote_to_bytes(escaped)) if algorithm in ALGORITHMS else None

    def ask_hash_algorithms(self) -> list[str]:
        return list(ALGORITHMS)
