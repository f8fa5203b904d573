"""A dataset to read from: a folder anywhere, or a commit on the Hub."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import unquote

from open_wikipedia.dataset.manifest import Manifest
from open_wikipedia.dataset.storage import open_storage
from open_wikipedia.dataset.verify import dataset
from open_wikipedia.errors import OpenWikipediaError

ON_THE_HUB = re.compile(r"hf://datasets/([^/@]+/[^/@]+)(?:@([^/]+))?/?")


class Snapshot(NamedTuple):
    manifests: dict[str, Manifest]
    file: Callable[[str], AbstractContextManager[Path]]  # by its path in the dataset


def snapshot(location: str) -> Snapshot:
    if address := ON_THE_HUB.fullmatch(location):
        return _on_the_hub(address[1], unquote(address[2] or "main"))
    folder = open_storage(location).path
    return Snapshot(dataset(folder), lambda path: nullcontext(folder / path))


def _on_the_hub(repo_id: str, revision: str) -> Snapshot:
    """The Hub's own file system would take a request that fails for a file that is not there."""
    from open_wikipedia.dataset.hub import Repository

    repository = Repository(repo_id, revision)
    if not repository.commit_at(revision) or not (state := repository.state()).manifests:
        raise OpenWikipediaError(f"The Hub has no dataset of this software's at {repo_id}@{revision}.")

    @contextmanager
    def file(path: str) -> Iterator[Path]:
        with TemporaryDirectory(prefix="open-wikipedia-") as folder:
            yield repository.download(state, path, Path(folder))

    return Snapshot(state.manifests, file)
