"""All that a call can be, by its magic word: a template, a variable or a parser function."""

from collections.abc import Callable

from open_wikipedia.expansion import functions, names, variables, wikidata
from open_wikipedia.expansion.braces import Part
from open_wikipedia.expansion.conditions import CONDITIONS
from open_wikipedia.expansion.context import Context
from open_wikipedia.expansion.evaluator import Evaluator, Function, Run
from open_wikipedia.expansion.frame import SPACE, Frame
from open_wikipedia.expansion.properties import set_coordinates, set_description
from open_wikipedia.expansion.scripts import invoke
from open_wikipedia.expansion.sections import SECTIONS
from open_wikipedia.markup.extension_tags import EXTENSION_TAGS, REMOVED, render_tag
from open_wikipedia.markup.markers import BREAK, GAP, NO_VALUE, hold

CHARACTERS_A_FUNCTION_STEP = 4  # these functions look at each character


def _template(evaluator: Evaluator, parts: list[Part]) -> Run:
    bind, title_of, transclude = evaluator.binder(parts), evaluator.wiki.template_title, evaluator.transclude
    return lambda frame, name: transclude(title_of(name), bind, frame)  # type: ignore[arg-type]


def _invalid(evaluator: Evaluator, parts: list[Part]) -> Run:
    rest = evaluator.compile([node for part in parts for node in ("|", *part.nodes())])
    # A name that lacks a part of itself would have been valid.
    return lambda frame, name: GAP if GAP in name or NO_VALUE in name else "{{" + name + rest(frame) + "}}"


def _source(frame: Frame, name: str) -> str:
    wiki = frame.context.wiki
    found = (title := wiki.template_title(name)) and wiki.source(title)
    return hold("nowiki", found[1]) if found else frame.context.fail(name)


def _tag(evaluator: Evaluator, parts: list[Part]) -> Run:
    content_of = evaluator.compile(parts[0].whole() if parts else "")
    codes = [
        (evaluator.trimmed(part.name), evaluator.trimmed(part.value)) for part in parts[1:] if part.name is not None
    ]

    def run(frame: Frame, name: str) -> str:
        context, name = frame.context, name.lower()
        if name in ("ref", "references") and context.is_thorough:
            context.add_footnote(lambda: content_of(frame))
        if name in REMOVED:
            return REMOVED[name]
        content = content_of(frame)
        attributes = "".join(f' {key(frame)}="{value(frame).strip(SPACE + chr(34) + chr(39))}"' for key, value in codes)
        if name in EXTENSION_TAGS:
            return render_tag(name, attributes, content)
        return f"<{name}{attributes}>{content}</{name}>"

    return run


def plain(prefix: str, run: Run) -> Function:
    """A function that needs only its first argument."""
    return Function(prefix, lambda _evaluator, _parts: run)


def _eager(prefix: str, function: Callable[[Context, list[str]], str]) -> Function:
    """A function that takes all its arguments as text."""

    def prepare(evaluator: Evaluator, parts: list[Part]) -> Run:
        codes = [evaluator.trimmed(part.whole()) for part in parts]

        def run(frame: Frame, first: str) -> str:
            arguments = [first, *[code(frame) for code in codes]] if codes else [first]
            frame.context.spend(sum(map(len, arguments)) // CHARACTERS_A_FUNCTION_STEP)
            return function(frame.context, arguments)

        return run

    return Function(prefix, prepare)


def _of_text(word: str) -> Callable[[Context, list[str]], str]:
    return lambda context, arguments: functions.call_eager(context, word, arguments)


def _giving(text: str, words: str) -> dict[str, Function]:
    return {word.lstrip("#"): plain("#" * word.startswith("#"), lambda *_: text) for word in words.split()}


OF_TEXT = {word: _eager(prefix, _of_text(word)) for word, prefix in functions.PREFIXES.items()}
CALLS = {
    **_giving(BREAK, "#babel #categorytree #chart"),
    **_giving(
        "",
        """#assessment #isin #mentor #related #target cascadingsources defaultsort displaytitle filepath
        interlanguagelink noexternallanglinks PAGEBANNER protectionexpiry protectionlevel""",
    ),
    **OF_TEXT,
    **CONDITIONS,
    **SECTIONS,
    names.TEMPLATE: Function("", _template),
    names.VARIABLE: plain("", lambda frame, word: variables.value(frame.context, word)),
    names.UNKNOWN_FUNCTION: plain("", lambda frame, name: frame.context.fail(name)),
    names.INVALID: Function("", _invalid),
    "msgnw": plain("", _source),
    "tag": Function("#", _tag),
    "invoke": Function("#", invoke),
    "property": plain("#", wikidata.value),
    "statements": plain("#", wikidata.value),
    "shortdesc": _eager("", set_description),
    "coordinates": _eager("#", set_coordinates),
}
