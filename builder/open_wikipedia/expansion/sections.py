"""Parts of another page: `#lst` takes a labelled section, `#lstx` all but that, and `#lsth` what is under a heading."""

import re
from collections.abc import Callable

from open_wikipedia.expansion.braces import Part
from open_wikipedia.expansion.evaluator import Evaluator, Function, Run
from open_wikipedia.expansion.frame import Frame
from open_wikipedia.markup.markers import GAP
from open_wikipedia.wikis.site import ARTICLE

# The tag and its attributes have local names too, so any tag with one attribute of these is taken for a label.
LABEL = re.compile(
    r"""<(?:section|Abschnitt|קטע|trecho)\s++(?:(?P<begin>begin|Anfang|התחלה|começo)|end|Ende|סוף|fim)\s*+=\s*+
        (?: "(?P<double>[^"<>]*+)" | '(?P<single>[^'<>]*+)' | (?P<bare>[^<>]*?) ) \s*+/?>""",
    re.VERBOSE | re.IGNORECASE,
)
COMMENT_OR_NOWIKI = re.compile(r"<!--.*?(?:-->|\Z)|(<nowiki>.*?(?:</nowiki>|\Z))", re.DOTALL)
HEADING = re.compile(r"^(={1,6})(.+)\1[ \t]*$", re.MULTILINE)


def _stretches(source: str, first: str, last: str) -> list[str]:
    """The text outside and inside the section in turn. It runs from the label `first` to the end of `last`."""
    source = COMMENT_OR_NOWIKI.sub(lambda hidden: (hidden[1] or "").replace("<section", "&lt;section"), source)
    stretches: list[str] = []
    done = 0
    for label in LABEL.finditer(source):
        is_inside, name = len(stretches) % 2 == 1, (label["double"] or label["single"] or label["bare"] or "").strip()
        if bool(label["begin"]) != is_inside and name == (last if is_inside else first):
            stretches.append(source[done : label.start()])
            done = label.end()
    return [LABEL.sub("", stretch) for stretch in (*stretches, source[done:])]


def _labelled(source: str, name: str, last: str, _: str) -> str:
    return "".join(_stretches(source, name, last or name)[1::2])


def _all_but(source: str, name: str, replacement: str, last: str) -> str:
    return replacement.join(_stretches(source, name, last or name)[::2])


def _under_heading(source: str, name: str, last: str, _: str) -> str:
    """Without a name, the lead. With `last`, everything up to that heading."""
    start, level = (None, 0) if name else (0, 6)
    for heading in HEADING.finditer(source):
        title = heading[2].strip().lower()
        if start is None:
            if title == name.lower():
                start, level = heading.end(), len(heading[1])
        elif title == last.lower() if last else len(heading[1]) <= level:
            return source[start : heading.start()].strip()
    return "" if start is None else source[start:].strip()


def _taking(choose: Callable[[str, str, str, str], str]) -> Function:
    def prepare(evaluator: Evaluator, parts: list[Part]) -> Run:
        arguments, site = [evaluator.argument(parts, index) for index in range(3)], evaluator.wiki.site

        def run(frame: Frame, page: str) -> str:
            context, title = frame.context, site.title(page)
            found = title and evaluator.wiki.source(title)
            if not found:
                return context.fail(f":{page}" if title and title.namespace == ARTICLE else page or GAP)
            title, source = found
            context.spend(len(source) // 4)
            context.notes.read_article = True
            chosen = choose(source, *(argument(frame) for argument in arguments))
            return evaluator.enter(title, evaluator.snippet(chosen), Frame(context, title, frame, {}, {}))

        return run

    return Function("#", prepare)


SECTIONS = {"lst": _taking(_labelled), "lstx": _taking(_all_but), "lsth": _taking(_under_heading)}
