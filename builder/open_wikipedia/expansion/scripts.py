"""`#invoke`, and frames as modules see them."""

from collections.abc import Mapping
from functools import lru_cache, partial

from open_wikipedia.errors import TemplateError
from open_wikipedia.expansion import names, wikidata
from open_wikipedia.expansion.braces import Part
from open_wikipedia.expansion.contracts import contract_of
from open_wikipedia.expansion.evaluator import Evaluator, Run
from open_wikipedia.expansion.frame import SPACE, Frame
from open_wikipedia.lua.protocol import Arguments
from open_wikipedia.wikis.site import MODULE, Site, Title


def _parts(arguments: Arguments) -> list[Part]:
    return [Part(name, value) for name, value in arguments]


class _ModuleFrame:
    __slots__ = ("_evaluator", "_frame")

    def __init__(self, evaluator: Evaluator, frame: Frame) -> None:
        self._evaluator = evaluator
        self._frame = frame

    @property
    def title(self) -> Title:
        return self._frame.title

    def known_arguments(self) -> Mapping[str, str | None]:
        frame = self._frame
        return dict.fromkeys(frame.pending) | frame.values if frame.pending else frame.values

    def argument(self, name: str) -> str | None:
        return self._frame.argument(name)

    def child(self, title: Title, arguments: Arguments) -> "_ModuleFrame":
        return _ModuleFrame(self._evaluator, self._evaluator.binder(_parts(arguments))(self._frame, title))

    def preprocess(self, wikitext: str) -> str:
        self._frame.context.spend(len(wikitext) // 4)
        return self._evaluator.snippet(wikitext)(self._frame)

    def template(self, name: str, arguments: Arguments) -> str:
        evaluator = self._evaluator
        title = evaluator.wiki.template_title(name)
        if title is None or evaluator.template(title) is None:
            raise TemplateError(f'template "{name}" does not exist')
        return evaluator.transclude(title, evaluator.binder(_parts(arguments)), self._frame)

    def function(self, name: str, arguments: Arguments) -> str:
        parts = _parts(arguments)
        if ":" not in name:
            if not parts or parts[0].name is not None:
                raise TemplateError("at least one unnamed parameter is required")
            name = f"{name}:{parts.pop(0).value}"
        word, first = self._evaluator.names.split(name, True)
        if word in names.NOT_FUNCTIONS:
            raise TemplateError(f'function "{name.partition(":")[0]}" was not found')
        return self._evaluator.prepare(word, parts)(self._frame, first.strip(SPACE))


@lru_cache(4096)
def module_title(site: Site, name: str) -> Title | None:
    title = site.title(name, MODULE)
    return title if title and title.namespace == MODULE else None


def invoke(evaluator: Evaluator, parts: list[Part]) -> Run:
    wiki, site = evaluator.wiki, evaluator.wiki.site
    function_of, bind = evaluator.argument(parts, 0), evaluator.binder(parts[1:])

    def run(caller: Frame, module: str) -> str:
        title = module_title(site, module)
        if title is None or not wiki.exists(title):
            return caller.context.fail(site.full_name(title) if title else "#invoke")
        name, function = site.full_name(title), function_of(caller)

        def in_lua(frame: Frame) -> str:
            own, parent = _ModuleFrame(evaluator, frame), _ModuleFrame(evaluator, caller)
            run_module = partial(wiki.lua.invoke, frame.context, name, function, own, parent)
            if frame.context.assumes_values and "gives" not in contract_of(wiki, title):
                return wikidata.as_if_answered(frame.context, run_module)
            return run_module()

        return evaluator.enter((title, function), in_lua, bind(caller, title))

    return run
