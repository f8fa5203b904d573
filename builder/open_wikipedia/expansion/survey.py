"""Find out once, for all its calls, whether a template can give any running text.

The template is expanded with every argument unknown, and a condition on an unknown value takes all its branches.
If even then the result shows no text, the template is a box or a mark, and its calls need not be rendered.
"""

import re
from typing import NamedTuple

from open_wikipedia.editions.plain_text import write_text
from open_wikipedia.errors import OverLimit, TemplateError
from open_wikipedia.expansion import variables
from open_wikipedia.expansion.braces import Part
from open_wikipedia.expansion.conditions import CONDITIONS
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.expansion import LINE_STARTS, Expansion
from open_wikipedia.expansion.frame import SPACE, Frame
from open_wikipedia.expansion.notices import STARTS_A_BLOCK, Appearance
from open_wikipedia.expansion.wiki import Definition, Wiki
from open_wikipedia.markup import tables
from open_wikipedia.markup.markers import BREAK, GAP, LINE, SHOWN
from open_wikipedia.markup.parser import Markup
from open_wikipedia.wikis.site import ARTICLE, Title

UNKNOWN = "\ufdd0"  # any text
MAYBE = "\ufdd1"  # follows markup that may be absent
STEPS = 60_000
SEPARATORS = {"AZ": SHOWN, "A Z": SHOWN + " ", "A\nZ": LINE, "A\n\nZ": BREAK}
STRUCTURE = re.compile(r"[<|\x01\x03]|\[\[")
BOX = re.compile(r"<(?:table|div)\b|\{\|")
ALWAYS_THE_SAME = frozenset({"namespace", "namespacee", "namespacenumber", "talkspace", "subjectspace"})


class Verdict(NamedTuple):
    stand_in: str | None = None  # what a call amounts to, if it gives no text
    is_notice: bool = False  # a fixed notice, wherever it stands apart
    stands_apart: bool = False  # it starts a block of its own, even in the middle of a line
    leaves_tables_alone: bool = False


class _UnknownArguments(Frame):
    def argument(self, name: str) -> str | None:
        # Numbered arguments must end somewhere, for modules that read them all.
        return None if name.isdecimal() and len(name) > 1 else UNKNOWN


class _Survey(Expansion):
    def __init__(self, wiki: Wiki, markup: Markup) -> None:
        super().__init__(wiki, PageFacts())
        self._markup = markup
        self._is_box: dict[Title, bool | None] = {}

    def unknown_call(self, definition: Definition, parent: Frame) -> Frame:
        frame = _UnknownArguments(self, definition.title, parent, [])
        frame.arguments = {str(number): Part(None, UNKNOWN) for number in (1, 2)}
        return frame

    def stand_in(self, output: str) -> str | None:
        """What separates the text before and after `output`, if that is all it does."""
        return SEPARATORS.get(write_text(self._markup.parse(f"A{output}Z"))[0]) if output else ""

    def transclude(self, title: Title, parts: list[Part], frame: Frame) -> str:
        # A calendar calls the same box for each month. From the second call on, one look serves for all.
        definition = self.wiki.definition(title)
        if title not in self._is_box:
            self._is_box[title] = None
        elif self._is_box[title] is None and definition and not frame.is_within(definition.title):
            self._is_box[title] = False
            output = _placed(self.unknown_call(definition, frame).expand(definition.nodes))
            self._is_box[title] = tables.is_balanced(output) and self.stand_in(output) == BREAK
        return BREAK + MAYBE if self._is_box[title] else super().transclude(title, parts, frame)

    def current_title(self) -> Title:
        return Title(ARTICLE, UNKNOWN)

    def fail(self, name: str) -> str:
        return UNKNOWN if UNKNOWN in name else GAP

    def function(self, word: str, first: str, parts: list[Part], frame: Frame) -> str:
        if word in CONDITIONS and (branches := _uncertain_branches(word, first, parts, frame)) is not None:
            return "".join(map(_whichever, branches))
        if word in variables.OF_THE_PAGE and (UNKNOWN in first or word not in ALWAYS_THE_SAME):
            return UNKNOWN
        if word in ("property", "statements"):
            return UNKNOWN
        if word != "invoke":
            return super().function(word, first, parts, frame)
        # A module takes one path only, so nothing is sure of it but that it makes a box or a footnote.
        try:
            output = super().function(word, first, parts, frame)
        except TemplateError:
            return UNKNOWN
        return output + MAYBE if output == SHOWN or (BOX.search(output) and "error" not in output[:200]) else UNKNOWN

    def eager_function(self, word: str, arguments: list[str]) -> str:
        if _is_uncertain("".join(arguments)):
            return arguments[0] if word in ("lc", "uc", "lcfirst", "ucfirst") else UNKNOWN
        return super().eager_function(word, arguments)


def _is_uncertain(text: str) -> bool:
    return UNKNOWN in text or MAYBE in text


def _placed(output: str) -> str:
    return ("\n" if output.startswith(LINE_STARTS) else "") + output.replace(MAYBE, "")


def _uncertain_branches(word: str, first: str, parts: list[Part], frame: Frame) -> list[str] | None:
    if word == "switch":
        cases = [part.value if part.name is None else part.name for part in parts]
        if _is_uncertain(first + "".join(map(frame.expand, cases))):
            return [frame.expand(part.value) for part in parts if part.name is not None or part is parts[-1]]
    elif _is_uncertain(first + (frame.trimmed(parts, 0) if word == "ifeq" else "")):
        untested = [first] if word == "iferror" and len(parts) < 2 else []
        return [frame.whole(part) for part in parts[word == "ifeq" :]] + untested
    return None


def _whichever(branch: str) -> str:
    """A branch that may or may not be taken. It must not hide what stands outside it."""
    branch = branch.strip(SPACE)
    if not STRUCTURE.search(branch):
        return UNKNOWN if branch else ""
    if sum(tables.edges("\n" + branch)) or any(branch.count(f"<{t}") > branch.count(f"</{t}") for t in ("div", "span")):
        raise OverLimit
    return (f"\n{branch}\n" if branch.startswith(("{|", "|-", "!")) else branch) + MAYBE


def survey(wiki: Wiki, definition: Definition, plain: Markup, marked: Markup) -> Verdict:
    expansion = _Survey(wiki, plain)
    output = expansion.expand_top(definition.nodes, expansion.unknown_call(definition, expansion.root), STEPS)
    if output is None or not tables.is_balanced("\n" + (placed := _placed(output))):
        return Verdict()
    stand_in = expansion.stand_in(placed)
    opening = definition.nodes if isinstance(definition.nodes, str) else definition.nodes[0]
    apart = isinstance(opening, str) and bool(STARTS_A_BLOCK.match(_placed(opening)))
    if stand_in is not None:
        # With a part missing, the call is rendered all the same, so that the gap is tidied and counted.
        return Verdict(None if GAP in output and stand_in != BREAK else stand_in, False, apart, True)
    looks = Appearance(placed, marked.parse(tables.replace_tables(placed, tables.remove)))
    fixed = UNKNOWN not in write_text(plain.parse(placed))[0] and not looks.has_heading
    return Verdict(None, fixed and looks.is_dressed, apart, True)
