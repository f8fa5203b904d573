"""HTML tags: blocks break the text, inline tags vanish, and what a page sets apart from its text is removed."""

import re

from open_wikipedia.markup.attributes import stand_in
from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.markers import BOLD, BREAK, CODE, ITALIC, LINE, SHOWN, release, start_block

INLINE = """abbr b bdi bdo big cite code data del dfn em font i ins kbd langconvert link mark meta q rb rp rt rtc
    ruby s samp small span strike strong sub sup time tt u var wbr""".split()
BLOCK = "caption center div dl figure hr ol p table tbody td tfoot th thead tr ul".split()
BLOCK_KINDS = {"li": "*", "dd": ":", "dt": ";", **{f"h{level}": "=" * level for level in range(1, 7)}}

REPLACEMENTS = {
    **{slash + name: SHOWN for name in INLINE for slash in ("", "/")},
    **{slash + name: BREAK for name in (*BLOCK, *BLOCK_KINDS) for slash in ("", "/")},
    **{name: start_block(kind) for name, kind in BLOCK_KINDS.items()},
    **{name: start_block(f"@{name}") + BREAK for name in ("blockquote", "/blockquote")},
    **dict.fromkeys(("br", "/br"), LINE),
}
STYLES = {"i": ITALIC, "em": ITALIC, "b": BOLD, "strong": BOLD, "code": CODE, "tt": CODE, "kbd": CODE, "samp": CODE}

TAG = re.compile(r"<(/?[A-Za-z][A-Za-z0-9]*+)((?:[\s/][^<>]*+)?)>")
CATEGORY_LINK = re.compile(r"\[\[[^\[\]|:]++:[^\[\]|]*+\]\]")
LABELLED_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
# `[http://...` opens an external link, whose brackets are not shown.
BRACKETED = re.compile(r"['\s\x00-\x1f]*+\[(?!(?:https?:)?//).*\]['\s\x00-\x1f]*+")


def resolve_html(text: str, *, marks: bool) -> str:
    """Replace each tag that MediaWiki allows. Any other stays, as it does on the page."""
    pieces = TAG.split(text)  # text, name, attributes, text, ...
    open_elements: dict[str, list[tuple[int, str | None]]] = {}
    removed: dict[int, tuple[int, str]] = {}
    line_start = 0
    for index in range(1, len(pieces), 3):
        name, attributes = pieces[index].lower(), pieces[index + 1]
        replacement = REPLACEMENTS.get(name)
        if marks and ("\n" in pieces[index - 1] or BREAK in (replacement or "")):
            line_start = index
        if replacement is None:
            pieces[index], pieces[index + 1] = "<" + pieces[index], attributes + ">"
            continue
        pieces[index], pieces[index + 1] = replacement, ""
        if name[0] != "/":
            hidden = stand_in(attributes) if "=" in attributes else None
            open_elements.setdefault(name, []).append((index, hidden))
        elif unclosed := open_elements.get(name[1:]):
            start, hidden = unclosed.pop()
            if name == "/sup" and _is_bracketed(pieces, start, index):
                hidden = SHOWN
            if hidden:
                removed[start] = index, BREAK if BREAK in replacement and BREAK not in hidden else hidden
            elif marks and start >= line_start and name[1:] in STYLES:
                pieces[start] = pieces[index] = STYLES[name[1:]]
    kept, done = [], 0
    for start, (end, replacement) in sorted(removed.items()):
        if start >= done:
            kept += [*pieces[done:start], replacement]
            done = end + 1
    return "".join(kept + pieces[done:])


def _is_bracketed(pieces: list[str], start: int, end: int) -> bool:
    """Whether a superscript is a mark such as [citation needed]."""
    if (
        end - start > 60
        or len(content := "".join(pieces[start:end])) > 1000
        or "]" not in release(decode_entities(content))
    ):
        return False
    shown = LABELLED_LINK.sub(r"\1", CATEGORY_LINK.sub("", content))
    return bool(BRACKETED.fullmatch(release(decode_entities(shown))))
