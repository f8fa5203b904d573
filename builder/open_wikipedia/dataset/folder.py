"""A dataset folder, changed so that it loads at every moment and no file of anyone else's is touched.

The card names each shard, and is replaced in one step after the new shards are in place. The old go last.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from open_wikipedia.dataset import verify
from open_wikipedia.dataset.compatible import misfit
from open_wikipedia.dataset.manifest import FORMAT_VERSION, META, REVIEW, SHARD_NAME, Manifest, read_manifests
from open_wikipedia.dataset.schema import Type
from open_wikipedia.dataset.seal import CARD, PLOT, is_ours
from open_wikipedia.dataset.staging import Stage, remove_if_empty
from open_wikipedia.dataset.storage import open_storage
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import checksum, locked

NOT_OURS = "was edited, or not written by open-wikipedia, and would be replaced. Move it away"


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
        return read_manifests(self.path)

    def logs(self, code: str) -> Path:
        """Where the language's logs are, or would be."""
        manifest = read_manifests(self.path, [code]).get(code)
        return self.path / (manifest.logs_folder if manifest else f"{META[FORMAT_VERSION]}/{code}/logs")

    def load_hint(self, code: str) -> str:
        return f"load_dataset({self.storage.address.load_arguments(code)})"

    def holds(self, manifest: Manifest) -> bool:
        """Whether building that language again would leave the folder as it is."""
        if manifest.format_version != FORMAT_VERSION or any(verify.file_problems(self.path, manifest)):
            return False
        with self.staging(CARD):
            return not verify.card_problems(self.path, {manifest.lang: manifest}, only=[manifest.lang])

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

    @contextmanager
    def staging(self, owner: str) -> Iterator[Stage]:
        """Hold a language or the card, and clear away what was staged and not committed, also by a killed build."""
        locks, stage = self.storage.private_folder, Stage(self.storage, owner)
        locks.mkdir(parents=True, exist_ok=True)
        with locked(locks / f".{owner}.lock", f"another command in {self.path}"):
            try:
                yield stage
            finally:
                stage.clear()

    def stage(self, code: str, file: Path) -> str:
        """Copy a finished file into the folder, under a hidden name that `commit` takes."""
        self.storage.copy(file, target := Stage(self.storage, code).new_file())
        return target.name

    def commit(self, manifest: Manifest, staged: Mapping[str, str]) -> None:
        """Make `manifest` the language's. `staged` has the hidden name of each of its files."""
        code, waiting = manifest.lang, Stage(self.storage, manifest.lang).path
        with self.staging(CARD) as stage:
            partial = bool(manifest.partial)
            held = self.check_accepts(
                code, manifest.edition, sample=manifest.is_sample, columns=manifest.columns, partial=partial
            )
            held = self._migrated(held, stage)
            if (old := held.get(code)) and old.site and old.project != manifest.project:
                raise OpenWikipediaError(
                    f"{self.path} holds {old.project} as {code!r}. Choose another --out for {manifest.project}."
                )
            copies = self._edited_logs(manifest, old)
            files = {path: waiting / staged[file.name] for path, file in manifest.files.items()}
            stage.put({**copies, **files, **self._card(held | {code: manifest}), manifest.path: manifest.to_json()})
            self._delete_files(code, old, keep=manifest.files)

    def refresh(self, card_text: str | None = None) -> dict[str, Manifest]:
        """Bring the folder to today's format and write its card anew, with the maintainer's text if one is given."""
        verify.dataset(self.path)
        with self.staging(CARD) as stage:
            self._check_card()
            manifests = self._migrated(self.manifests(), stage)
            stage.put(self._card(manifests, card_text))
        return manifests

    def languages(self) -> set[str]:
        """All that the folder has a trace of."""
        shards = (file for file in self.path.glob("data/*/*.parquet") if SHARD_NAME.fullmatch(file.name))
        return {*self.manifests(), *(shard.parent.name for shard in shards), *verify.card_configs(self.path)}

    def remove(self, code: str) -> None:
        """Take a language out, also one whose files were deleted by hand."""
        with self.staging(code), self.staging(CARD) as stage:
            self._check_card()
            manifests = self._migrated(self.manifests(), stage)
            old = manifests.pop(code, None)
            if manifests:
                stage.put(self._card(manifests))
            for path in [*(() if manifests else (CARD, PLOT)), *([old.path] if old else ())]:
                (self.path / path).unlink(missing_ok=True)
            self._delete_files(code, old, keep=())

    def _check_card(self) -> None:
        if self.path.is_file():
            raise OpenWikipediaError(f"{self.path} is a file, not a folder.")
        for file in (self.path / CARD, self.path / PLOT):
            if file.exists() and not is_ours(file.read_bytes()):
                raise OpenWikipediaError(
                    f"{file} {NOT_OURS}, or choose another --out. To add text to the card, use --card-text."
                )

    def _edited_logs(self, new: Manifest, old: Manifest | None) -> dict[str, bytes]:
        """A copy to keep of the review, if it was edited. Any other file in a new log's place is an error."""
        copies, earlier = {}, old.logs if old else []
        for log in new.logs:
            file = self.path / new.path_of(log)
            if file.exists() and (digest := checksum(file)) not in {ours.sha256 for ours in (log, *earlier)}:
                if log.name != REVIEW or old is None:
                    raise OpenWikipediaError(f"{file} {NOT_OURS}.")
                copies[f"{new.logs_folder}/{file.stem}.as-edited-{digest[:8]}.csv"] = file.read_bytes()
        return copies

    def _card(self, manifests: Mapping[str, Manifest], text: str | None = None) -> dict[str, bytes]:
        from open_wikipedia.dataset import card

        if text is None and (self.path / CARD).exists():
            text = card.own_text((self.path / CARD).read_bytes())
        return card.card_files(manifests.values(), self.storage.card_address, text)

    def _migrated(self, manifests: Mapping[str, Manifest], stage: Stage) -> dict[str, Manifest]:
        """Move the manifests and logs of format version 1 out of data/. The old manifest goes last."""
        for manifest in manifests.values():
            old, new = replace(manifest, format_version=1), manifest.migrated
            if not (self.path / old.path).exists():
                continue
            logs = {new.path_of(log): self.path / old.path_of(log) for log in old.logs}
            logs = {path: log for path, log in logs.items() if log.exists()}
            for path, log in logs.items():
                if (file := self.path / path).exists() and checksum(file) != checksum(log):
                    raise OpenWikipediaError(f"{file} {NOT_OURS}.")
            stage.put({new.path: new.to_json(), **logs})
            remove_if_empty(self.path / old.logs_folder)
            (self.path / old.path).unlink()
        return {code: manifest.migrated for code, manifest in manifests.items()}

    def _delete_files(self, code: str, old: Manifest | None, keep: Collection[str]) -> None:
        """Delete the language's shards, and those of its logs that hold no work of a reviewer."""
        for shard in list(self.path.glob(f"data/{code}/*.parquet")):
            if SHARD_NAME.fullmatch(shard.name) and f"data/{code}/{shard.name}" not in keep:
                shard.unlink()
        for path, log in old.files.items() if old else ():
            file = self.path / path
            if path not in keep and log.name != REVIEW and file.exists() and checksum(file) == log.sha256:
                file.unlink()
        meta = self.path / META[FORMAT_VERSION] / code
        remove_if_empty(meta / "logs", meta, self.path / "data" / code)
