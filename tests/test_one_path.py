"""Every command gives the same text, from every source."""

import re
from pathlib import Path

import pytest
from lxml import etree

from api_proxy import behind_proxy
from mediawiki import MediaWiki
from open_wikipedia_text import OpenWikipediaText
from support import dump, export, page, revision, run, texts

SENTENCE = "cyux qutux qalang qani"
PAGES = [
    page(1, "Qalang", f"'''{SENTENCE}''' (部落) {{{{Alias|maki}}}} {{{{#ifexist:Category:Rgyax|balay|ini}}}}."),
    page(
        2,
        "Gong",
        "{{:Qalang}}\n\nmaki {{#invoke:Data|word}} [[Qalang|qutux]] gong{{#ifeq:{{CURRENTYEAR}}|2030|| ini}}.",
    ),
    page(3, "Via", "#REDIRECT [[Gong]]"),
    page(4, "Template:Alias", redirect="Template:Twice"),
    page(5, "Template:Twice", "{{{1}}} {{{1}}}"),
    page(6, "Module:Data", "return { word = function() return mw.loadJsonData('Module:Data/w.json').word end }"),
    page(7, "Module:Data/w.json", '{"word": "squliq"}'),
    page(8, "Category:Rgyax", "Rgyax."),
    page(9, "Novissima", revisions=[revision("", 9, time="2030-01-01T00:00:00Z")]),
]


@pytest.fixture(params=["dump", "api"])
def source(request, code, tmp_path, pauses):
    """The builder's keywords for the source."""
    if request.param == "dump":
        yield {"dump": dump(PAGES, code=code)}
        return
    wiki = MediaWiki(tmp_path / "wiki", code)
    wiki.load(export(PAGES, code))
    with behind_proxy(wiki) as proxy:
        yield {"api_url": f"{proxy.url}/api.php", "contact": "me@example.org"}


def exported():
    """Each article's sentences as they were written, by title."""
    files = Path("formosan-corpus/XML/Atayal").glob("*.xml")
    forms = {
        file.stem.partition("_")[2]: etree.parse(file).xpath("//FORM[@kindOf='original']/text()") for file in files
    }
    return {title: " ".join(sentences) for title, sentences in forms.items()}


@pytest.mark.parametrize(("code", "gloss"), [("la", " (部落)"), ("tay", "")])
def test_build_show_the_builder_and_the_export_agree(code, gloss, source):
    first = f"{SENTENCE}{gloss} maki maki balay."
    expected = {"Qalang": first, "Gong": f"{first}\n\nmaki squliq qutux gong."}
    flags = [word for name, value in source.items() for word in (f"--{name.replace('_', '-')}", value)]

    run("build", code, *flags, "--min-bytes", 1)
    assert texts(code) == expected
    for typed, title in ("Qalang", "Qalang"), ("via", "Gong"):
        assert run("show", code, typed, *flags, only_stdout=True) == expected[title] + "\n"
    builder = OpenWikipediaText(config_name=code, cache_dir="datasets", min_bytes=1, **source)
    assert {row["title"]: row["text"] for row in builder.as_streaming_dataset("train")} == expected
    builder.download_and_prepare(num_proc=2)
    assert {row["title"]: row["text"] for row in builder.as_dataset("train")} == expected
    if code == "tay":
        run("formosan", "export", code, *flags)
        assert exported() == {title: re.sub(r"\s+", " ", text) for title, text in expected.items()}
