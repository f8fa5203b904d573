"""The checksum at the end of the card and its plot, which tells whether someone has edited them."""

import hashlib
import re

CARD, PLOT = "README.md", "lengths.svg"
OPENING = "<!-- Written by open-wikipedia-text, which replaces it unless it was edited. "
SEAL = re.compile(rf"{re.escape(OPENING)}([0-9a-f]{{16}}) -->\s*\Z")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def sealed(text: str) -> bytes:
    return f"{text}{OPENING}{_digest(text)} -->\n".encode()


def saved_text(data: bytes) -> str:
    """A file's text, without what Git or an editor on Windows adds."""
    return data.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def is_ours(data: bytes) -> bool:
    """Whether a card or plot is as this software wrote it, so that nobody's work is lost if it is replaced."""
    seal = SEAL.search(text := saved_text(data))
    return seal is not None and seal[1] == _digest(text[: seal.start()])
