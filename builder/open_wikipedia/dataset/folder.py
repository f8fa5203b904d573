"""A dataset folder, changed so that it loads at every moment and no file of anyone else's is touched.

The card names each shard, and is replaced in one step after the new shards are in place. The old go last.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from open_wikipedia.dataset.compatible import misfit
from open_wikipedia.dataset.manifest import FORMAT_VERSION, META, SHARD_NAME, Manifest, manifest_paths
from open_wikipedia.dataset.schema import Type
from open_wikipedia.dataset.seal import CARD, PLOT, is_ours
from open_wikipedia.dataset.storage import open_storage
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import TEMPORARY_SUFFIX, checksum, locked, temporary_beside


def folder_path(location: str | Path) -> Path:
    return open_storage(location).path


class Folder:
    """`together` are the languages that one command builds. With `force`, part of a wiki may replace all of it."""

    def __init__(
        self, location: str | Path, work_dir: Path | None = None, *, together: Collection[str] = (), force: bool = False
    ) -> None:
        self.storage = open_storage(location)
        self.path = self.storage.path
        self.scratch = work_dir.absolute() / self.storage.key if work_dir else self.storage.private_folder
        self.together, self.force = together, force

    def manifests(self) -> dict[str, Manifest]:
        found = (
            f"{top}/{file.parent.name}/{file.name}"
            for top in META.values()
            for file in self.path.glob(f"{top}/*/manifest.json")
        )
        return {
            code: Manifest.from_json((self.path / path).read_bytes(), code, self.path / path)
            for code, path in manifest_paths(found).items()
        }

    def load_hint(self, code: str) -> str:
        return self.storage.load_call(self.storage.location, code)

    def check_accepts(
        self, code: str, edition: str, *, sample: bool, columns: Mapping[str, Type] | None = None, partial: bool = False
    ) -> dict[str, Manifest]:
        """The folder's manifests, if such a build may go into it."""
        self._check_card()
        manifests = self.manifests()
        if problem := misfit(manifests, code, edition, columns or {}, self.together):
            raise OpenWikipediaError(f"{self.path} {problem}. Or choose another --out.")
        if (old := manifests.get(code)) is None or old.is_sample:
            return manifests
        if sample:
            raise OpenWikipediaError(f"{self.path} holds real {code!r} data. Choose another --out for the sample.")
        if partial and not old.partial and not self.force:
            raise OpenWikipediaError(
                f"{self.path} holds all of {code!r}, which a part of it would replace. "
                "Choose another --out, or add --force."
            )
        return manifests

    def lock(self, name: str) -> AbstractContextManager[None]:
        self.storage.private_folder.mkdir(parents=True, exist_ok=True)
        return locked(self.storage.private_folder / f".{name}.lock", f"another command in {self.path}")

    def stage(self, code: str, file: Path) -> str:
        """Copy a finished file into the folder, under a hidden name that `commit` takes."""
        target = self._hidden(code)
        self.storage.copy(file, target)
        return target.name

    @contextmanager
    def staging(self, code: str) -> Iterator[None]:
        """Hold the language, and clear away whatever was staged for it and not committed, also by a killed build."""
        with self.lock(code):
            try:
                yield
            finally:
                self._clear(code)

    def commit(self, manifest: Manifest, staged: Mapping[str, str]) -> None:
        """Make `manifest` the language's. `staged` has the hidden name of each of its files."""
        code = manifest.lang
        if not manifest.columns:  # until the pipeline fills them
            from open_wikipedia.dataset.manifest import _implied_by_version_1

            manifest = replace(manifest, **_implied_by_version_1(vars(manifest)))
        with self.lock(CARD):
            held = self.check_accepts(
                code,
                manifest.edition,
                sample=manifest.is_sample,
                columns=manifest.columns,
                partial=bool(manifest.partial),
            )
            held = self._migrated(held)
            self._check_replaces(manifest, held.get(code))
            moves = {path: self._staged(code) / staged[file.name] for path, file in manifest.files.items()}
            texts = {manifest.path: manifest.to_json(), **self._card(held | {code: manifest})}
            self._put(code, moves, texts)
            self._delete_files(code, held.get(code), keep=manifest.files)

    def refresh(self, card_text: str | None = None) -> dict[str, Manifest]:
        """Bring the folder to today's format and write its card anew, with the maintainer's text if one is given."""
        self.dataset()
        with self.staging(CARD):
            self._check_card()
            manifests = self._migrated(self.manifests())
            self._put(CARD, {}, self._card(manifests, card_text))
        return manifests

    def remove(self, code: str) -> None:
        """Take a language out, also one whose files were deleted by hand."""
        with self.staging(code), self.lock(CARD):
            self._check_card()
            manifests = self._migrated(self.manifests())
            old = manifests.pop(code, None)
            if manifests:
                self._put(code, {}, self._card(manifests))
            else:
                for name in (CARD, PLOT):
                    (self.path / name).unlink(missing_ok=True)
            self._delete_files(code, old, keep=())
            if old:
                (self.path / old.path).unlink()

    def dataset(self) -> dict[str, Manifest]:
        """The manifests of a folder that must hold a dataset."""
        if not self.path.is_dir():
            raise OpenWikipediaError(f"{self.path} is not a folder.")
        if not (manifests := self.manifests()):
            raise OpenWikipediaError(f"{self.path} holds no dataset: it has no meta/LANG/manifest.json.")
        return manifests

    def _check_card(self) -> None:
        if self.path.is_file():
            raise OpenWikipediaError(f"{self.path} is a file, not a folder.")
        for file in (self.path / CARD, self.path / PLOT):
            if file.exists() and not is_ours(file.read_bytes()):
                raise OpenWikipediaError(
                    f"{file} was edited, or not written by open-wikipedia, and would be replaced. "
                    "Move it away, or choose another --out. To add text to the card, use --card-text."
                )

    def _check_replaces(self, manifest: Manifest, old: Manifest | None) -> None:
        if old and old.site and old.project != manifest.project:
            raise OpenWikipediaError(
                f"{self.path} holds {old.project} as {old.lang!r}. Choose another --out for {manifest.project}."
            )
        ours = {log.sha256 for log in (*manifest.logs, *(old.logs if old else ()))}
        for file in (self.path / manifest.path_of(log) for log in manifest.logs):
            if file.exists() and checksum(file) not in ours:
                raise OpenWikipediaError(
                    f"{file} was edited, or not written by open-wikipedia, and would be replaced. Move it away."
                )

    def _card(self, manifests: Mapping[str, Manifest], card_text: str | None = None) -> dict[str, bytes]:
        from open_wikipedia.dataset import card

        return card.card_files(manifests.values(), self.storage.name)

    def _migrated(self, manifests: Mapping[str, Manifest]) -> dict[str, Manifest]:
        """Move the manifests and logs of format version 1 out of data/. The old manifest goes last."""
        migrated = {code: replace(old, format_version=FORMAT_VERSION) for code, old in manifests.items()}
        for code, new in migrated.items():
            old = replace(new, format_version=1)
            if not (self.path / old.path).exists():
                continue
            if manifests[code] == old:
                self._put(CARD, {}, {new.path: new.to_json()})
            logs = {new.path_of(log): self.path / old.path_of(log) for log in old.logs}
            self._put(CARD, {path: log for path, log in logs.items() if log.exists()}, {})
            _remove_if_empty([self.path / old.logs_folder, self._staged(CARD)])
            (self.path / old.path).unlink()
        return migrated

    def _put(self, owner: str, moves: Mapping[str, Path], texts: Mapping[str, bytes]) -> None:
        """Everything is written before anything is renamed, so a full disk changes nothing."""
        moves = {**moves, **{path: self._hidden(owner) for path in texts}}
        for path, data in texts.items():
            self.storage.write(moves[path], data)
        for path in moves:
            (self.path / path).parent.mkdir(parents=True, exist_ok=True)
        for path, source in moves.items():
            self.storage.move(source, self.path / path)

    def _delete_files(self, code: str, old: Manifest | None, keep: Collection[str]) -> None:
        """Delete the language's shards, and those of its logs that nobody has edited."""
        for shard in list(self.path.glob(f"data/{code}/*.parquet")):
            if SHARD_NAME.fullmatch(shard.name) and f"data/{code}/{shard.name}" not in keep:
                shard.unlink()
        for path, log in old.files.items() if old else ():
            if path not in keep and (self.path / path).exists() and checksum(self.path / path) == log.sha256:
                (self.path / path).unlink()

    def _staged(self, owner: str) -> Path:
        return self.path / f".{owner}.open-wikipedia-staged"

    def _hidden(self, owner: str) -> Path:
        self._staged(owner).mkdir(parents=True, exist_ok=True)
        return temporary_beside(self._staged(owner) / "any")

    def _clear(self, owner: str) -> None:
        for file in list(self._staged(owner).glob(f".*{TEMPORARY_SUFFIX}")):
            file.unlink()
        meta = self.path / META[FORMAT_VERSION] / owner
        _remove_if_empty([self._staged(owner), meta / "logs", meta, self.path / "data" / owner])


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            if not any(folder.iterdir()):
                folder.rmdir()
