"""MediaWiki's export XML, read as it streams by."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import cache
from operator import itemgetter
from typing import Any

from lxml import etree

from open_wikipedia.sources.source import Page
from open_wikipedia.wikis.site import Header

ROOT = re.compile(r"\{http://www\.mediawiki\.org/xml/export-0\.(\d+)/\}mediawiki")
SCHEMAS = range(8, 12)
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
FEED_SIZE = 1 << 16
AGE = itemgetter(0, 1)  # of a revision: its timestamp, then its id


class ExportError(Exception):
    """Its message completes "FILE cannot be read: "."""


def _growing_tree(chunks: Iterable[bytes], tag: str | None) -> Iterator[tuple[Any, int | None]]:
    """The root element as it grows, with the end of the slice of its children that are whole."""
    parser = etree.XMLPullParser(["start"], tag=tag, resolve_entities=False, no_network=True, huge_tree=True)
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
        if len(opening := opening + chunk) >= FEED_SIZE:  # a header has a few kilobytes
            break
    try:
        root, _ = next(_growing_tree([opening], None))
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


def read_pages(chunks: Iterable[bytes]) -> Iterator[Page]:
    """Each page, at its newest revision."""
    title = None
    try:
        for root, whole in _growing_tree(chunks, "{*}mediawiki"):
            schema = _schema(root.tag)
            # Elements are freed fastest when nothing refers to them, so none is kept in a variable.
            pages = [schema.page(element) for element in root[:whole] if element.tag == schema.page_tag]
            del root[:whole]
            if len(root):
                schema.drop_old_revisions(root[-1])
            title = pages[-1].title if pages else title
            yield from pages
    except (etree.XMLSyntaxError, KeyError) as error:
        problem = f"<{error.args[0].partition('}')[2]}> is missing" if isinstance(error, KeyError) else error.msg
        place = f" after the page {title!r}" if title else ""
        raise ExportError(f"its XML is corrupt{place}: {problem.partition(', line ')[0]}") from error


class _Schema:
    """Reads elements by their names in the export's own schema."""

    def __init__(self, root_tag: str) -> None:
        prefix = root_tag[: root_tag.find("}") + 1]
        self.page_tag, self._title, self._ns, self._id = (prefix + name for name in ("page", "title", "ns", "id"))
        self._redirect, self._revision = prefix + "redirect", prefix + "revision"
        self._timestamp, self._text, self._model = prefix + "timestamp", prefix + "text", prefix + "model"

    def page(self, element: Any) -> Page:
        fields = {child.tag: child for child in element}
        title = fields[self._title].text or ""
        number, namespace = _number(fields[self._id].text, title), _number(fields[self._ns].text, title)
        redirect = fields[self._redirect].get("title", "") if self._redirect in fields else None
        if self._revision not in fields:
            return Page(number, namespace, title, None, 0, "", redirect, "wikitext")
        if len(fields) == len(element):
            timestamp, revision, text, model = self._read_revision(fields[self._revision])
        else:
            timestamp, revision, text, model = max(map(self._read_revision, element.findall(self._revision)), key=AGE)
        return Page(number, namespace, title, text, revision, timestamp, redirect, model)

    def drop_old_revisions(self, unfinished_page: Any) -> None:
        """A page's history can be larger than memory."""
        whole = unfinished_page.findall(self._revision)[:-1]
        if len(whole) > 1:
            whole.remove(max(whole, key=lambda revision: AGE(self._read_revision(revision))))
            for revision in whole:
                unfinished_page.remove(revision)

    def _read_revision(self, element: Any) -> tuple[str, int, bytes | None, str]:
        fields = {child.tag: child for child in element}
        content: Any = fields.get(self._text)
        text = None if content is None else etree.tostring(content, method="text", encoding="utf-8", with_tail=False)
        if text == b"" and (content.get("deleted") or content.get("bytes", "0") != "0"):  # a stub dump has only sizes
            text = None
        model = fields[self._model].text if self._model in fields else "wikitext"
        number = _number(fields[self._id].text, "a revision") if self._id in fields else 0
        return fields[self._timestamp].text or "", number, text, model


_schema = cache(_Schema)
