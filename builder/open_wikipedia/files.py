"""Checksums, and files that appear whole or not at all."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from open_wikipedia.progress import log

TEMPORARY_SUFFIX = ".open-wikipedia-tmp"


def checksum(path: Path, algorithm: str = "sha256") -> str:
    with path.open("rb") as file:
        digest = hashlib.new(algorithm)
        while chunk := file.read(1 << 20):
            digest.update(chunk)
    return digest.hexdigest()


def as_text(name: str) -> str:
    """A file's name or an argument, with the bytes that the locale could not decode read as UTF-8."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def is_url(location: str | Path) -> bool:
    return "://" in str(location)


def temporary_beside(path: Path) -> Path:
    return path.with_name(f".{uuid4().hex}{TEMPORARY_SUFFIX}")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that takes the place of `path` if the block ends well."""
    temporary = temporary_beside(path)
    try:
        yield temporary
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def flush_to_disk(path: Path) -> None:
    """Make a local file last through a power cut."""
    if isinstance(path, os.PathLike):
        with open(path, "rb+") as file:
            os.fsync(file.fileno())


@contextmanager
def locked(path: Path, holder: str) -> Iterator[None]:
    """Wait until no other process holds the lock at `path`. `holder` says who else could."""
    from filelock import FileLock, Timeout

    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(timeout=0.5)
    except Timeout:
        log.warning("Waiting for %s.", holder)
        lock.acquire()
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()  # filelock notices, and locks the next file of that name
        lock.release()
