"""What publishing a language changes on the Hub, and what speaks against it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from open_wikipedia.dataset.compatible import misfit
from open_wikipedia.dataset.hub import Repository, State
from open_wikipedia.dataset.manifest import SHARD_NAME, Manifest

MOST_SHRINKAGE = 0.1
FILES_IN_A_COMMIT = 100  # the Hub's advice
BYTES_IN_A_COMMIT = 5 << 30  # so that a failure does not hold back much


@dataclass(frozen=True)
class Target:
    repo_id: str
    revision: str = "main"
    private: bool = False
    tag: str | None = None
    allow_shrink: bool = False
    replace_card: bool = False
    force: bool = False
    card_text: str | None = None


@dataclass(frozen=True)
class Change:
    lang: str
    verb: str  # "published", "migrated" or "removed"
    manifest: Manifest | None
    added: dict[str, Path | bytes]
    removed: list[str]

    @property
    def files(self) -> int:
        return len(self.added) + len(self.removed)

    @property
    def sizes(self) -> dict[str, int]:
        return {path: len(new) if isinstance(new, bytes) else new.stat().st_size for path, new in self.added.items()}

    def against(self, state: State) -> "Change":
        """Without what the Hub has already. After a commit that timed out and yet landed, that leaves nothing."""
        sums = {path: file.sha256 for path, file in self.manifest.files.items()} if self.manifest else {}
        added = {path: new for path, new in self.added.items() if not state.holds(path, new, sums.get(path))}
        return replace(self, added=added, removed=[path for path in self.removed if path in state.files])


def publication(folder: Path, manifest: Manifest, state: State) -> Change:
    new = manifest.migrated
    added: dict[str, Path | bytes] = {new.path_of(file): folder / path for path, file in manifest.files.items()}
    return _change(new.lang, "published", new, added | {new.path: new.to_json()}, state)


def migration(repository: Repository, old: Manifest, state: State) -> Change:
    """For a language that the Hub holds in format version 1, and the folder does not hold."""
    new = old.migrated
    logs = [log for log in old.logs if old.path_of(log) in state.files]
    added: dict[str, Path | bytes] = {new.path_of(log): repository.read(state, old.path_of(log)) for log in logs}
    return _change(new.lang, "migrated", new, added | {new.path: new.to_json()}, state)


def removal(code: str, state: State) -> Change:
    return _change(code, "removed", None, {}, state)


def _change(code: str, verb: str, new: Manifest | None, added: dict[str, Path | bytes], state: State) -> Change:
    old, kept = state.manifests.get(code), {*added, *(new.files if new else ())}
    shards = [path for path in state.language_files(code) if SHARD_NAME.fullmatch(path.removeprefix(f"data/{code}/"))]
    ours = {*shards, *([old.path, *old.files] if old else ())}
    return Change(code, verb, new, added, sorted(ours - kept)).against(state)


def batches(changes: Iterable[Change]) -> Iterator[list[Change]]:
    """The changes for each commit. A language is never split."""
    batch: list[Change] = []
    files = size = 0
    for change in changes:
        own_size = sum(change.sizes.values())
        if batch and (files + change.files > FILES_IN_A_COMMIT or size + own_size > BYTES_IN_A_COMMIT):
            yield batch
            batch, files, size = [], 0, 0
        batch.append(change)
        files, size = files + change.files, size + own_size
    if batch:
        yield batch


def refusals(new: Manifest, held: dict[str, Manifest], target: Target, together: Collection[str]) -> Iterator[str]:
    """Why `new` may not join the languages that the repository holds."""
    old = held.get(new.lang)
    if old and old.migrated == new.migrated:
        return
    if problem := misfit(held, new.lang, new.edition, {} if target.force else new.columns, together):
        yield f"{target.repo_id} {problem}."
        return
    if not target.force:
        yield from (f"{new.lang} {doubt}. If that is meant, add --force." for doubt in _doubts(new, old))
    if old is None or target.allow_shrink:
        return
    for unit, before, after in ("rows", old.rows, new.rows), ("bytes of text", old.text_bytes, new.text_bytes):
        if after < before * (1 - MOST_SHRINKAGE):
            yield f"{new.lang} has shrunk from {before:,} to {after:,} {unit}. If that is right, add --allow-shrink."
            return


def _doubts(new: Manifest, old: Manifest | None) -> Iterator[str]:
    if new.lacks_templates:
        yield f"was built from a source that lacks its templates: {new.failed_share:.0%} of their calls failed"
    if old is None:
        return
    if new.date < old.date:
        yield f"is of {new.date}, which is older than the Hub's of {old.date}"
    if new.partial and not old.partial:
        yield f"is partial ({new.partial}), and the Hub has all of it"
    if old.site and new.project != old.project:
        yield f"is from {new.project}, and the Hub's is from {old.project}"
