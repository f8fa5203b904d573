"""One page's expansion: what each call stands for, within a budget of work."""

from functools import lru_cache

from open_wikipedia.errors import OverLimit, TemplateError
from open_wikipedia.expansion import control, functions, variables
from open_wikipedia.expansion.braces import Call, Nodes, Part
from open_wikipedia.expansion.context import Context, PageFacts
from open_wikipedia.expansion.frame import SPACE, Frame
from open_wikipedia.expansion.wiki import MagicWords, Wiki
from open_wikipedia.lua.protocol import CHARACTERS_A_STEP
from open_wikipedia.markup.markers import GAP, hold
from open_wikipedia.wikis.site import ARTICLE, Site, Title

STEPS_A_CALL = 300_000
STEPS_A_PAGE = 1_500_000  # MediaWiki allows a million nodes, and counts fewer things as one
STEPS_TO_START = 25  # what an article's own call costs apart from its expansion: parsing it, and judging its output
LONGEST_RESULT = 2 * 1024 * 1024  # as in MediaWiki
ERROR = '<strong class="error">Error</strong>'
LINE_STARTS = ("{|", ":", ";", "#", "*")
MODIFIERS = ("subst", "safesubst", "msgnw", "msg", "raw")


class Vocabulary:
    """The names of a wiki's variables and parser functions."""

    def __init__(self, site: Site) -> None:
        self.variable = lru_cache(50_000)(MagicWords(site, dict.fromkeys(variables.NAMES, "")).find)
        prefixes = dict.fromkeys((*MODIFIERS, *variables.NAMES), "") | functions.PREFIXES | control.PREFIXES
        self.function = lru_cache(5_000)(MagicWords(site, prefixes).find)

    def is_template(self, name: str) -> bool:
        prefix, colon, _ = name.partition(":")
        return not (self.variable(name) or name.startswith("#") or (colon and self.function(prefix)))


@lru_cache(maxsize=16)
def vocabulary(site: Site) -> Vocabulary:
    return Vocabulary(site)


class Expansion(Context):
    def __init__(self, wiki: Wiki, page: PageFacts) -> None:
        super().__init__(wiki, page)
        self.depth = 0
        self._page_steps = STEPS_A_PAGE
        self._vocabulary = vocabulary(wiki.site)
        self.root = Frame(self, Title(ARTICLE, page.title), None, [])

    def expand_top(self, nodes: Nodes, frame: Frame | None = None, allowed: int = STEPS_A_CALL) -> str | None:
        """Expand what stands in the article itself. None if that takes too much work."""
        self.steps = allowed = min(allowed, self._page_steps)
        self.depth = 0
        try:
            text = (frame or self.root).expand(nodes) if allowed > 0 else None
        except (OverLimit, RecursionError):
            text = None
        self._page_steps -= allowed - self.steps + STEPS_TO_START
        return text if text is not None and len(text) <= LONGEST_RESULT else None

    @property
    def is_exhausted(self) -> bool:
        return self._page_steps <= 0

    def call(self, call: Call, frame: Frame) -> str:
        written = call.name if type(call.name) is str else frame.expand(call.name)
        self.spend(len(call.parts))
        text = self.resolve(written.strip(SPACE), call.parts, frame)
        if text is None:
            return "{{" + "|".join([written, *map(frame.whole, call.parts)]) + "}}"
        return "\n" + text if text.startswith(LINE_STARTS) and not call.starts_line else text

    def resolve(self, name: str, parts: list[Part], frame: Frame) -> str | None:
        """A call's result, or None if `name` can name nothing, and the braces are text."""
        prefix, colon, first = name.partition(":")
        while colon and (word := self._vocabulary.function(prefix)):
            if word == "msgnw":
                title = self.wiki.template_title(first)
                found = title and self.wiki.source(title)
                return hold("nowiki", found[1]) if found else self.fail(name)
            if word not in MODIFIERS:
                return self._guarded(word, first.strip(SPACE), parts, frame)
            name = first.lstrip(SPACE)[:1000]
            prefix, colon, first = name.partition(":")
        if not parts and (word := self._vocabulary.variable(name)):
            return self._guarded(word, "", parts, frame)
        if name.startswith("#") and colon:
            return self.fail(prefix)
        if title := self.wiki.template_title(name):
            return self.transclude(title, parts, frame)
        return GAP if GAP in name else None

    def _guarded(self, word: str, first: str, parts: list[Part], frame: Frame) -> str:
        try:
            return self.function(word, first, parts, frame)
        except TemplateError:
            return ERROR

    def function(self, word: str, first: str, parts: list[Part], frame: Frame) -> str:
        if lazy := control.LAZY.get(word):
            return lazy(frame, first, parts)
        if word in variables.NAMES:
            return variables.value(self, word, first)
        arguments = [first, *(frame.whole(part).strip(SPACE) for part in parts)]
        return self.eager_function(word, arguments)

    def eager_function(self, word: str, arguments: list[str]) -> str:
        self.spend(5 + sum(map(len, arguments)) * 32 // CHARACTERS_A_STEP)
        return functions.call_eager(self, word, arguments)

    def transclude(self, title: Title, parts: list[Part], frame: Frame) -> str:
        definition = self.wiki.definition(title)
        if definition is None or frame.is_within(definition.title):
            return self.fail(self.wiki.template_name(title))
        return Frame(self, definition.title, frame, parts).expand(definition.nodes)
