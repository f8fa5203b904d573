"""One cleaned article in FormosanBank's XML."""

import re
from bisect import bisect_left, bisect_right

from lxml import etree

from open_wikipedia.formosan.log import Entry, places
from open_wikipedia.formosan.sentences import sentence_spans
from open_wikipedia.formosan.standard import Standardiser
from open_wikipedia.wikis.language import language
from open_wikipedia.wikis.wikipedias import wikipedia

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
LETTER = re.compile(r"[^\W\d_]")
WHOLE_SENTENCES = ("citations_remove", "remove_large_blocks")
NO_WORDS = ("encoding_detection", "citation_marker_removal")


def text_attributes(code: str, date: str) -> dict[str, str]:
    """The attributes that all of a language's files share. `date` is that of retrieval."""
    wiki, year = wikipedia(code), date[:4]
    month = f"{language('en').months[int(date[5:7]) - 1]} {year}"
    return {
        XML_LANG: code,
        "dialect": "unknown",
        "citation": f"{wiki.name} Wikipedia. ({year}). Wikimedia Foundation. Retrieved {month}, from {wiki.url}/",
        "BibTeX_citation": (
            f"@misc{{{wiki.name}_Wikipedia, title = {{{wiki.name} Wikipedia}}, publisher = {{Wikimedia Foundation}}, "
            f"year = {{{year}}}, note = {{Retrieved {month}}}, url = {{{wiki.url}/}}}}"
        ),
        "copyright": "CC BY-SA 4.0",
    }


def article_xml(
    text: str, entries: list[Entry], attributes: dict[str, str], standardiser: Standardiser
) -> bytes | None:
    """None if the text has no sentence with a letter in it."""
    losses = [
        (place, entry.rule)
        for place, entry in places(entries)
        if entry.rule not in WHOLE_SENTENCES + NO_WORDS and LETTER.search(entry.removed) and "\n" not in entry.removed
    ]
    root = etree.Element("TEXT", attributes)
    for start, end in sentence_spans(text):
        original = NOT_IN_XML.sub("", text[start:end])
        standard = standardiser.standardise(original)
        if not (LETTER.search(original) and standard):
            continue
        sentence = etree.SubElement(root, "S", id=str(len(root)))
        near = losses[bisect_left(losses, start, key=_place) : bisect_right(losses, end, key=_place)]
        notes = {"notes": f"words removed by {', '.join(sorted({rule for _, rule in near}))}"} if near else {}
        for kind, form in ("original", original), ("standard", standard):
            etree.SubElement(sentence, "FORM", kindOf=kind, **notes).text = form
    return etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True) if len(root) else None


def _place(loss: tuple[int, str]) -> int:
    return loss[0]
