"""Whether a call that asked Wikidata lacks a value, or only checked something.

It is run once more as if Wikidata had answered. It lacks a value if it then says more.
"""

import re
from collections.abc import Callable

from open_wikipedia.errors import TemplateError
from open_wikipedia.expansion.context import Context
from open_wikipedia.expansion.frame import Frame
from open_wikipedia.expansion.notices import WORD
from open_wikipedia.markup.markers import NO_VALUE

SOME_VALUE = "7"
VALUE_AS_WORD = re.compile(rf"\b{SOME_VALUE}\b")
EMPTY_MARKUP = " '[]"  # what shows of emphasis or a link around nothing
# What a module gives around a value that is not there: white space, empty elements, and categories.
EMPTY = re.compile(r"(?:\s|<[^<>]*+>|\[\[[^\[\]:]++:[^\[\]]*+\]\])*+")
LONGEST_OUTPUT = 1000  # characters; a longer one is more than a value's dress
LONGEST_UNIT = 3  # words that a template adds to a value, as in "inhabitants per km²"


def value(frame: Frame, _property: str) -> str:
    frame.context.ask_wikidata()
    return _some_value(frame.context) if frame.context.assumes_values else NO_VALUE


def _some_value(context: Context) -> str:
    context.notes.assumed_value = True
    return SOME_VALUE


def as_if_answered(context: Context, run_module: Callable[[], str]) -> str:
    """The module's output, or some value if it asked Wikidata and came to nothing."""
    context.notes.asked_wikidata = False
    try:
        output = run_module()
    except TemplateError:
        if not context.notes.asked_wikidata:
            raise
        output = ""
    return _some_value(context) if context.notes.asked_wikidata and EMPTY.fullmatch(output) else output


def could_be_unit(text: str, given: set[str]) -> bool:
    """Whether a call's text is nothing, or only what goes with a value. `given` are the words of its arguments."""
    if words := WORD.findall(text.lower()):
        return len(words) <= LONGEST_UNIT and given.isdisjoint(words)
    return not text.strip(EMPTY_MARKUP)


def says_more(answered: str, text: str) -> bool:
    """A call that has words must show the same ones and the value, for others are its fallback."""
    if not WORD.search(text):
        return bool(WORD.search(answered))
    rest, count = VALUE_AS_WORD.subn("", answered)
    return count == 1 and rest.split() == text.split()
