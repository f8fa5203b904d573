"""Expansion with unknown arguments, in which a condition on an unknown value takes all its branches.

No module is run. One that has no contract gives unknown text.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from open_wikipedia.errors import OverLimit
from open_wikipedia.expansion import names
from open_wikipedia.expansion.appearance import CONTAINERS, is_closed
from open_wikipedia.expansion.braces import Parameter, Part
from open_wikipedia.expansion.calls import CALLS, OF_TEXT, plain
from open_wikipedia.expansion.conditions import CONDITIONS
from open_wikipedia.expansion.context import Context, Notes, PageFacts
from open_wikipedia.expansion.contracts import contract_of
from open_wikipedia.expansion.evaluator import Bind, Evaluator, Function, Run, constant
from open_wikipedia.expansion.frame import Code, Frame, page_frame
from open_wikipedia.expansion.scripts import module_title
from open_wikipedia.expansion.sections import SECTIONS
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup.markers import GAP, hold
from open_wikipedia.wikis.site import Title

UNKNOWN = "\ufdd0"  # any text, or none
MAYBE, MAYBE_END = "\ufdd1", "\ufdd2"  # around markup that may be absent
STEPS = 200_000
# Arguments that change what a template is. They are taken to be absent, so a call that has one must be expanded.
RARE_ARGUMENTS = frozenset({"", "♥", "child", "Child", "demospace", "embed", "inline", "subbox", "subst"})
STRUCTURE = re.compile(r"[<|\x01\x03\x05]|\[\[|(?:^|\n)[*#=]")
NO_TEXT = re.compile(f"(?:[{GAP}{MAYBE}{MAYBE_END}]|{hold('nowiki', '')})++")


class _Arguments(dict[str, str]):
    def __init__(self, value_of: Callable[[str], str | None]) -> None:
        self.get = value_of  # type: ignore[method-assign,assignment]


class Survey(NamedTuple):
    output: str
    notes: Notes
    is_opaque: bool  # some of the unknown text comes from elsewhere than the arguments


class _Context(Context):
    is_opaque = False

    def fail(self, name: str) -> str:
        return _anything(self) if _is_uncertain(name) else super().fail(name)


def _anything(context: Context) -> str:
    assert isinstance(context, _Context)
    context.is_opaque = True
    return UNKNOWN


def _is_uncertain(text: str) -> bool:
    return UNKNOWN in text or MAYBE in text


def _whichever(branch: str) -> str:
    """A branch that may or may not be taken. It must not hide what stands outside it."""
    if not STRUCTURE.search(branch):
        return MAYBE + branch + MAYBE_END if branch and NO_TEXT.fullmatch(branch) else UNKNOWN * bool(branch)
    if not is_closed(branch.replace(MAYBE, "").replace(MAYBE_END, ""), CONTAINERS) or branch.count(
        "[["
    ) != branch.count("]]"):
        raise OverLimit
    return MAYBE + (f"\n{branch}\n" if branch.startswith(("{|", "|-", "!", "*", "#")) else branch) + MAYBE_END


def _condition(word: str) -> Function:
    def prepare(evaluator: Evaluator, parts: list[Part]) -> Run:
        if word == "switch":
            tested = [part.value if part.name is None else part.name for part in parts[:-1]]
            tested += [part.name for part in parts[-1:] if part.name is not None]
            results = [part.value for part in parts if part.name is not None or part is parts[-1]]
        else:
            tested = [part.whole() for part in parts[: word == "ifeq"]]
            results = [part.whole() for part in parts[len(tested) :][:2]]
        tests = [evaluator.compile(nodes) for nodes in tested if not isinstance(nodes, str)]
        branches = list(map(evaluator.trimmed, results))

        def run(frame: Frame, first: str) -> str:
            if not _is_uncertain(first) and not any(_is_uncertain(test(frame)) for test in tests):
                return CONDITIONS[word].prepare(evaluator, parts)(frame, first)
            untested = [first] if word == "iferror" and len(parts) < 2 else []
            return "".join(map(_whichever, dict.fromkeys([*untested, *(branch(frame) for branch in branches)])))

        return run

    return Function("#", prepare)


def _of_text(function: Function) -> Function:
    def prepare(evaluator: Evaluator, parts: list[Part]) -> Run:
        codes = [evaluator.trimmed(part.whole()) for part in parts]

        def run(frame: Frame, first: str) -> str:
            arguments, notes = [code(frame) for code in codes], frame.context.notes
            if _is_uncertain(first + "".join(arguments)):
                return UNKNOWN
            notes.read_page = False
            text = function.prepare(evaluator, [Part(None, argument) for argument in arguments])(frame, first)
            return UNKNOWN if notes.read_page else text

        return run

    return Function(function.prefix, prepare)


def _invoke(evaluator: Evaluator, parts: list[Part]) -> Run:
    function_of, bind = evaluator.argument(parts, 0), evaluator.binder(parts[1:])

    def run(caller: Frame, module: str) -> str:
        title = module_title(evaluator.wiki.site, module)
        if not title or (gives := contract_of(evaluator.wiki, title).get("gives", {}).get(function_of(caller))) is None:
            return _anything(caller.context)
        own = bind(caller, title)
        arguments = _Arguments(lambda name: caller.argument(name) if (value := own.argument(name)) is None else value)
        return evaluator.snippet(gives.replace("?", UNKNOWN))(Frame(caller.context, title, caller, arguments, {}))

    return run


def _address(evaluator: Evaluator, parts: list[Part]) -> Run:
    """Whatever the page, it starts like an address, and so can make a link."""
    query = evaluator.argument(parts, 0)
    return lambda frame, _: f"{evaluator.wiki.site.server}/{UNKNOWN}?{query(frame)}"


def _wikidata(frame: Frame, _property: str) -> str:
    frame.context.ask_wikidata()
    return UNKNOWN


def _tag(evaluator: Evaluator, parts: list[Part]) -> Run:
    known = CALLS["tag"].prepare(evaluator, parts)

    def run(frame: Frame, name: str) -> str:
        text = UNKNOWN if _is_uncertain(name) else known(frame, name)
        return UNKNOWN if UNKNOWN.encode().hex() in text else text  # held text hides what it holds

    return run


UNKNOWN_CALLS = {
    **CALLS,
    **{word: _condition(word) for word in CONDITIONS},
    **{word: _of_text(CALLS[word]) for word in (*OF_TEXT, names.VARIABLE)},
    **dict.fromkeys(SECTIONS, plain("#", lambda frame, _: _anything(frame.context))),
    **dict.fromkeys(("property", "statements"), plain("#", _wikidata)),
    **dict.fromkeys(("fullurl", "canonicalurl"), Function("", _address)),
    "invoke": Function("#", _invoke),
    "tag": Function("#", _tag),
}


class UnknownsEvaluator(Evaluator):
    def __init__(self, wiki: Wiki) -> None:
        super().__init__(wiki, UNKNOWN_CALLS, megabytes=5)

    def parameter(self, parameter: Parameter, edges: str) -> Code:
        return super().parameter(parameter, edges) if isinstance(parameter.name, str) else constant(UNKNOWN)

    def binder(self, parts: list[Part]) -> Bind:
        if not any(isinstance(part.name, list) for part in parts):
            return super().binder(parts)
        return lambda frame, title: Frame(frame.context, title, frame, _Arguments(lambda _: UNKNOWN), {})

    def usual_call(self, frame: Frame, name: str) -> str:
        """A template, with any arguments but the rare ones."""
        title = self.wiki.template_title(name)
        arguments = _Arguments(lambda name: None if name in RARE_ARGUMENTS else UNKNOWN)
        assert title is not None
        return self.transclude(title, lambda caller, found: Frame(caller.context, found, caller, arguments, {}), frame)

    def any_output(self, run: Run, first: str, namespace: int) -> Survey:
        """All that a call can give in any template's frame."""
        context = _Context(self.wiki, PageFacts(namespace=namespace), self.expand_message)
        context.steps = STEPS
        frame = Frame(context, Title(namespace, UNKNOWN), page_frame(context), _Arguments(lambda _: UNKNOWN), {})
        try:
            return Survey(run(frame, first), context.notes, context.is_opaque)
        except (OverLimit, RecursionError):
            return Survey(UNKNOWN, context.notes, True)
