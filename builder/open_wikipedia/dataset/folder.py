"""A dataset folder, changed so that it loads at every moment and no file of anyone else's is touched.

The card names each shard, and is replaced in one step after the new shards are in place. The old go last.
"""

import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import cast

from open_wikipedia.dataset.manifest import SHARD_NAME, Manifest, manifest_path
from open_wikipedia.dataset.seal import CARD, PLOT, is_ours
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import TEMPORARY_SUFFIX, as_text, flush_to_disk, locked, temporary_beside


def folder_path(location: str | Path) -> Path:
    """A local path, or an fsspec URL that behaves as one."""
    if "://" not in str(location):
        return Path(location).absolute()
    from upath import UPath

    try:
        path = UPath(location)
        path.fs  # noqa: B018  (fails now if the protocol's package is missing)
    except (ImportError, ValueError) as error:
        raise OpenWikipediaError(f"Cannot write to {location}: {error}") from error
    return Path(path.path) if path.protocol in ("file", "local") else cast(Path, path)


def read_manifests(folder: Path) -> dict[str, Manifest]:
    return {
        path.parent.name: Manifest.from_json(path.read_bytes(), path.parent.name, path)
        for path in sorted(folder.glob(manifest_path("*")))
    }


class Folder:
    """`scratch` is a local or shared folder for locks and unfinished work."""

    def __init__(self, path: Path, scratch: Path) -> None:
        self.path = path
        self.scratch = scratch

    def check_accepts(self, code: str, edition: str, *, sample: bool) -> dict[str, Manifest]:
        if self.path.is_file():
            raise OpenWikipediaError(f"{self.path} is a file, not a folder.")
        for file in (self.path / CARD, self.path / PLOT):
            if file.exists() and not is_ours(file.read_bytes()):
                raise OpenWikipediaError(
                    f"{file} was edited, or not written by open-wikipedia, and would be replaced. "
                    "Move it away, or choose another --out."
                )
        manifests = read_manifests(self.path)
        if other := next((manifest for manifest in manifests.values() if manifest.edition != edition), None):
            raise OpenWikipediaError(
                f"{self.path} holds the {other.edition} edition, and a folder holds only one. "
                f"Choose another --out for {edition}."
            )
        if sample and code in manifests and not manifests[code].is_sample:
            raise OpenWikipediaError(f"{self.path} holds real {code!r} data. Choose another --out for the sample.")
        return manifests

    def lock(self, name: str) -> AbstractContextManager[None]:
        self.scratch.mkdir(parents=True, exist_ok=True)
        return locked(self.scratch / f".{name}.lock", f"another build into {self.path}")

    def stage(self, code: str, file: Path) -> str:
        """Copy a finished file next to its place, under a hidden name that `commit` takes."""
        target = temporary_beside(self.path / manifest_path(code))
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            target.hardlink_to(file)
        except (OSError, NotImplementedError):
            with file.open("rb") as source, target.open("wb") as copy:
                shutil.copyfileobj(source, copy, 1 << 22)
        flush_to_disk(target)
        return target.name

    @contextmanager
    def staging(self, code: str) -> Iterator[None]:
        """Hold the language, and clear away whatever was staged for it and not committed, also by a killed build."""
        with self.lock(code):
            try:
                yield
            finally:
                language = (self.path / manifest_path(code)).parent
                for file in list(language.glob(f".*{TEMPORARY_SUFFIX}")):
                    file.unlink()
                for folder in (language / "logs", language, language.parent):
                    with suppress(OSError):
                        if not any(folder.iterdir()):
                            folder.rmdir()

    def commit(self, manifest: Manifest, staged: dict[str, str]) -> None:
        """Make `manifest` the language's. `staged` has the hidden name of each of its files."""
        from open_wikipedia.dataset import card

        language = (self.path / manifest_path(manifest.lang)).parent
        with self.lock("README"):
            manifests = self.check_accepts(manifest.lang, manifest.edition, sample=manifest.is_sample)
            previous = manifests.get(manifest.lang)
            moves = {language / name: language / hidden for name, hidden in staged.items()}
            texts = card.card_files((manifests | {manifest.lang: manifest}).values(), as_text(self.path.name))
            # Everything is written before anything is renamed, so a full disk changes nothing.
            for name, data in {manifest_path(manifest.lang): manifest.to_json(), **texts}.items():
                (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                moves[self.path / name] = temporary = temporary_beside(language / "any")
                temporary.write_bytes(data)
                flush_to_disk(temporary)
            for target in moves:
                target.parent.mkdir(parents=True, exist_ok=True)
            for target, temporary in moves.items():
                _move(temporary, target)
            shards = [file for file in language.iterdir() if SHARD_NAME.fullmatch(file.name)]
            for file in (*shards, *(self.path / name for name in (previous.files if previous else ()))):
                if file not in moves:
                    file.unlink(missing_ok=True)


def _move(source: Path, target: Path) -> None:
    if isinstance(source, Path):
        source.replace(target)
    else:
        source.rename(target)
