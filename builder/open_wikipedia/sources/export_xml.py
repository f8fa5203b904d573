"""MediaWiki's export XML, read as it streams by."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import repeat
from typing import Any

from lxml import etree

from open_wikipedia.sources.source import Page, new_page
from open_wikipedia.wikis.site import Header

ROOT = re.compile(r"\{http://www\.mediawiki\.org/xml/export-0\.(\d+)/\}mediawiki")
SCHEMAS = range(8, 12)
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
FEED_SIZE, HEADER_SIZE = 1 << 18, 1 << 16
SAFE_DIGITS = 18  # fit into 64 bits


class ExportError(Exception):
    """Its message completes "FILE cannot be read: "."""


def _growing_tree(chunks: Iterable[bytes], tag: str | None) -> Iterator[tuple[Any, int | None]]:
    """The root element as it grows, with the end of the slice of its children that are whole."""
    parser = etree.XMLPullParser(
        ["start"], tag=tag, resolve_entities=False, no_network=True, huge_tree=True, remove_blank_text=True
    )
    root = None
    for chunk in chunks:
        for start in range(0, len(chunk), FEED_SIZE):
            try:
                parser.feed(chunk[start : start + FEED_SIZE])
            finally:  # what stands before a fault says where it is
                for _, element in parser.read_events():
                    root = element if root is None else root
                if root is not None:
                    yield root, -1
    try:
        yield parser.close(), None
    except etree.XMLSyntaxError as error:
        raise EOFError from error


def read_header(chunks: Iterable[bytes]) -> Header:
    import mwxml  # only the process that opens a dump needs it

    opening = b""
    for chunk in chunks:
        if len(opening := opening + chunk) >= HEADER_SIZE:  # a header has a few kilobytes
            break
    try:
        root, _ = next(_growing_tree([opening[:HEADER_SIZE]], None))
    except (etree.XMLSyntaxError, EOFError) as error:
        raise ExportError("it is not a MediaWiki XML dump") from error
    _check_root(root)
    language = root.get(XML_LANG, "")
    try:
        facts = mwxml.Dump.from_file(io.BytesIO(opening)).site_info
    except mwxml.errors.MalformedXML:  # it has no <siteinfo>
        return Header(language=language)
    except (SyntaxError, ValueError, TypeError, AssertionError) as error:
        raise ExportError(f"its header is cut short or corrupt ({error})") from error
    return Header(
        name=facts.name or "",
        database=facts.dbname or "",
        language=language,
        main_page_url=facts.base or "",
        case_sensitive=facts.case == "case-sensitive",
        namespaces=tuple((namespace.id, namespace.name) for namespace in facts.namespaces or ()),
    )


def _check_root(root: Any) -> None:
    schema = ROOT.fullmatch(root.tag)
    if not schema:
        raise ExportError(f"it is not a MediaWiki XML dump (its root element is <{root.tag[:80]}>)")
    if root.getroottree().docinfo.doctype:
        raise ExportError("it has a DOCTYPE, which no dump has; entities are never expanded")
    if int(schema[1]) not in SCHEMAS:
        raise ExportError(f"it has export schema 0.{schema[1]}, and only 0.{SCHEMAS[0]} to 0.{SCHEMAS[-1]} are known")


def _number(text: str | None, owner: str) -> int:
    try:
        number = int(text or "")
    except ValueError:
        number = None
    if number is None or abs(number) >= 2**63:
        raise ExportError(f"{owner} has no valid number, but {text!r}")
    return number


def _numbers(texts: list[Any], owners: Iterable[str]) -> list[int]:
    is_plain = all(map(str.isdecimal, texts)) and max(map(len, texts)) <= SAFE_DIGITS
    return list(map(int, texts) if is_plain else map(_number, texts, owners))


def read_pages(chunks: Iterable[bytes]) -> Iterator[Page]:
    """Each page, at its newest revision."""
    title = None
    try:
        for root, whole in _growing_tree(chunks, "{*}mediawiki"):
            schema = _schema(root.tag)
            schema.drop_old_revisions(root, whole)
            pages = schema.pages(root, whole)
            del root[:whole]  # which is fastest now that nothing refers to the elements
            title = pages[-1].title if pages else title
            yield from pages
    except (etree.XMLSyntaxError, KeyError) as error:
        problem = f"<{error.args[0]}> is missing" if isinstance(error, KeyError) else error.msg
        place = f" after the page {title!r}" if title else ""
        raise ExportError(f"its XML is corrupt{place}: {problem.partition(', line ')[0]}") from error


def _text(element: Any) -> bytes | None:
    text: bytes = etree.tostring(element, method="text", encoding="utf-8", with_tail=False)
    if not text and (element.get("deleted") or element.get("bytes", "0") != "0"):  # a stub dump has only sizes
        return None
    return text


class _Schema:
    """Reads pages a field at a time, which is twice as fast as element by element. In a path, `~` is the namespace."""

    def __init__(self, root_tag: str) -> None:
        self._prefix = root_tag[: root_tag.find("}") + 1]
        self._path = cache(self._compile)

    def _compile(self, path: str) -> Any:
        return etree.ETXPath(path.replace("~", self._prefix), smart_strings=False)

    def pages(self, root: Any, whole: int | None) -> list[Page]:
        elements = [element for element in root[:whole] if element.tag == self._prefix + "page"]
        if not elements:
            return []

        def found(path: str) -> list[Any]:
            """For each page, the first node on this path, or None."""
            first = path.replace("/", "[1]/") + "[1]"
            own, nodes = self._path(first), self._path(f"~page/{first}")(root)
            count = len(nodes) - (len(own(root[-1])) if whole else 0)  # without that of the unfinished page
            return nodes[:count] if count == len(elements) else [next(iter(own(page)), None) for page in elements]

        def field(path: str, default: str | None = None) -> list[str]:
            """Without a default, each page must have the element."""
            values = found(f"{path}/text()")
            if None not in values:
                return values
            if default is None and None in found(path):
                raise KeyError(path.rpartition("~")[2])
            return [value or default or "" for value in values]

        titles = field("~title")
        ids, namespaces = _numbers(field("~id"), titles), _numbers(field("~ns"), titles)
        texts = [None if element is None else _text(element) for element in found("~revision/~text")]
        revisions = _numbers(field("~revision/~id", "0"), repeat("a revision"))
        timestamps, models = field("~revision/~timestamp", ""), field("~revision/~model", "wikitext")
        if "" in timestamps and found("~revision").count(None) < found("~revision/~timestamp").count(None):
            raise KeyError("timestamp")
        targets = {mark.getparent(): mark.get("title", "") for mark in self._path("~page/~redirect")(root)}
        columns = ids, namespaces, titles, texts, revisions, timestamps, map(targets.get, elements), models
        return list(map(new_page, zip(*columns, strict=True)))

    def drop_old_revisions(self, root: Any, whole: int | None) -> None:
        """Also of the page that is not whole yet, for its history can be larger than memory."""
        for page in self._path("~page[~revision[2]]")(root):
            revisions = page.findall(self._prefix + "revision")[: whole if page is root[-1] else None]
            revisions.remove(max(revisions, key=self._age))
            for revision in revisions:
                page.remove(revision)

    def _age(self, revision: Any) -> tuple[str, int]:
        number = _number(revision.findtext(self._prefix + "id", "0"), "a revision")
        return revision.findtext(self._prefix + "timestamp", ""), number


_schema = cache(_Schema)
