"""A card's front matter, and the checksum at the end of the card and its plot, which tells if someone edited them."""

import hashlib
import re
from typing import Any

CARD, PLOT = "README.md", "lengths.svg"
OPENING = "<!-- Written by open-wikipedia-text, which replaces it unless it was edited. "
SEAL = re.compile(rf"{re.escape(OPENING)}([0-9a-f]{{16}}) -->\s*\Z")
FRONT_MATTER = re.compile(r"---\n(.*?\n)---\n", re.DOTALL)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def sealed(text: str) -> bytes:
    return f"{text}{OPENING}{_digest(text)} -->\n".encode()


def saved_text(data: bytes) -> str:
    """A file's text, without what Git or an editor on Windows adds."""
    return data.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def front_matter(metadata: dict[str, Any]) -> str:
    import yaml

    return f"---\n{yaml.safe_dump(metadata, allow_unicode=True)}---\n"


def split_card(text: str) -> tuple[dict[str, Any], str]:
    """The card's metadata, empty if it has none that can be read, and its body."""
    import yaml

    match = FRONT_MATTER.match(text)
    try:
        metadata = match and yaml.safe_load(match[1])
    except yaml.YAMLError:
        metadata = None
    return (metadata, text[match.end() :]) if match and isinstance(metadata, dict) else ({}, text)


def is_ours(data: bytes) -> bool:
    """Whether a card or plot is as this software wrote it, so that nobody's work is lost if it is replaced."""
    if not (seal := SEAL.search(text := saved_text(data))):
        return False
    text = text[: seal.start()]
    return seal[1] == _digest(text) or seal[1] == _digest(_without_saved_info(text))


def _without_saved_info(text: str) -> str:
    """`datasets-cli test --save_info` adds sizes to the front matter, and orders it anew."""
    metadata, body = split_card(text)
    return front_matter({key: value for key, value in metadata.items() if key != "dataset_info"}) + body
