"""A dataset repository on the Hugging Face Hub, read at one commit and changed only from that commit."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi
from huggingface_hub.errors import HFValidationError, RepositoryNotFoundError, RevisionNotFoundError
from huggingface_hub.hf_api import DatasetInfo, RepoFile
from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

from open_wikipedia import __version__
from open_wikipedia.dataset.hub_requests import is_unreachable, persistently
from open_wikipedia.dataset.manifest import Manifest, manifest_paths
from open_wikipedia.errors import OpenWikipediaError

QUICK_TRIES = 3


def blob_id(data: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest()


@dataclass(frozen=True)
class State:
    """The repository at one commit. One that does not exist yet has none."""

    commit: str | None = None
    public: bool = False
    files: dict[str, RepoFile] = field(default_factory=dict)
    manifests: dict[str, Manifest] = field(default_factory=dict)

    def holds(self, path: str, content: Path | bytes, sha256: str | None = None) -> bool:
        if (remote := self.files.get(path)) is None:
            return False
        if remote.lfs and sha256:
            return bool(remote.lfs.sha256 == sha256)
        data = content if isinstance(content, bytes) else content.read_bytes()
        return bool(
            remote.lfs.sha256 == hashlib.sha256(data).hexdigest() if remote.lfs else remote.blob_id == blob_id(data)
        )

    def language_files(self, code: str) -> dict[str, str]:
        folders = f"data/{code}/", f"meta/{code}/"
        return {path: file.blob_id for path, file in self.files.items() if path.startswith(folders)}


class Repository:
    """All but `commit` retry on their own. A commit may land and yet fail, so its caller must look first."""

    def __init__(self, repo_id: str, revision: str) -> None:
        try:
            validate_repo_id(repo_id)
        except HFValidationError as error:
            raise OpenWikipediaError(str(error)) from error
        self.id = repo_id
        self._api = HfApi(library_name="open-wikipedia-text", library_version=__version__)
        self._revision = revision
        self._state = State()
        self._contents: dict[str, bytes] = {}
        self._manifests: dict[tuple[str, str], Manifest] = {}

    def is_reachable(self) -> bool:
        """One lost connection does not tell, and a machine without a network should not be kept waiting."""
        return any(self._answers() for _ in range(QUICK_TRIES))

    def _answers(self) -> bool:
        try:
            self._api.repo_exists(self.id, repo_type="dataset")
        except Exception as error:  # whatever else it is will show in the next request
            return not is_unreachable(error)
        return True

    def create(self, *, private: bool) -> None:
        """Also shows whether the token is good."""
        url = persistently(
            lambda: self._api.create_repo(self.id, repo_type="dataset", private=private or None, exist_ok=True)
        )
        self.id = url.repo_id
        if self._revision != "main":
            persistently(
                lambda: self._api.create_branch(self.id, branch=self._revision, repo_type="dataset", exist_ok=True)
            )

    def _info(self, revision: str) -> DatasetInfo | None:
        def ask() -> DatasetInfo | None:
            try:
                return self._api.dataset_info(self.id, revision=revision)
            except (RepositoryNotFoundError, RevisionNotFoundError):
                return None

        return persistently(ask)

    def commit_at(self, revision: str) -> str | None:
        info = self._info(revision)
        return info.sha if info else None

    def state(self) -> State:
        """That of the branch, or of the one from which it will start."""
        if "/" not in self.id:
            self.id = persistently(lambda: self._api.get_full_repo_name(self.id))
        if not (info := self._info(self._revision) or self._info("main")):
            return State()
        if info.sha != self._state.commit:
            tree = persistently(
                lambda: list(self._api.list_repo_tree(self.id, repo_type="dataset", revision=info.sha, recursive=True))
            )
            files = {entry.path: entry for entry in tree if isinstance(entry, RepoFile)}
            state = State(info.sha, not info.private, files)
            for code, path in manifest_paths(files).items():
                state.manifests[code] = self._manifest(state, code, path)
            self._state = state
        return self._state

    def _manifest(self, state: State, code: str, path: str) -> Manifest:
        key = path, state.files[path].blob_id
        if key not in self._manifests:
            self._manifests[key] = Manifest.from_json(self.read(state, path), code, f"{self.id}/{path}")
        return self._manifests[key]

    def remember(self, contents: Iterable[bytes]) -> None:
        """Files that need not be downloaded, should the repository have them."""
        self._contents |= {blob_id(data): data for data in contents}

    def read(self, state: State, path: str) -> bytes:
        blob = state.files[path].blob_id
        if blob not in self._contents:
            with TemporaryDirectory(prefix="open-wikipedia-") as folder:
                self._contents[blob] = self.download(state, path, Path(folder)).read_bytes()
        return self._contents[blob]

    def download(self, state: State, path: str, folder: Path) -> Path:
        file = persistently(
            lambda: self._api.hf_hub_download(
                self.id, path, repo_type="dataset", revision=state.commit, cache_dir=folder
            )
        )
        return Path(str(file))

    def commit(self, parent: State, added: Mapping[str, Path | bytes], removed: Iterable[str], message: str) -> None:
        self.remember(content for content in added.values() if isinstance(content, bytes))
        operations: list[CommitOperationAdd | CommitOperationDelete] = [
            *(CommitOperationAdd(path, content) for path, content in added.items()),
            *map(CommitOperationDelete, removed),
        ]
        subject, _, body = message.partition("\n\n")
        self._api.create_commit(
            self.id,
            operations,
            commit_message=subject,
            commit_description=body,
            repo_type="dataset",
            revision=self._revision,
            parent_commit=parent.commit,
        )

    def tag(self, name: str, commit: str | None) -> None:
        persistently(
            lambda: self._api.create_tag(self.id, tag=name, revision=commit, repo_type="dataset", exist_ok=True)
        )
