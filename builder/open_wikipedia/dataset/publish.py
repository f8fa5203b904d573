"""A verified folder to the Hub, one commit a language."""

import hashlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from huggingface_hub import RepoFile
from huggingface_hub.errors import HFValidationError
from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

from open_wikipedia.dataset import card
from open_wikipedia.dataset.hub import Repository, State, persistently
from open_wikipedia.dataset.manifest import Manifest
from open_wikipedia.dataset.seal import CARD, PLOT, is_ours
from open_wikipedia.dataset.verify import verify
from open_wikipedia.errors import OpenWikipediaError

MOST_SHRINKAGE = 0.1


@dataclass(frozen=True)
class Target:
    repo_id: str
    revision: str = "main"
    private: bool = False
    tag: str | None = None
    allow_shrink: bool = False
    replace_card: bool = False


def publishable(folder: Path, target: Target) -> dict[str, Manifest]:
    """The folder's manifests, if it may be published. Needs no network."""
    try:
        validate_repo_id(target.repo_id)
    except HFValidationError as error:
        raise OpenWikipediaError(str(error)) from error
    if not isinstance(folder, Path):
        raise OpenWikipediaError(f"{folder} is not on this machine. Copy it here to publish it.")
    manifests = verify(folder)
    if samples := [code for code, manifest in manifests.items() if manifest.is_sample]:
        raise OpenWikipediaError(
            f"{folder} holds the sample as {samples[0]!r}. Build that language from real data first."
        )
    return manifests


def publish(folder: Path, target: Target) -> Iterator[tuple[str, bool]]:
    """Each language once it is on the Hub, and whether that took a commit."""
    manifests = publishable(folder, target)
    with tempfile.TemporaryDirectory() as scratch:
        repository = Repository(target.repo_id, target.revision, Path(scratch))
        persistently(partial(repository.create, private=target.private))
        start = persistently(repository.state)
        for manifest in manifests.values():
            _check_replaces(manifest, start, target)
        for code, manifest in manifests.items():
            commits: list[str] = []
            persistently(partial(_publish_language, repository, folder, manifest, start, target, commits))
            yield code, bool(commits)
        if target.tag:
            persistently(partial(repository.tag, target.tag))


def _check_replaces(manifest: Manifest, state: State, target: Target) -> None:
    if other := next((other for other in state.manifests.values() if other.edition != manifest.edition), None):
        raise OpenWikipediaError(f"{target.repo_id} holds the {other.edition} edition, not the {manifest.edition} one.")
    old = state.manifests.get(manifest.lang)
    if old is None or target.allow_shrink:
        return
    for unit, before, after in (
        ("rows", old.rows, manifest.rows),
        ("bytes of text", old.text_bytes, manifest.text_bytes),
    ):
        if after < before * (1 - MOST_SHRINKAGE):
            raise OpenWikipediaError(
                f"{manifest.lang} has shrunk from {before:,} to {after:,} {unit}. If that is right, add --allow-shrink."
            )


def _publish_language(
    repository: Repository, folder: Path, manifest: Manifest, start: State, target: Target, commits: list[str]
) -> None:
    """Commit whatever the Hub lacks. After a commit that timed out and yet landed, that is nothing."""
    code, state = manifest.lang, repository.state()
    _check_replaces(manifest, state, target)
    old = state.manifests.get(code)
    if old != manifest and _language_files(state, code) != _language_files(start, code):
        raise OpenWikipediaError(f"Someone else changed {code!r} in {repository.id} just now. It was left as it is.")
    texts = {manifest.path: manifest.to_json()}
    texts |= card.card_files((state.manifests | {code: manifest}).values(), repository.id)
    for path in {CARD, PLOT} & state.files.keys():
        may_go = target.replace_card and start.files.get(path) == state.files[path]
        if not may_go and not is_ours(repository.read(state, path)):
            raise OpenWikipediaError(
                f"{path} in {repository.id} was edited, or not written by open-wikipedia. "
                "To replace it, add --replace-card."
            )
    added: dict[str, Path | bytes] = {
        path: folder / path
        for path, file in manifest.files.items()
        if not _holds(state.files.get(path), folder / path, file.sha256)
    }
    added |= {path: data for path, data in texts.items() if not _holds(state.files.get(path), data)}
    removed = [path for path in (old.files if old else ()) if path in state.files and path not in manifest.files]
    if added or removed:
        commits.append(state.commit)
        repository.commit(state, added, removed, f"{code}: {manifest.rows:,} articles of {manifest.source['date']}")


def _language_files(state: State, code: str) -> dict[str, str]:
    return {
        path: file.blob_id for path, file in state.files.items() if path.startswith((f"data/{code}/", f"meta/{code}/"))
    }


def _holds(remote: RepoFile | None, content: Path | bytes, sha256: str | None = None) -> bool:
    if remote is None:
        return False
    if remote.lfs and sha256:
        return bool(remote.lfs.sha256 == sha256)
    data = content if isinstance(content, bytes) else content.read_bytes()
    if remote.lfs:
        return bool(remote.lfs.sha256 == hashlib.sha256(data).hexdigest())
    return bool(remote.blob_id == hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest())
