"""What expansion makes of a page."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

# skipped: gives no running text, as a box or a footnote. failed: is missing, raises an error or is over a limit.
Reason = Literal["skipped", "notice", "citation", "failed"]


class Made(NamedTuple):
    """One of the page's own calls, and all that it gave, running text or not."""

    name: str
    source: str
    output: str
    start: int  # of the output in the whole expansion


class Expanded(NamedTuple):
    text: str  # wikitext without calls, comments or extension tags
    calls: int  # how many the page itself makes, footnotes aside
    left_out: list[tuple[Reason, str]]  # with the name of the template
    # Only a thorough expansion has these.
    whole: str = ""  # with all that each call gave
    made: Sequence[Made] = ()
    footnotes: str = ""  # their wikitext, expanded
    description: str | None = None
    is_default_description: bool = False  # it gives way to any other
    coordinates: tuple[float, float] | None = None  # latitude and longitude
