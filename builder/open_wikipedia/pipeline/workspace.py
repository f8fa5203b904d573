"""Where tasks leave their results. A result that is there is whole, so a rerun does only what is missing."""

import io
import marshal
import pickle
import tempfile
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, is_dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

import zstandard

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import checksum, replacing

# Zstandard's levels: one halves text at a tenth of a build's time, and the other only adds a checksum.
HALVED, AS_IS = -1, -5000
LARGE_SOURCE = 1 << 30  # bytes; below this, disk space is not worth the time
SOURCE_A_FOLDER, MOST_FOLDERS = 1 << 25, 1000  # English has some 100,000 batches
WITHOUT_REFERENCES = 2  # this version of marshal gives equal values equal bytes, so a task can run twice
DAMAGE = zstandard.ZstdError, pickle.UnpicklingError, EOFError, FileNotFoundError

Value = TypeVar("Value")


class DamagedWork(OpenWikipediaError):
    pass


class Place(NamedTuple):
    """Where a value lies among others."""

    name: str
    offset: int
    size: int


class _Records(pickle.Unpickler):
    """A workspace may come with a folder from elsewhere, so it may name this package's records and nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("collections", "Counter"):
            return Counter
        found = super().find_class(module, name) if module.startswith("open_wikipedia.") else None
        if isinstance(found, type) and found.__module__ == module and (is_dataclass(found) or issubclass(found, tuple)):
            return found
        raise pickle.UnpicklingError(f"{module}.{name} is no record")


@dataclass(frozen=True)
class Workspace:
    path: Path
    source_size: int = 0

    def for_source(self, size: int) -> "Workspace":
        return Workspace(self.path, size)

    def file(self, name: str) -> Path:
        folders = min(self.source_size // SOURCE_A_FOLDER + 1, MOST_FOLDERS)
        return self.path / str(crc32(name.encode()) % folders) / name

    def has(self, name: str) -> bool:
        return self.file(name).exists()

    @contextmanager
    def making(self, name: str) -> Iterator[Path]:
        """A path to write to, which becomes the file `name` if the block ends well."""
        self.file(name).parent.mkdir(exist_ok=True)  # but a workspace that was discarded stays so
        with replacing(self.file(name)) as temporary:
            yield temporary

    def write(self, name: str, value: Any) -> None:
        with self.making(name) as temporary:
            temporary.write_bytes(self._compressor().compress(pickle.dumps(value, 5)))

    def read(self, name: str) -> Any:
        try:
            return _Records(io.BytesIO(_decompress(self.file(name).read_bytes()))).load()
        except DAMAGE as error:
            raise self._damaged() from error

    def once(self, name: str, make: Callable[[], Value]) -> Value:
        """The value that is stored under `name`. It is made if it is missing or damaged."""
        with suppress(DamagedWork):
            stored: Value = self.read(name)
            return stored
        self.write(name, value := make())
        return value

    def file_once(self, name: str, write: Callable[[Path], None]) -> str:
        """Like `once`, for a file in a format of its own. Returns its SHA-256."""
        with suppress(DamagedWork, FileNotFoundError):
            if self.read(f"{name}.sha256") == (digest := checksum(self.file(name))):
                return digest
        with self.making(name) as temporary:
            write(temporary)
            self.write(f"{name}.sha256", digest := checksum(temporary))
        return digest

    @contextmanager
    def appending(self, name: str) -> Iterator[Callable[[Any], Place]]:
        """One file for many values of built-in types, each of which can be read alone."""
        compressor = self._compressor()
        with self.making(name) as temporary, temporary.open("wb") as file:
            yield lambda value: Place(
                name, file.tell(), file.write(compressor.compress(marshal.dumps(value, WITHOUT_REFERENCES)))
            )

    def read_at(self, place: Place) -> Any:
        return self.read_all([place])[0]

    def read_all(self, places: Sequence[Place]) -> list[Any]:
        """Values that lie side by side in one file."""
        (name, start, _), (_, last, last_size) = places[0], places[-1]
        try:
            with open(_path(self, name), "rb", buffering=0) as file:
                file.seek(start)
                data = memoryview(file.read(last + last_size - start))
            return [marshal.loads(_decompress(data[at - start : at - start + size])) for _, at, size in places]
        except DAMAGE as error:
            raise self._damaged() from error

    def _compressor(self) -> zstandard.ZstdCompressor:
        return zstandard.ZstdCompressor(HALVED if self.source_size > LARGE_SOURCE else AS_IS, write_checksum=True)

    def _damaged(self) -> DamagedWork:
        return DamagedWork(f"The unfinished work in {self.path} is damaged. Delete it and try again.")


@lru_cache(4096)
def _path(workspace: Workspace, name: str) -> str:
    """Making it takes longer than reading a template."""
    return str(workspace.file(name))


def _decompress(data: bytes | memoryview) -> bytes:
    return _decompressor(threading.get_ident()).decompress(data)


@lru_cache(64)
def _decompressor(_thread: int) -> zstandard.ZstdDecompressor:
    return zstandard.ZstdDecompressor()


@contextmanager
def temporary_workspace() -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory(prefix="open-wikipedia-", ignore_cleanup_errors=True) as folder:
        yield Workspace(Path(folder))
