"""Markup that makes other extractors hang. benchmarks/hostile.py times the same patterns at full size."""

import cProfile

import pytest

from hostile_patterns import PATTERNS, TEMPLATES, hostile_page
from open_wikipedia import to_markdown, to_text

SIZE, CALLS_A_CHARACTER = 30_000, 40


def work(convert, page):
    """The Python functions that it calls, built-in ones too."""
    with cProfile.Profile() as profile:
        assert convert(page, "zh", TEMPLATES).startswith("Kept.")
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize("name", PATTERNS)
def test_the_text_before_it_is_kept_and_the_work_is_bounded_by_the_size(name):
    for convert in (to_text, to_markdown):
        convert(hostile_page(name, 100), "zh", TEMPLATES)  # what is done once a process
        assert work(convert, hostile_page(name, SIZE)) < CALLS_A_CHARACTER * SIZE
