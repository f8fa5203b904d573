"""One cleaned article in FormosanBank's XML."""

from lxml import etree

from open_wikipedia.formosan.corpus_text import CorpusText
from open_wikipedia.wikis.language import language
from open_wikipedia.wikis.wikipedias import wikipedia

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def text_attributes(code: str, date: str) -> dict[str, str]:
    """The attributes that all of a language's files share. `date` is that of retrieval."""
    wiki, year = wikipedia(code), date[:4]
    month = f"{language('en').months[int(date[5:7]) - 1]} {year}"
    return {
        XML_LANG: code,
        "citation": f"{wiki.name} Wikipedia. ({year}). Wikimedia Foundation. Retrieved {month}, from {wiki.url}/",
        "BibTeX_citation": (
            f"@misc{{{wiki.name}_Wikipedia, title = {{{wiki.name} Wikipedia}}, publisher = {{Wikimedia Foundation}}, "
            f"year = {{{year}}}, note = {{Retrieved {month}}}, url = {{{wiki.url}/}}}}"
        ),
        "copyright": "CC BY-SA 4.0",
    }


def article_xml(text: CorpusText, shared: dict[str, str], url: str) -> bytes:
    code = shared[XML_LANG]
    attributes = {"id": f"wikipedia_{code}_{text.page_id}", XML_LANG: code, "dialect": text.dialect, **shared}
    root = etree.Element("TEXT", attributes | {"source": url})
    for number, sentence in enumerate(text.sentences):
        element = etree.SubElement(root, "S", id=str(number))
        notes = {"notes": sentence.notes} if sentence.notes else {}
        for kind, form in ("original", sentence.original), ("standard", sentence.standard):
            etree.SubElement(element, "FORM", kindOf=kind, **notes).text = form
    return bytes(etree.tostring(root, encoding="utf-8", xml_declaration=True, pretty_print=True))
