"""Links: each becomes its label, but for those to files, categories and other languages, which go."""

import re
from functools import lru_cache
from urllib.parse import unquote

from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.markers import BREAK, GAP, LINK_END, SHOWN, hold
from open_wikipedia.markup.quotes import resolve_quotes
from open_wikipedia.wikis.site import CATEGORY, FILE, MEDIA, Site, url_escape

PROTOCOL = r"(?i:(?:https?|ftps?|sftp|ssh|git|svn|ircs?|gopher|telnet|nntp|mms|redis|worldwind):)?//"
PROTOCOL += r"|(?i:mailto|news|urn|geo|tel|sips?|sms|xmpp|magnet|bitcoin|matrix):"
URL = rf'(?:{PROTOCOL})[^\[\]<>"\s\x00-\x1f\x7f]++'
# Nine links in ten: no prefix, and a label that cannot be read as markup once its brackets are gone.
ORDINARY = re.compile(
    r"""\[(?<!\[\[)\[ (?:[^\[\]|:<>{}\x00-\x1f\x7f]++\|)?+
        ( [^\[\]|:<>{}'%\x00-\x20\x7f*\#;=/-] [^\[\]|:<>{}'%\x00-\x1f\x7f]*+ ) \]\]""",
    re.VERBOSE,
)
OPENING = re.compile(r"\[\[")  # splits faster than `str.split`
TARGET = re.compile(r"[^\[\]|<>{}\x00\x01\x03-\x1f\x7f]++")
EXTERNAL = re.compile(rf"\[({URL})[^\S\n]*+([^\]\n]*+)(\]?)")
STARTS_AS_URL = re.compile(rf" *(?:{PROTOCOL})")
MEDIA_FILE = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|webm|og[gv])\s*$", re.IGNORECASE)
PLACEMENTS = "thumbnail manualthumb framed left right center none".split()
LANGUAGE = "language"


class Links:
    def __init__(self, site: Site, *, marks: bool) -> None:
        self._site = site
        self._marks = marks
        self._kind = lru_cache(4096)(self._kind_of_prefix)
        words = (re.escape(word) for name in PLACEMENTS for word in site.magic_words(f"img_{name}"))
        self._placement = re.compile(rf"\|\s*+(?:{'|'.join(words)})\s*(?:\||$)".replace(r"\$1", "[^|]*+"))

    def resolve(self, text: str, categories: list[str] | None = None) -> str:
        """Replace the internal links, and add the categories among them to `categories`."""
        if not self._marks:
            text = "".join(ORDINARY.split(text))
        before, *openings = OPENING.split(text)
        pieces = [before]
        file_start = 0  # a caption can hold links, so a file ends at the first spare `]]`
        for opening in openings:
            inner, closed, after = _until_closed(opening)
            target, bar, label = inner.partition("|")
            is_valid = (bar or closed) and TARGET.fullmatch(target)
            if is_valid and closed and (label or not bar):
                link = self._link(target, label, categories)
                if link is None:
                    link = f"[[{inner}]]"
                elif link == BREAK:
                    file_start = 0
                elif not link:  # a category or language link takes the white space before it along
                    pieces[-1] = pieces[-1].rstrip(" \t\n")
                pieces.append(link)
            else:
                if not closed:
                    file_start = len(pieces) if is_valid and self._is_file(target) else 0
                pieces.append(f"[[{inner}{closed}")
            if file_start and "]]" in after:
                caption, _, after = _until_closed(after)
                pieces[file_start:] = [self._file("".join(pieces[file_start:]) + caption)]
                file_start = 0
            pieces.append(after)
        return "".join(pieces)

    def _is_file(self, target: str) -> bool:
        prefix, colon, _ = target.partition(":")
        return bool(colon) and self._kind(prefix) == FILE

    def _kind_of_prefix(self, prefix: str) -> int | str | None:
        """A namespace's number, LANGUAGE, or None."""
        namespace = self._site.namespace(prefix)
        return LANGUAGE if namespace is None and prefix.strip().lower() in self._site.language_prefixes else namespace

    def _link(self, target: str, label: str, categories: list[str] | None) -> str | None:
        """None if the brackets hold an external link, or a name that no page can have."""
        title = target.lstrip(" ")
        if "%" in title and not TARGET.fullmatch(title := unquote(title).lstrip(" ")):
            return None
        prefix, colon, name = title.partition(":")
        kind = self._kind(prefix) if colon and prefix else None
        if kind == CATEGORY:
            if categories is not None and (category := self._site.title(decode_entities(title))):
                categories.append(category.name)
            return ""
        if kind == FILE or (kind is None and colon and prefix and label and self._is_file_by_look(prefix, name, label)):
            return self._file("|" + label)
        if STARTS_AS_URL.match(target):
            return None
        if kind == LANGUAGE:
            return ""
        title = title.removeprefix(":")
        if "''" in label:
            label = resolve_quotes(label, marks=self._marks, glottal_stops=self._site.has_glottal_stops)
        start, end = (hold("link", self._url(title)), LINK_END) if self._marks else (SHOWN, SHOWN)
        return start + (label or title.replace("''", "'" + SHOWN + "'")) + end

    def _is_file_by_look(self, prefix: str, name: str, label: str) -> bool:
        """A wiki can be configured with more names for its file namespace than its language and its dump give."""
        return bool(MEDIA_FILE.search(name) and self._placement.search("|" + label)) and (
            prefix.lower() not in self._site.interwikis
        )

    def _file(self, options: str) -> str:
        return BREAK if self._placement.search(options) else SHOWN

    def _url(self, target: str) -> str:
        page, hash_sign, fragment = decode_entities(target).replace(GAP, "").strip().partition("#")
        anchor = hash_sign and hash_sign + url_escape(fragment.strip())
        prefix, colon, name = page.partition(":")
        if colon and self._site.namespace(prefix := prefix.strip().lower()) is None:
            if prefix in self._site.language_prefixes:
                return f"https://{prefix}.wikipedia.org/wiki/{url_escape(name.strip())}{anchor}"
            if prefix in self._site.interwikis:
                return self._site.interwikis[prefix].replace("$1", url_escape(name.strip())) + anchor
        title = self._site.title(page)
        if title and title.namespace == MEDIA:
            title = title._replace(namespace=FILE)
        return (self._site.url(self._site.full_name(title)) if title else "") + anchor

    def resolve_external(self, text: str) -> str:
        return EXTERNAL.sub(self._external, text)

    def _external(self, link: re.Match[str]) -> str:
        url, label, closed = link.groups()
        if not closed:
            return link[0]
        if self._marks and label:
            return hold("link", decode_entities("https:" + url if url.startswith("//") else url)) + label + LINK_END
        return SHOWN + label + SHOWN


def _until_closed(text: str) -> tuple[str, str, str]:
    """Split at the `]]` that ends a link. In `[a]]]` the first bracket belongs to the label."""
    label, closed, after = text.partition("]]")
    if after[:1] == "]" and "[" in label:
        return label + "]", closed, after[1:]
    return label, closed, after
