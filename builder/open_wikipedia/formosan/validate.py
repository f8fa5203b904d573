"""Read a corpus's XML, and name the file and line of everything that breaks the format."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.formosan.corpus_xml import XML_LANG

ISO_639_3 = re.compile("[a-z]{3}")
PARSER_OPTIONS = {"resolve_entities": False, "no_network": True}


class Text(NamedTuple):
    path: Path
    id: str
    code: str
    sentences: list[tuple[str, str]]  # original and standard


def parse_xml(path: Path) -> Any:
    root = etree.fromstring(path.read_bytes(), etree.XMLParser(**PARSER_OPTIONS))
    if root.getroottree().docinfo.doctype:
        raise etree.XMLSyntaxError("a DOCTYPE is not allowed", 0, 1, 0)
    return root


def read_text(path: Path, root: Any) -> Text:
    tiers = ({form.get("kindOf"): form.text or "" for form in sentence.iterfind("FORM")} for sentence in root.iter("S"))
    sentences = [(forms.get("original") or forms.get("standard", ""), forms.get("standard", "")) for forms in tiers]
    return Text(path, root.get("id", ""), root.get(XML_LANG, ""), sentences)


def validate(folder: Path) -> tuple[list[Text], list[str]]:
    """The texts that are valid, and the problems of the others."""
    paths = sorted((folder / "XML").rglob("[!.]*.xml"))
    if not paths:
        raise OpenWikipediaError(f"{folder} holds no corpus: there is no file under {folder / 'XML'}.")
    schema = etree.XMLSchema(etree.fromstring(Path(__file__).with_name("corpus.xsd").read_bytes()))
    texts, problems = [], []
    owners: dict[str, Path] = {}
    for path in paths:
        try:
            root = parse_xml(path)
        except etree.XMLSyntaxError as error:
            problems.append(f"{path}:{error.lineno}: {error.msg}")
            continue
        found = [] if schema.validate(root) else [(error.line, error.message) for error in schema.error_log]
        found += _beyond_schema(root)
        if (owner := owners.setdefault(root.get("id") or str(path), path)) != path:
            found.append((root.sourceline, f"The id {root.get('id')!r} is also that of {owner}."))
        problems += [f"{path}:{line}: {message}" for line, message in sorted(found)]
        if not found:
            texts.append(read_text(path, root))
    return texts, problems


def _beyond_schema(root: Any) -> list[tuple[int, str]]:
    found = [
        (sentence.sourceline, "An S needs one original FORM and one standard FORM.")
        for sentence in root.iterfind("S")
        if {form.get("kindOf") for form in sentence.iterfind("FORM")} != {"original", "standard"}
    ]
    if not ISO_639_3.fullmatch(root.get(XML_LANG, "")):
        found.append((root.sourceline, "TEXT needs xml:lang, with an ISO 639-3 code."))
    unknown = [name for name in root.attrib if name.startswith("{http://www.w3.org/XML") and name != XML_LANG]
    return found + [(root.sourceline, f"The attribute {name!r} is not allowed.") for name in unknown]
