"""Links: each becomes its label, but for those to files, categories and other languages, which go."""

import re
from functools import lru_cache
from urllib.parse import quote_plus, unquote

from open_wikipedia.markup.entities import decode_entities
from open_wikipedia.markup.markers import (
    BREAK,
    LINK,
    LINK_END,
    SEAM,
    SHOWN,
    follows,
    hold,
    release,
    without,
    without_reserved,
)
from open_wikipedia.markup.quotes import resolve_quotes
from open_wikipedia.wikis.site import ARTICLE, CATEGORY, FILE, MEDIA, Site, Target

PROTOCOL = r"(?i:(?:https?|ftps?|sftp|ssh|git|svn|ircs?|gopher|telnet|nntp|mms|redis|worldwind):)?//"
PROTOCOL += r"|(?i:mailto|news|urn|geo|tel|sips?|sms|xmpp|magnet|bitcoin|matrix):"
URL_CHARACTER = r'[^\[\]<>"\s\x00-\x1f\x7f]'
URL = rf"(?:{PROTOCOL})(?:{URL_CHARACTER}|\[[0-9A-Fa-f:.]++\]){URL_CHARACTER}*+"  # in brackets, an IPv6 address
# The rest of a bare address that is not shown as it is typed.
ODD_ADDRESS = re.compile(rf'://(?:[^\[\]<>"\s\x00-\x1f\x7f|&:]++|:(?!//)|&(?!#?\w++;))*+[|&]{URL_CHARACTER}*+')
ADDRESS_END = re.compile(r"&(?:lt|gt|nbsp|#x0*(?:3[CcEe]|[Aa]0)|#0*(?:60|62|160));|\Z")
JOINERS = "\u200b\u200c\u200d"
ESCAPED_IN_ADDRESS = re.compile(r'[\[\]"|\x00-\x20]')
# Nine links in ten: no prefix, and a label that cannot be read as markup once its brackets are gone.
_ORDINARY = r"""(?:[^\[\]|:<>{}'%\x00-\x1f\x7f]++\|)?+
    ( [^\[\]|:<>{}'%\x00-\x20\x7f*\#;=/-] [^\[\]|:<>{}'%\x00-\x1f\x7f]*+ ) \]\]"""
ORDINARY = re.compile(rf"\[(?<!\[\[)\[ {_ORDINARY}", re.VERBOSE)
ORDINARY_WITH_TARGET = re.compile(rf"\[(?<!\[\[)\[ (?=([^\[\]|]*+)) {_ORDINARY}", re.VERBOSE)
PLAIN_TITLE = re.compile(r"[A-Za-hj-z0-9](?: ?[A-Za-z0-9(),'-]++){0,12}+(?<!.{256})")  # needs only its capital
CATEGORY_LINK = re.compile(r"\[\[(([^\[\]|:\n]++):[^\[\]|\n]++)(?:\|[^\[\]]*+)?\]\]")
OPENING = re.compile(r"\[\[")  # splits faster than `str.split`
TARGET = re.compile(r"[^\[\]|<>{}\x00\x01\x03-\x07\x09-\x1f\x7f]++")
EXTERNAL = re.compile(rf"\[({URL})[^\S\n]*+([^\]\n]*+)(\]?)")
STARTS_AS_URL = re.compile(rf" *(?:{PROTOCOL})")
MEDIA_FILE = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|webm|og[gv])\s*$", re.IGNORECASE)
PLACEMENTS = "thumbnail manualthumb framed left right center none".split()
LANGUAGE = "language"


class Links:
    def __init__(self, site: Site, *, marks: bool) -> None:
        self._site = site
        self.leaves_marks = marks
        self._kind = lru_cache(4096)(self._kind_of_prefix)
        self.target = lru_cache(50_000)(self._target)
        names = "|".join(map(re.escape, {"Category", site.namespace_names.get(CATEGORY, "Category")}))
        self._category_line = re.compile(rf"\n\[\[(?:{names}):[^\[\]<>{{}}%\x00-\x1f\x7f]++\]\](?=\n)")
        words = (re.escape(word) for name in PLACEMENTS for word in site.magic_words(f"img_{name}"))
        self._placement = re.compile(rf"\|\s*+(?:{'|'.join(words)})\s*(?:\||$)".replace(r"\$1", "[^|]*+"))

    def categories(self, text: str) -> tuple[str, ...]:
        """The categories that `text` puts its page in, also from tables and hidden elements."""
        written = (link for link, prefix in CATEGORY_LINK.findall(text) if self._kind(prefix) == CATEGORY)
        titles = (self._site.title(decode_entities(unquote(link))) for link in written)
        return tuple(dict.fromkeys(title.name for title in titles if title))

    def resolve(self, text: str) -> str:
        """Replace the internal links."""
        parts = (ORDINARY_WITH_TARGET if self.leaves_marks else ORDINARY).split(text)
        parts[-1] = self._category_line.sub("", parts[-1])  # the commonest of the others end the page
        if self.leaves_marks:  # text, target, label, text, ...
            parts[1::3] = [f"{LINK}{target}{LINK}" for target in parts[1::3]]
            parts[2::3] = [label + LINK_END for label in parts[2::3]]
        text = ("" if self.leaves_marks else SEAM).join(parts)
        return self._resolve_others(text) if "[" in text else text

    def _resolve_others(self, text: str) -> str:
        before, *openings = OPENING.split(text)
        pieces = [before]
        file_start = 0  # a caption can hold links, so a file ends at the first spare `]]`
        spans_lines = False
        for opening in openings:
            inner, closed, after = opening.partition("]]") if file_start else _until_closed(opening)
            target, bar, label = inner.partition("|")
            spans_lines = bool(file_start) and (spans_lines or "\n" in pieces[-1] or "\n" in pieces[-2])
            is_valid = (bar or closed) and TARGET.fullmatch(target)
            if is_valid and closed and (label or not bar):
                link = self._link(target, label)
                if link is None:
                    link = f"[[{inner}]]"
                elif link == BREAK and spans_lines:  # the file before it was never closed
                    file_start = 0
                elif not link:  # a category or language link takes the line breaks before it along
                    pieces[-1] = _without_line_breaks(pieces[-1])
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

    def _link(self, target: str, label: str) -> str | None:
        """None if the brackets hold an external link, or a name that no page can have."""
        title = target.lstrip(" ")
        if "%" in title and not TARGET.fullmatch(title := unquote(title).lstrip(" ")):
            return None
        prefix, colon, name = title.partition(":")
        kind = self._kind(prefix) if colon and prefix else None
        if kind == CATEGORY:
            return ""
        if kind == FILE or (kind is None and colon and prefix and label and self._is_file_by_look(prefix, name, label)):
            return self._file("|" + label)
        if STARTS_AS_URL.match(target):
            return None
        if kind == LANGUAGE:
            return ""
        title = title.removeprefix(":")
        if "''" in label:
            label = resolve_quotes(label, marks=self.leaves_marks, glottal_stops=self._site.has_glottal_stops)
        label = label.replace("[", "[" + SEAM)  # a label holds no other link
        start, end = (_link_start(title), LINK_END) if self.leaves_marks else (SEAM, SEAM)
        return start + (label or title.replace("'", "'" + SEAM)) + end

    def _is_file_by_look(self, prefix: str, name: str, label: str) -> bool:
        """A wiki can be configured with more names for its file namespace than its language and its dump give."""
        return bool(MEDIA_FILE.search(name) and self._placement.search("|" + label)) and (
            prefix.lower() not in self._site.interwikis
        )

    def _file(self, options: str) -> str:
        return BREAK if self._placement.search(options) else SHOWN

    def _target(self, written: str) -> Target | str:
        """Where a link leads, given what stands between its two LINK markers."""
        if PLAIN_TITLE.fullmatch(written):
            return Target("", ARTICLE, written if self._site.case_sensitive else written[0].upper() + written[1:], "")
        written = without_reserved(release(decode_entities(written))).strip()
        if written.startswith("["):
            return "https:" + written[1:] if written.startswith("[//") else written[1:]
        target = self._site.target(written) or Target("", ARTICLE, "", "")
        return target._replace(namespace=FILE) if target.namespace == MEDIA else target

    def resolve_external(self, text: str) -> str:
        """Replace the bracketed links, and write the bare ones as the page does."""
        text = EXTERNAL.sub(self._external, text) if "[" in text else text
        return ODD_ADDRESS.sub(_shown_address, text) if follows("/", ":", text) else text

    def _external(self, link: re.Match[str]) -> str:
        url, label, closed = link.groups()
        if not closed:
            return link[0]
        label = label.replace("|", SEAM + "|") or SHOWN  # without a label, the page shows a number
        return _link_start("[" + url) + label + LINK_END if self.leaves_marks else SEAM + label + SEAM


def _shown_address(address: re.Match[str]) -> str:
    end = ADDRESS_END.search(address[0])
    assert end is not None
    decoded = without(JOINERS, decode_entities(address[0][: end.start()]))
    escaped = ESCAPED_IN_ADDRESS.sub(lambda unsafe: quote_plus(unsafe[0]), decoded)
    return escaped.replace("&", "&amp;") + address[0][end.start() :]


def _link_start(target: str) -> str:
    return LINK + (hold("nowiki", target) if "''" in target else target) + LINK


def _without_line_breaks(text: str) -> str:
    """Without those at its end, unless they end a heading."""
    kept = text.rstrip(" \t\n")
    spaces, line_break, _ = text[len(kept) :].partition("\n")
    return kept + spaces + (line_break + SEAM if kept.endswith("=") else "")


def _until_closed(text: str) -> tuple[str, str, str]:
    """Split at the `]]` that ends a link. In `[a]]]` the first bracket belongs to the label."""
    label, closed, after = text.partition("]]")
    if after[:1] == "]" and "[" in label:
        return label + "]", closed, after[1:]
    return label, closed, after
