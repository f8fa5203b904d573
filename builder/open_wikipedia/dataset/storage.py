"""Where a dataset folder lies: on this machine, or at an fsspec URL. Nothing else tells the two apart."""

import hashlib
import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, cast

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import as_text, flush_to_disk, is_url
from open_wikipedia.options import cache_folder

URL_SECRETS = re.compile(r"(?<=://)[^/]*@|\?.*")


@dataclass(frozen=True)
class Address:
    """How a reader's program finds a dataset."""

    root: str  # a path, or a URL of the fsspec `protocol`
    protocol: str | None = None
    repo_id: str | None = None

    @classmethod
    def on_hub(cls, repo_id: str) -> "Address":
        return cls(f"hf://datasets/{repo_id}", "hf", repo_id)

    def load_arguments(self, code: str) -> str:
        """Those of `load_dataset`, which finds a card only on disk and on the Hub."""
        if self.protocol and not self.repo_id:
            return f'"parquet", data_files={quoted(f"{self.root}/data/{code}/*.parquet")}, split="train"'
        return f'{quoted(self.repo_id or self.root)}, "{code}", split="train"'


def quoted(text: str | list[str]) -> str:
    """As Python's source has it."""
    return json.dumps(text, ensure_ascii=False)


@dataclass(frozen=True)
class Storage:
    """What any file system can do. `path` behaves as a `Path`."""

    path: Path
    address: Address  # as the user gave it, but without a password
    keeps_threads: ClassVar[bool] = True  # so that a forked worker could hang

    @property
    def location(self) -> str:
        return self.address.root

    @property
    def card_address(self) -> Address:
        return self.address

    @property
    def key(self) -> str:
        return hashlib.sha256(ascii(self.path).encode()).hexdigest()[:12]

    @property
    def private_folder(self) -> Path:
        """A place on this machine for locks and unfinished work."""
        return cache_folder().absolute() / "work" / self.key

    def write(self, target: Path, data: bytes) -> None:
        target.write_bytes(data)

    def copy(self, source: Path, target: Path) -> None:
        with source.open("rb") as original, target.open("wb") as copy:
            shutil.copyfileobj(original, copy, 1 << 22)

    def move(self, source: Path, target: Path) -> None:
        source.rename(target)

    def local_path(self) -> Path:
        raise OpenWikipediaError(f"{self.location} is not on this machine. Copy it here first.")


class Disk(Storage):
    keeps_threads = False

    @property
    def card_address(self) -> Address:
        """Its name alone, so that the card stays right wherever the folder is moved."""
        return Address(as_text(self.path.name))

    @property
    def private_folder(self) -> Path:
        return self.path

    def write(self, target: Path, data: bytes) -> None:
        super().write(target, data)
        flush_to_disk(target)

    def copy(self, source: Path, target: Path) -> None:
        try:
            target.hardlink_to(source)
        except (OSError, NotImplementedError):
            super().copy(source, target)
        flush_to_disk(target)

    def move(self, source: Path, target: Path) -> None:
        source.replace(target)

    def local_path(self) -> Path:
        return self.path


def open_storage(location: str | Path) -> Storage:
    if not is_url(location):
        return Disk(Path(location).resolve(), Address(str(location)))
    from upath import UPath

    shown = URL_SECRETS.sub("", str(location)).rstrip("/")
    try:
        path = UPath(location)
        if path.protocol in ("file", "local"):
            return Disk(Path(path.path).resolve(), Address(path.path))
        _reach(path.fs, path.path)
    except Exception as error:  # each file system has errors of its own, such as botocore's for missing credentials
        raise OpenWikipediaError(f"Cannot open {shown}: {str(error).rstrip('.')}.") from error
    return Storage(cast(Path, path), Address(shown, path.protocol))


def _reach(file_system: Any, path: str) -> None:
    """Fail now if the store is out of reach. Making a folder in a mistyped bucket would create the bucket."""
    if file_system.exists(path) or not hasattr(file_system, "split_path"):  # which the stores with buckets have
        return
    bucket = file_system.split_path(path)[0]
    try:
        file_system.ls(bucket)
    except FileNotFoundError:
        raise ValueError(f"there is no bucket {bucket!r}") from None
