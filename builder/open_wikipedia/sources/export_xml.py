"""MediaWiki's export XML, read as it streams by."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from lxml import etree

from open_wikipedia.languages.site import Header
from open_wikipedia.sources.source import Page

ROOT = re.compile(r"\{http://www\.mediawiki\.org/xml/export-0\.(\d+)/\}mediawiki")
SCHEMAS = range(8, 12)
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
FEED_SIZE = 1 << 16


class ExportError(Exception):
    """Its message completes "FILE cannot be read: "."""


def _events(chunks: Iterable[bytes], **options: Any) -> Iterator[Any]:
    parser = etree.XMLPullParser(resolve_entities=False, no_network=True, huge_tree=True, **options)
    for chunk in chunks:
        for start in range(0, len(chunk), FEED_SIZE):
            try:
                parser.feed(chunk[start : start + FEED_SIZE])
            finally:
                yield from parser.read_events()
    try:
        parser.close()
    except etree.XMLSyntaxError as error:
        raise ExportError("it is cut short: the XML ends before </mediawiki>") from error
    yield from parser.read_events()


def read_header(chunks: Iterable[bytes]) -> Header:
    root = None
    try:
        for event, element in _events(chunks, events=("start", "end")):
            if root is None:
                root = _checked_root(element)
            elif element.tag.endswith("}page") or (event == "end" and element.tag.endswith("}siteinfo")):
                break
    except (etree.XMLSyntaxError, ExportError) as error:
        if root is not None:
            raise ExportError(f"its header is cut short or corrupt ({error})") from error
        raise error if isinstance(error, _Refused) else ExportError("it is not a MediaWiki XML dump") from error
    assert root is not None
    namespaces = root.iterfind("{*}siteinfo/{*}namespaces/{*}namespace")
    return Header(
        name=root.findtext("{*}siteinfo/{*}sitename", ""),
        database=root.findtext("{*}siteinfo/{*}dbname", ""),
        language=root.get(XML_LANG, ""),
        main_page_url=root.findtext("{*}siteinfo/{*}base", ""),
        case_sensitive=root.findtext("{*}siteinfo/{*}case") == "case-sensitive",
        namespaces=tuple(
            (_number(namespace.get("key"), "a namespace"), namespace.text or "") for namespace in namespaces
        ),
    )


class _Refused(ExportError):
    pass


def _checked_root(root: Any) -> Any:
    schema = ROOT.fullmatch(root.tag)
    if not schema:
        raise _Refused(f"it is not a MediaWiki XML dump (its root element is <{root.tag[:80]}>)")
    if root.getroottree().docinfo.doctype:
        raise _Refused("it has a DOCTYPE, which no dump has; entities are never expanded")
    if int(schema[1]) not in SCHEMAS:
        raise _Refused(f"it has export schema 0.{schema[1]}, and only 0.{SCHEMAS[0]} to 0.{SCHEMAS[-1]} are known")
    return root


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
    newest: tuple[str, int, str | None, str] | None = None
    title, names = None, None
    try:
        for _, element in _events(chunks, tag=("{*}page", "{*}revision")):
            names = names or _Names(element.tag)
            fields = {child.tag: child for child in element}
            if element.tag == names.revision:
                revision = _revision(fields, names)
                newest = revision if newest is None or revision[:2] > newest[:2] else newest
            else:
                title = fields[names.title].text or ""
                timestamp, revision_id, text, model = newest or ("", 0, None, "wikitext")
                redirect = fields[names.redirect].get("title", "") if names.redirect in fields else None
                number, namespace = _number(fields[names.id].text, title), _number(fields[names.ns].text, title)
                yield Page(number, namespace, title, text, revision_id, timestamp, redirect, model)
                newest = None
            element.clear()
            # The parser still writes to the last element, so it is the one before that can go.
            if (previous := element.getprevious()) is not None and previous.tag == element.tag:
                element.getparent().remove(previous)
    except (etree.XMLSyntaxError, KeyError) as error:
        problem = f"<{error.args[0].partition('}')[2]}> is missing" if isinstance(error, KeyError) else error.msg
        place = f" after the page {title!r}" if title else ""
        raise ExportError(f"its XML is corrupt{place}: {problem.partition(', line ')[0]}") from error


class _Names:
    """The elements' names in the export's own schema."""

    def __init__(self, any_tag: str) -> None:
        prefix = any_tag[: any_tag.find("}") + 1]
        self.title, self.ns, self.id, self.redirect = (prefix + name for name in ("title", "ns", "id", "redirect"))
        self.revision, self.timestamp = prefix + "revision", prefix + "timestamp"
        self.text, self.model = prefix + "text", prefix + "model"


def _revision(fields: dict[str, Any], names: _Names) -> tuple[str, int, str | None, str]:
    content = fields.get(names.text)
    text = None if content is None else content.text
    # A stub dump gives a size but no text.
    if text is None and content is not None and not content.get("deleted") and content.get("bytes", "0") == "0":
        text = ""
    model = fields[names.model].text if names.model in fields else "wikitext"
    number = _number(fields[names.id].text, "a revision") if names.id in fields else 0
    return fields[names.timestamp].text or "", number, text, model
