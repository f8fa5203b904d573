"""Markup that makes other extractors hang. benchmarks/hostile.py times the same patterns at full size."""

import pytest

from hostile_patterns import PATTERNS, TEMPLATES, hostile_page
from open_wikipedia import to_markdown, to_text


@pytest.mark.parametrize("name", PATTERNS)
def test_the_text_before_it_is_kept(name):
    for convert in (to_text, to_markdown):
        assert convert(hostile_page(name, 100_000), "zh", TEMPLATES).startswith("Kept.")
