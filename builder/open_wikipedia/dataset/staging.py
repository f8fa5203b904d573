"""Files that wait in a hidden folder of the dataset, until all of them are written and can take their places."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from open_wikipedia.dataset.storage import Storage
from open_wikipedia.files import TEMPORARY_SUFFIX, temporary_beside


class Stage:
    """Only the holder of the lock called `owner` may use it."""

    def __init__(self, storage: Storage, owner: str) -> None:
        self._storage = storage
        self.path = storage.path / f".{owner}.open-wikipedia-staged"

    def new_file(self) -> Path:
        self.path.mkdir(parents=True, exist_ok=True)
        return temporary_beside(self.path / "any")

    def put(self, files: Mapping[str, Path | bytes]) -> None:
        """Bring `files` to their paths, in order. All are written before any is moved: a full disk changes nothing."""
        moves = {self._storage.path / path: self._written(content) for path, content in files.items()}
        for folder in {target.parent for target in moves}:
            folder.mkdir(parents=True, exist_ok=True)
        for target, source in moves.items():
            self._storage.move(source, target)

    def _written(self, content: Path | bytes) -> Path:
        if not isinstance(content, bytes):
            return content
        self._storage.write(file := self.new_file(), content)
        return file

    def clear(self) -> None:
        for file in list(self.path.glob(f".*{TEMPORARY_SUFFIX}")):
            file.unlink()
        remove_if_empty(self.path)


def remove_if_empty(*folders: Path) -> None:
    for folder in folders:
        with suppress(OSError):
            if not any(folder.iterdir()):
                folder.rmdir()
