"""A dataset repository on the Hugging Face Hub, read at one commit and changed only from that commit."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from json import JSONDecodeError
from pathlib import Path
from typing import TypeVar

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, RepoFile, get_token
from huggingface_hub.errors import HfHubHTTPError
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_after_attempt

from open_wikipedia.dataset.manifest import MANIFEST_PATH, Manifest
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.progress import log

T = TypeVar("T")
ATTEMPTS = 7
MOVED_ON = (409, 412)  # someone else's commit came first
PASSING = (408, 429, 500, 502, 503, 504, *MOVED_ON)
TOKEN = re.compile(r"hf_\w{8,}")
ADVICE = {401: "Log in with `hf auth login`, or set HF_TOKEN.", 403: "The token needs write access to the repository."}


def pause(seconds: float) -> None:
    time.sleep(seconds)


def _status(error: BaseException) -> int | None:
    """The HTTP status behind an error; 408 if the connection failed; None if the network is not its cause."""
    cause: BaseException | None = error
    while cause is not None:
        if isinstance(cause, HfHubHTTPError):
            return int(cause.response.status_code)
        if isinstance(cause, JSONDecodeError):  # the client reads a gateway's error page as JSON
            return 502
        if any(kind.__name__ in ("TransportError", "RequestException") for kind in type(cause).__mro__):
            return 408
        cause = cause.__cause__
    return None


def _described(error: BaseException) -> str:
    message, token = " ".join(str(error).split()) or type(error).__name__, get_token()
    return TOKEN.sub("[token]", message.replace(token, "[token]") if token else message)


def _wait(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    assert error is not None
    asked = error.response.headers.get("Retry-After", "") if isinstance(error, HfHubHTTPError) else ""
    log.warning("The Hub did not take a request: %s", _described(error))
    return min(int(asked), 900) if asked.isdecimal() else 2.0 ** (state.attempt_number - 1)


def persistently(step: Callable[[], T]) -> T:
    """Run a step until the Hub lets it through. The step must first look at what has been done already."""
    retry = retry_if_exception(lambda error: _status(error) in PASSING)
    try:
        return Retrying(pause, stop_after_attempt(ATTEMPTS), _wait, retry, reraise=True)(step)
    except Exception as error:
        if _status(error) is None and not isinstance(error, ValueError):  # which is how the client refuses a card
            raise
        advice = ADVICE.get(_status(error) or 0, "Each language there is whole. Run this again to go on.")
        raise OpenWikipediaError(f"Publishing failed: {_described(error)} {advice}") from None


@dataclass(frozen=True)
class State:
    commit: str
    files: dict[str, RepoFile]
    manifests: dict[str, Manifest]


class Repository:
    def __init__(self, repo_id: str, revision: str, scratch: Path) -> None:
        self.id = repo_id
        self._api = HfApi()
        self._revision = revision
        self._scratch = scratch
        self._contents: dict[str, bytes] = {}

    def create(self, *, private: bool) -> None:
        self.id = self._api.create_repo(self.id, repo_type="dataset", private=private or None, exist_ok=True).repo_id
        if private and not self._api.dataset_info(self.id).private:
            raise OpenWikipediaError(f"{self.id} exists and is public. Make it private on the Hub, or drop --private.")
        if self._revision != "main":
            self._api.create_branch(self.id, branch=self._revision, repo_type="dataset", exist_ok=True)

    def _commit_at(self, revision: str) -> str:
        return str(self._api.dataset_info(self.id, revision=revision).sha)

    def state(self) -> State:
        commit = self._commit_at(self._revision)
        tree = self._api.list_repo_tree(self.id, repo_type="dataset", revision=commit, recursive=True)
        state = State(commit, {entry.path: entry for entry in tree if isinstance(entry, RepoFile)}, {})
        for path in state.files:
            if match := MANIFEST_PATH.fullmatch(path):
                state.manifests[match[2]] = Manifest.from_json(self.read(state, path), match[2], f"{self.id}/{path}")
        return state

    def read(self, state: State, path: str) -> bytes:
        blob = state.files[path].blob_id
        if blob not in self._contents:
            file = self._api.hf_hub_download(
                self.id, path, repo_type="dataset", revision=state.commit, cache_dir=self._scratch
            )
            self._contents[blob] = Path(str(file)).read_bytes()
        return self._contents[blob]

    def commit(self, parent: State, added: dict[str, Path | bytes], removed: list[str], message: str) -> None:
        operations: list[CommitOperationAdd | CommitOperationDelete] = [
            *(CommitOperationAdd(path, content) for path, content in added.items()),
            *map(CommitOperationDelete, removed),
        ]
        self._api.create_commit(
            self.id,
            operations,
            commit_message=message,
            repo_type="dataset",
            revision=self._revision,
            parent_commit=parent.commit,
        )

    def tag(self, name: str) -> None:
        commit = self._commit_at(self._revision)
        self._api.create_tag(self.id, tag=name, revision=commit, repo_type="dataset", exist_ok=True)
        if self._commit_at(name) != commit:
            raise OpenWikipediaError(f"Everything is published, but the tag {name!r} already marks another commit.")
