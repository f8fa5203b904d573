"""Wikitext compiled into closures, each of which takes a frame and gives text."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from open_wikipedia.errors import OverLimit, TemplateError
from open_wikipedia.expansion import limits, names, variables
from open_wikipedia.expansion.braces import Call, Nodes, Parameter, Part, parse
from open_wikipedia.expansion.context import Context
from open_wikipedia.expansion.frame import SPACE, Code, Frame, page_frame
from open_wikipedia.expansion.limits import DEEPEST, LONGEST_RESULT, STEPS_A_NODE
from open_wikipedia.expansion.memo import AS_CODE, Memo
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.lua.protocol import CHARACTERS_A_STEP
from open_wikipedia.markup.extension_tags import strip_tags
from open_wikipedia.wikis.site import ARTICLE, Title

Run = Callable[[Frame, str], str]  # a function at one place: it takes the first argument, and knows the others
Bind = Callable[[Frame, Title], Frame]  # makes the frame of a call
ERROR = '<strong class="error">Error</strong>'
LINE_STARTS = ("{|", ":", ";", "#", "*")  # a result that starts so starts a line
FIRST_OF_LINE_STARTS = "".join(start[0] for start in LINE_STARTS)


class Function(NamedTuple):
    prefix: str  # what stands before its magic word
    prepare: Callable[["Evaluator", list[Part]], Run]


def constant(text: str) -> Code:
    return lambda _: text


class Evaluator:
    def __init__(self, wiki: Wiki, functions: Mapping[str, Function], megabytes: int = 40) -> None:
        self.wiki = wiki
        self._functions = functions
        self.names = names.Names(wiki, {word: function.prefix for word, function in functions.items()}, variables.NAMES)
        self._templates: Memo[Title, tuple[Title, Code] | None] = Memo(megabytes, AS_CODE)
        self._snippets: Memo[str, Code] = Memo(5, AS_CODE)

    def compile(self, nodes: Nodes, edges: str = "") -> Code:
        """The characters in `edges` are stripped from the result."""
        if isinstance(nodes, str):
            return constant(nodes.strip(edges))
        texts = [""]
        computed: list[Call | Parameter] = []
        for node in nodes:
            if isinstance(node, str):
                texts[-1] += node
            else:
                computed.append(node)
                texts.append("")
        if len(computed) == 1 and not (texts[0] + texts[1]).strip(edges):
            return self._node(computed[0], edges)
        return _joined(texts[0], list(zip(map(self._node, computed), texts[1:], strict=True)), edges)

    def trimmed(self, nodes: Nodes) -> Code:
        return self.compile(nodes, SPACE)

    def _node(self, node: Call | Parameter, edges: str = "") -> Code:
        return self._call(node, edges) if isinstance(node, Call) else self.parameter(node, edges)

    def argument(self, parts: list[Part], index: int) -> Code:
        """A function's argument: as it was written, with any `=`, and trimmed."""
        return self.trimmed(parts[index].whole() if index < len(parts) else "")

    def snippet(self, wikitext: str) -> Code:
        """Wikitext that is no page of its own."""
        return self._snippets.get(wikitext) or self._snippets.keep(
            wikitext, self.compile(parse(strip_tags(wikitext, transcluded=True))), len(wikitext)
        )

    def expand_message(self, context: Context, wikitext: str) -> str:
        frame = page_frame(context)
        return self.enter(wikitext, self.snippet(wikitext), frame)

    def parameter(self, parameter: Parameter, edges: str) -> Code:
        written, default = parameter.name, parameter.default.whole() if parameter.default else None
        if not isinstance(written, str):
            return _computed_parameter(self.compile(written), None if default is None else self.compile(default), edges)
        name, nodes = written.strip(SPACE), "{{{" + written + "}}}" if default is None else default
        fixed, otherwise = (nodes.strip(edges), None) if isinstance(nodes, str) else ("", self.compile(nodes, edges))

        def named(frame: Frame) -> str:
            value = frame.values.get(name)
            if value is None and (name not in frame.pending or (value := frame.argument(name)) is None):
                return otherwise(frame) if otherwise else fixed
            return value.strip(edges)

        return named

    def _call(self, call: Call, edges: str) -> Code:
        run: Run | None = None  # most branches are never taken, so a call is compiled when it first runs
        first_of: Code | str = ""
        stays_in_line, cost = call.starts_line or bool(edges), STEPS_A_NODE + len(call.parts)

        def called(frame: Frame) -> str:
            nonlocal run, first_of
            if run is None:
                first_of, run = self._resolve(call)
            first, context = first_of if type(first_of) is str else first_of(frame), frame.context  # type: ignore[operator]
            context.steps = steps = context.steps - cost - len(first) // CHARACTERS_A_STEP
            if steps < 0:
                raise OverLimit
            try:
                text = run(frame, first)
            except TemplateError:
                return ERROR
            if stays_in_line:
                return text.strip(edges)
            return "\n" + text if text and text[0] in FIRST_OF_LINE_STARTS and text.startswith(LINE_STARTS) else text

        return called

    def _resolve(self, call: Call) -> tuple[Code | str, Run]:
        parts, split = call.parts, self.names.split
        if isinstance(call.name, str):
            word, first = split(call.name, bool(parts))
            return first if word == names.INVALID else first.strip(SPACE), self.prepare(word, parts)
        head, *rest = call.name
        if isinstance(head, str) and (known := split(head, True))[0] not in names.NOT_FUNCTIONS:
            return self.trimmed([known[1], *rest]), self.prepare(known[0], parts)
        runs: dict[str, Run] = {}

        def computed(frame: Frame, name: str) -> str:
            word, first = split(name, bool(parts))
            run = runs.get(word) or runs.setdefault(word, self.prepare(word, parts))
            return run(frame, first if word == names.INVALID else first.strip(SPACE))

        return self.compile(call.name), computed

    def prepare(self, word: str, parts: list[Part]) -> Run:
        """`word` is what `Names.split` gives."""
        return self._functions[word].prepare(self, parts)

    def binder(self, parts: list[Part]) -> Bind:
        values: dict[str, str] = {}
        pending: dict[str, Code] = {}
        if any(isinstance(part.name, list) for part in parts):
            return self._binder_of_computed_names(parts)
        position = 0
        for part in parts:
            is_numbered = part.name is None
            name = str(position := position + 1) if is_numbered else part.name.strip(SPACE)  # type: ignore[union-attr]
            if isinstance(part.value, str):
                values[name] = part.value if is_numbered else part.value.strip(SPACE)
            else:
                values.pop(name, None)
                pending[name] = self.compile(part.value) if is_numbered else self.trimmed(part.value)
        return lambda frame, title: Frame(frame.context, title, frame, values.copy() if pending else values, pending)

    def _binder_of_computed_names(self, parts: list[Part]) -> Bind:
        codes = [
            (None, self.compile(part.value))
            if part.name is None
            else (self.trimmed(part.name), self.trimmed(part.value))
            for part in parts
        ]

        def bind(frame: Frame, title: Title) -> Frame:
            positions = map(str, range(1, len(codes) + 1))
            pending = {name(frame) if name else next(positions): value for name, value in codes}
            return Frame(frame.context, title, frame, {}, pending)

        return bind

    def template(self, title: Title) -> tuple[Title, Code] | None:
        """The page that `title` leads to, compiled."""
        found = self._templates.get(title)
        if found is None and (definition := self.wiki.definition(title)):
            found = definition.title, self.compile(definition.nodes)
            self._templates.keep(title, found, len(definition.source))
        return found

    def transclude(self, title: Title, bind: Bind, frame: Frame) -> str:
        found = self.template(title)
        if found is None or frame.is_within(found[0]):
            return frame.context.fail(self.wiki.template_name(title))
        title, code = found
        frame.context.notes.read_article |= title.namespace == ARTICLE
        return self.enter(title, code, bind(frame, title))

    def enter(self, culprit: Hashable, code: Code, frame: Frame) -> str:
        """Go one level deeper. The innermost level that uses up most of an allowance takes the blame."""
        context, runaways = frame.context, self.wiki.runaways
        held_back = max(context.steps - limits.SHORT_ALLOWANCE, 0) if culprit in runaways.known else 0
        context.steps = steps = context.steps - held_back
        context.depth += 1
        try:
            if context.depth > DEEPEST:
                raise OverLimit
            return code(frame)
        except OverLimit:
            if steps - context.steps > limits.STEPS_A_CALL // 2 and not context.notes.has_culprit:
                context.notes.has_culprit = True
                runaways.blame(culprit)
            raise
        finally:
            context.depth -= 1
            context.steps += held_back


def _computed_parameter(name_of: Code, default: Code | None, edges: str) -> Code:
    def computed(frame: Frame) -> str:
        value = frame.argument((name := name_of(frame)).strip(SPACE))
        return (value if value is not None else default(frame) if default else "{{{" + name + "}}}").strip(edges)

    return computed


def _joined(start: str, steps: list[tuple[Code, str]], edges: str) -> Code:
    """`start`, then each step's result and the text after it."""
    count = len(steps)

    def joined(frame: Frame) -> str:
        text = start
        for code, after in steps:
            text += code(frame) + after
            if len(text) > LONGEST_RESULT:
                raise OverLimit
        frame.context.steps -= count + len(text) // CHARACTERS_A_STEP
        return text.strip(edges)

    return joined
