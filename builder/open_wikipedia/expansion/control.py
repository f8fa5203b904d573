"""The parser functions that expand their own arguments."""

from collections.abc import Callable

from open_wikipedia.expansion.braces import Part
from open_wikipedia.expansion.conditions import CONDITIONS
from open_wikipedia.expansion.frame import SPACE, Frame
from open_wikipedia.markup.extension_tags import EXTENSION_TAGS, REMOVED, render_tag
from open_wikipedia.markup.markers import BREAK
from open_wikipedia.wikis.site import MODULE


def _tag(frame: Frame, name: str, parts: list[Part]) -> str:
    name = name.lower()
    if name in REMOVED:
        return REMOVED[name]
    content = frame.whole(parts[0]) if parts else ""
    attributes = "".join(
        f' {frame.expand(part.name).strip(SPACE)}="{frame.expand(part.value).strip(SPACE + chr(34) + chr(39))}"'
        for part in parts[1:]
        if part.name is not None
    )
    return (
        render_tag(name, attributes, content) if name in EXTENSION_TAGS else f"<{name}{attributes}>{content}</{name}>"
    )


def _invoke(frame: Frame, module: str, parts: list[Part]) -> str:
    expansion = frame.expansion
    title = expansion.site.title(module, MODULE)
    if title is None or title.namespace != MODULE or not expansion.wiki.exists(title):
        return expansion.fail(expansion.site.full_name(title) if title else "#invoke")
    return expansion.wiki.lua.invoke(title, frame.trimmed(parts, 0), Frame(expansion, title, frame, parts[1:]))


def _wikidata(frame: Frame, _first: str, _parts: list[Part]) -> str:
    frame.expansion.asked_wikidata = True
    return ""


# These take the first argument, and the others unexpanded.
LAZY: dict[str, Callable[[Frame, str, list[Part]], str]] = {
    **CONDITIONS,
    "tag": _tag,
    "invoke": _invoke,
    "property": _wikidata,
    "statements": _wikidata,
    **dict.fromkeys(("categorytree", "babel"), lambda *_: BREAK),
    **dict.fromkeys(
        """assessment cascadingsources coordinates defaultsort displaytitle filepath isin noexternallanglinks
        PAGEBANNER protectionexpiry protectionlevel related shortdesc""".split(),
        lambda *_: "",
    ),
}
WITH_HASH = """assessment babel categorytree coordinates if ifeq iferror ifexist ifexpr invoke isin property related
    statements switch tag""".split()
PREFIXES = {word: "#" if word in WITH_HASH else "" for word in LAZY}
