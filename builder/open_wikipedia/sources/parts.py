"""Whether dump files are all of one dump, as far as their names and a list of checksums beside them tell."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from open_wikipedia.errors import OpenWikipediaError

DATE_IN_NAME = re.compile(r"wik[a-z]+-(20\d\d)-?([01]\d)-?([0-3]\d)")
DUMP_NAME = re.compile(rf"{DATE_IN_NAME.pattern}|wik[a-z]+-latest")
PART_NAME = re.compile(
    r"""(?<![\w-]) (?P<dump>[\w-]+?)
    (?P<numbered>\d+\.xml)?                         # a legacy dump's part
    -p(?P<first>\d+) (?:p(?P<last>\d+) | r\d+r\d+)  # its pages, or some revisions of one page""",
    re.VERBOSE,
)
NUMBERED_NAME = re.compile(r"(?<![\w-])(?P<dump>\w+-\w+-pages-[a-z-]+)(?P<number>\d{1,3})\.xml")
ADVICE = "Give all the parts, or add --partial to build part of the wiki."
LISTINGS = ("SHA256SUMS", "dumpstatus.json", "*-sha1sums.txt", "*-md5sums.txt")
# An export's part is named after the pages that it holds, so deleted pages leave gaps, far narrower than a part.
GAPS_A_PART = 10


class _Range(NamedTuple):
    first: int
    last: int


def dump_date(paths: Sequence[Path]) -> str | None:
    dates = {"-".join(date.groups()): path for path in paths if (date := DATE_IN_NAME.search(path.name))}
    if len(dates) > 1:
        named = " and ".join(f"{date} ({path.name})" for date, path in sorted(dates.items()))
        raise OpenWikipediaError(
            f"These files are of different dumps: {named}. Together they would bring deleted pages back. "
            "Give the parts of one date."
        )
    return next(iter(dates), None)


def partial_pages(paths: Sequence[Path], *, accepted: bool, holds_main_page: Callable[[], bool]) -> str | None:
    """Which pages the files hold, if not all. Parts with others missing are refused, unless that is `accepted`.

    One part alone is taken to be meant.
    """
    names = [name for path in paths if (name := PART_NAME.search(path.name))]
    others = [path.name for path in paths if not PART_NAME.search(path.name)]
    has_whole = any(DUMP_NAME.search(name) and not NUMBERED_NAME.match(name) for name in others)
    if has_whole or not names or any(map(NUMBERED_NAME.match, others)):
        if accepted:
            return "some files of a dump only"
        return None if has_whole else _partial_numbers(paths)
    held = sorted(set(map(_range, names)))
    listed = {_range(name) for name in _in_listings(PART_NAME, paths) if name["dump"] == names[0]["dump"]}
    is_numbered = any(name["numbered"] for name in names)
    if listed.issuperset(held):
        missing = sorted(listed.difference(held))
    else:
        missing = list(_gaps(held, 0 if is_numbered else _usual_width(held) // GAPS_A_PART))
        # An old wiki's first ids were those of MediaWiki's messages, which have been deleted.
        if missing and missing[0].first == 1 and not is_numbered and holds_main_page():
            del missing[0]
        accepted = accepted or (is_numbered and len(names) == 1)
    if missing and len(names) > 1 and not accepted:
        raise OpenWikipediaError(f"Parts of this dump are missing: no file holds pages {_spelled(missing)}. {ADVICE}")
    return f"pages {_spelled(held)} only" if missing or accepted else None


def _partial_numbers(paths: Sequence[Path]) -> str | None:
    """For the parts of older dumps, whose names have a number and no pages."""
    names = [name for path in paths if (name := NUMBERED_NAME.match(path.name))]
    if not (held := {int(name["number"]) for name in names}):
        return None
    listed = (name for name in _in_listings(NUMBERED_NAME, paths) if name["dump"] == names[0]["dump"])
    missing = sorted({*range(1, max(held)), *(int(name["number"]) for name in listed)} - held)
    if missing and len(held) > 1:
        raise OpenWikipediaError(f"Part {missing[0]} of this dump is missing. {ADVICE}")
    return f"part {max(held)} only" if len(held) == 1 else None


def _range(name: re.Match[str]) -> _Range:
    return _Range(int(name["first"]), int(name["last"] or name["first"]))


def _in_listings(pattern: re.Pattern[str], paths: Iterable[Path]) -> Iterator[re.Match[str]]:
    files = {file for path in paths for listing in LISTINGS for file in path.parent.glob(listing)}
    return (name for file in files for name in pattern.finditer(file.read_text("utf-8", "replace")))


def _usual_width(ranges: Iterable[_Range]) -> int:
    return int(median(last - first + 1 for first, last in ranges))


def _gaps(ranges: Iterable[_Range], widest_natural: int) -> Iterator[_Range]:
    reached = 0
    for first, last in ranges:
        if first - reached - 1 > widest_natural:
            yield _Range(reached + 1, first - 1)
        reached = max(reached, last)


def _spelled(ranges: Sequence[_Range]) -> str:
    """Adjacent ranges are joined."""
    gaps = [gap for gap in _gaps(ranges, 0) if gap.first > 1]
    firsts = [ranges[0].first, *(gap.last + 1 for gap in gaps)]
    lasts = [*(gap.first - 1 for gap in gaps), max(last for _, last in ranges)]
    return ", ".join(f"{first} to {last}" for first, last in zip(firsts, lasts, strict=True))
