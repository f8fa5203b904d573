"""Whether a call that asked Wikidata lacks a value, or only checked something.

It is run once more as if Wikidata had answered. It lacks a value if it then says more.
"""

import re
from collections import Counter
from collections.abc import Callable

from open_wikipedia.errors import TemplateError
from open_wikipedia.expansion.context import Context
from open_wikipedia.expansion.frame import Frame
from open_wikipedia.markup.markers import NO_VALUE

SOME_VALUE = "7"
# What a module gives around a value that is not there: white space, empty elements, and categories.
EMPTY = re.compile(r"(?:\s|<[^<>]*+>|\[\[[^\[\]:]++:[^\[\]]*+\]\])*+")
LONGEST_UNIT = 3  # words that a template adds to a value, as in "inhabitants per km²"


def value(frame: Frame, _property: str) -> str:
    frame.context.ask_wikidata()
    return SOME_VALUE if frame.context.assumes_values else NO_VALUE


def as_if_answered(context: Context, run_module: Callable[[], str]) -> str:
    """The module's output, or some value if it asked Wikidata and came to nothing."""
    context.notes.asked_wikidata = False
    try:
        output = run_module()
    except TemplateError:
        if not context.notes.asked_wikidata:
            raise
        output = ""
    return SOME_VALUE if context.notes.asked_wikidata and EMPTY.fullmatch(output) else output


def could_be_unit(words: list[str], given: set[str]) -> bool:
    """Whether a call shows nothing but what goes with a value. `given` are the words of its arguments."""
    return len(words) <= LONGEST_UNIT and given.isdisjoint(words)


def says_more(answered: list[str], words: list[str]) -> bool:
    """A template that has words of its own must show the same ones, for others are its fallback."""
    if not words:
        return bool(answered)
    return len(answered) == len(words) + 1 and Counter(words) < Counter(answered)
