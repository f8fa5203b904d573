"""An article's text cut into passages."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from semantic_text_splitter import TextSplitter

from open_wikipedia.editions.outline import Span
from open_wikipedia.editions.sections import Section

KEY_BYTES = 6

_splitter = cache(TextSplitter)


class Passage(NamedTuple):
    key: str  # tells it from the article's other passages, by its heading and its text alone
    section: Section
    start: int  # in the article's text
    text: str


def split_passages(text: str, spans: list[Span], longest: int) -> Iterator[Passage]:
    """Each stays within its section, and ends at a paragraph if it can, else at a line, a sentence or a word."""
    seen: Counter[str] = Counter()
    for section, _, start, end in spans:
        for offset, piece in _pieces(text[start:end], longest):
            key = hashlib.blake2b(f"{section.heading}\n{piece}".encode(), digest_size=KEY_BYTES).hexdigest()
            seen[key] += 1
            yield Passage(key if seen[key] == 1 else f"{key}-{seen[key]}", section, start + offset, piece)


def _pieces(text: str, longest: int) -> list[tuple[int, str]]:
    whole = text.strip()
    if len(whole) > longest:
        return _splitter(longest).chunk_indices(text)
    return [(len(text) - len(text.lstrip()), whole)] if whole else []
