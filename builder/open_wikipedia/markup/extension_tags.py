"""The first pass: comments, inclusion tags, and tags whose content is not ordinary wikitext."""

import re
from functools import cache

from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.markers import (
    BREAK,
    HELD,
    POEM,
    POEM_END,
    REFERENCES,
    SEAM,
    SHOWN,
    hold,
    release,
    start_block,
)

REMOVED = {
    **dict.fromkeys("ref hiero templatestyles indicator charinsert".split(), SHOWN),
    **dict.fromkeys("gallery imagemap timeline graph mapframe score quiz".split(), BREAK),
    **dict.fromkeys("inputbox categorytree templatedata dynamicpagelist".split(), BREAK),
    "references": REFERENCES,
    "section": "",
}
WITH_WIKITEXT = frozenset({"poem", "phonos", "maplink"})
EXTENSION_TAGS = frozenset({*REMOVED, *WITH_WIKITEXT, *"nowiki pre syntaxhighlight source math chem ce".split()})
INCLUSION_TAGS = frozenset({"noinclude", "includeonly", "onlyinclude"})

OPENING = re.compile(
    rf"""<(?:
        (?P<footnote> ref (?:\ [^<>]*+)? (?: (?<=/)> | >[^<]*+</ref> ) )  # the commonest tag, in one step
      | (?P<comment> !-- )
      | (?P<name> (?i: {"|".join(sorted(EXTENSION_TAGS))} | /?(?:{"|".join(sorted(INCLUSION_TAGS))}) ) )
        (?=[\s>]|/>) (?P<attributes> [^>]*+ ) (?P<end> >? )
    )""",
    re.VERBOSE | re.ASCII,
)
REST_OF_COMMENT_LINE = re.compile(r"(?:[ \t]*+<!--(?:[^-]++|-(?!->))*+-->)*+[ \t]*+(\n?)")
NOWIKI_PAIR = re.compile(r"<nowiki>((?:[^<]++|<(?!/nowiki>))*+)(</nowiki>)?", re.IGNORECASE)
ATTRIBUTE = re.compile(r"""\b(\w++)\s*+=\s*+(?:"([^"]*+)"?|'([^']*+)'?|([^\s/]++))""")
INLINE_CODE = re.compile(r"\binline\b|\benclose\s*=\s*.?none", re.IGNORECASE)
CODE_LANGUAGE = re.compile(r"""\blang\s*=\s*["']?([\w+#.-]+)""")
DISPLAYED_FORMULA = re.compile(r"\bdisplay\s*=\s*.?block")


@cache
def _closing(name: str) -> re.Pattern[str]:
    return re.compile(rf"</(?i:{name})\s*>")


def render_tag(name: str, attributes: str, content: str) -> str:
    """What stands for an extension tag in the later passes."""
    if name not in WITH_WIKITEXT and HELD in content:  # `#tag` passes content whose own tags are resolved
        content = release(content)
    match name:
        case "nowiki":
            return hold("nowiki", decode_entities(content))
        case "pre":
            return _code_block("", decode_entities(NOWIKI_PAIR.sub(lambda pair: pair[1 if pair[2] else 0], content)))
        case "syntaxhighlight" | "source":
            if INLINE_CODE.search(attributes):
                return hold("code", content.strip())
            language = CODE_LANGUAGE.search(attributes)
            return _code_block(language[1] if language else "", content)
        case "math" | "chem" | "ce":
            kind = "math" if name == "math" else "chem"
            if DISPLAYED_FORMULA.search(attributes):
                return f"{start_block('formula')}{hold(kind, content.strip())}{BREAK}"
            return hold(kind, content.strip())
        case "poem":
            return f"{POEM}{content}{POEM_END}"
        case "phonos":
            return _label(content.strip() or _attribute("ipa", attributes))
        case "maplink":
            return _label(_attribute("text", attributes))
    return REMOVED[name]


def _attribute(name: str, attributes: str) -> str:
    return next((("".join(value)) for key, *value in ATTRIBUTE.findall(attributes) if key.lower() == name), "")


def _label(wikitext: str) -> str:
    """What a button says."""
    return SEAM + wikitext.replace("\n", " ") + SEAM if wikitext else SHOWN


def _code_block(language: str, code: str) -> str:
    return f"{start_block('code ' + language)}{hold('pre', code.lstrip(chr(10)).rstrip())}{BREAK}"


def strip_tags(text: str, *, transcluded: bool = False, footnotes: list[str] | None = None) -> str:
    """Resolve the tags of a page that is read as itself, or `transcluded` into another.

    The wikitext inside `<ref>` and `<references>` is added to `footnotes`, with its own tags resolved.
    """
    if transcluded and "<onlyinclude>" in text and "</onlyinclude>" in text:
        text = "".join(part.partition("</onlyinclude>")[0] for part in text.split("<onlyinclude>")[1:])
    return _strip(text, "noinclude" if transcluded else "includeonly", footnotes) if "<" in text else text


def _strip(text: str, skipped_tag: str, footnotes: list[str] | None) -> str:
    pieces: list[str] = []
    never_closed: set[str] = set()  # searching again for each of their openings would be quadratic
    done = position = comments_end = 0
    while tag := OPENING.search(text, position):
        start, position = tag.span()
        replacement = ""
        if tag.lastgroup == "footnote":
            replacement = SHOWN
            if footnotes is not None and (note := tag[0].partition(">")[2].removesuffix("</ref>")):
                footnotes.append(note)
        elif tag.lastgroup == "comment":
            end = text.find("-->", position)
            position = end + 3 if end >= 0 else len(text)
            # A line of nothing but comments goes whole, and does not end the paragraph.
            line_start = done + len(text[done:start].rstrip(" \t"))
            if start >= comments_end and line_start and text[line_start - 1] == "\n":
                rest = REST_OF_COMMENT_LINE.match(text, position)
                assert rest is not None
                comments_end = rest.end()
                if rest[1]:
                    start, position = line_start, comments_end
        elif not tag["end"]:
            break
        elif (name := tag["name"].lower()) == skipped_tag or name in EXTENSION_TAGS:
            attributes, content = tag["attributes"], ""
            if not attributes.endswith("/"):
                if closing := name not in never_closed and _closing(name).search(text, position):
                    content, position = text[position : closing.start()], closing.end()
                elif name == skipped_tag:
                    position = len(text)
                else:
                    never_closed.add(name)
                    continue
            if name in WITH_WIKITEXT:
                content = _strip(content, skipped_tag, footnotes)
            elif footnotes is not None and content and name in ("ref", "references"):
                footnotes.append(_strip(content, skipped_tag, footnotes))
            if name != skipped_tag:
                replacement = render_tag(name, attributes, content)
        pieces += text[done:start], replacement
        done = position
    pieces.append(text[done:])
    return "".join(pieces)
