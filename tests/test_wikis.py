"""The data of each wiki, titles, and Wikipedias that the package does not list."""

import json
import re
import tarfile

import pytest
from lxml import etree

from open_wikipedia import to_text
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.wikis.records import records
from open_wikipedia.wikis.site import CATEGORY, FILE, TEMPLATE, Header, Target, Title, site
from open_wikipedia.wikis.wikipedias import all_wikipedias, wikipedia
from support import FILLER, dump, export, fails, page, rows, run, shared

NO_WIKIPEDIAS = {"commons", "mappings", "mo", "wikidata"}  # the Moldovan one was deleted


def names_in(name, content):
    """A reply's namespaces by their names and aliases, and its magic words. This shares no code with the generator."""
    if name.endswith(".json"):
        reply = json.loads(content)["query"]
        spaces = [
            (ns["id"], ns[key]) for ns in reply["namespaces"].values() for key in ("name", "canonical") if key in ns
        ]
        spaces += [(ns["id"], ns["alias"]) for ns in reply["namespacealiases"]]
        return spaces, {word["name"]: word["aliases"] for word in reply["magicwords"]}
    tree = etree.fromstring(content)
    spaces = [(int(ns.get("id")), text) for ns in tree.iter("ns") for text in (ns.text, ns.get("canonical")) if text]
    return spaces, {word.get("name"): [alias.text for alias in word.iter("alias")] for word in tree.iter("magicword")}


def probes(spaces, words):
    """Markup that must leave just one `x`."""
    for number, name in spaces:
        if number == TEMPLATE:
            yield f"{{{{{name}:Probe}}}}"
        elif number in (FILE, CATEGORY):
            yield f"x[[{name}:Probe|caption]]"
    for word, spellings in words.items():
        if word.startswith("img_"):
            yield from (f"x[[File:Probe.png|{spelling.replace('$1', '1')}|caption]]" for spelling in spellings)
        elif any(re.fullmatch("__[A-Z_]+__", spelling) for spelling in spellings):
            yield from (f"x{spelling}" for spelling in spellings)


def test_no_name_of_a_live_wiki_leaves_a_trace():
    traces, count = {}, 0
    with tarfile.open(shared("data/siteinfo/all.tar.xz")) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            code = member.name.rpartition("/")[2].rpartition("wiki.")[0]
            if code in NO_WIKIPEDIAS:
                continue
            count += 1
            spaces, words = names_in(member.name, archive.extractfile(member).read())
            known = site(code).language.magic_words
            assert [word for word in words.keys() & known.keys() if not {*words[word]} <= {*known[word]}] == [], code
            markup = list(probes(spaces, words))
            found = to_text("\n\n".join(markup), code, templates={"Probe": "x"}).split()
            if found != ["x"] * len(markup):
                traces[member.name] = [word for word in found if word != "x"] or "a probe is lost"
    assert (traces, count) == ({}, 363)


@pytest.mark.parametrize(
    ("code", "wikitext", "text"),
    [
        ("ru", "a[[К:Города]] {{Ш:Река}}", "a b"),
        ("sr", "__BEZSADRŽAJA__a[[Datoteka:b.png|desno|200p|opis]]", "a"),
        ("bew", "a[[Kategori:Kota]][[Bangsaan:Kota]]", "a"),  # the fallback language's name, and its own
        ("hi", "{{formatnum:1234567.5}} {{formatnum:१२|R}} {{#time:Y|2001-01-01|fa}}", "12,34,567.5 12 2001"),
        ("bn", "{{formatnum:1234567.5}} {{#time:Y|2001-01-01|fa}}", "১২,৩৪,৫৬৭.৫ ۲۰۰۱"),
        ("ar", "{{formatnum:1234.5}}", "1٬234٫5"),
        ("lo", "{{formatnum:1234.5}}", "1,234.5"),
        ("ko", "{{#timel:H:i|2001-01-01 00:00}}", "09:00"),
        ("de", "{{#Abschnitt:Nichts|a}}b {{ns:4}} {{ns:100}}", "b Wikipedia Portal"),
        ("uk", "{{ns:4}} {{SITENAME}}", "Вікіпедія Вікіпедія"),
        ("jbo", "{{PAGENAME:lojban}} {{PAGENAME:User:lojban}}", "lojban Lojban"),
    ],
)
def test_a_wikis_own_settings(code, wikitext, text):
    assert to_text(wikitext, code, templates={"Река": "b"}) == text


def test_every_wikipedia_has_its_records():
    assert {wiki.code for wiki in all_wikipedias()} == records("sites").keys()
    assert {wiki.language for wiki in all_wikipedias()} <= records("languages").keys()
    assert [wikipedia(code).closed for code in ("aa", "kl", "la")] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("rome#Old_town", ("", 0, "Rome", "Old town")),
        ("#top", ("", 0, "", "top")),
        ("DE : rom", ("de", 0, "rom", "")),
        ("wikt:fr:eau", ("wikt", 0, "fr:eau", "")),
        ("en:w:category:a", ("", CATEGORY, "A", "")),
        ("en:", ("", 0, "Main Page", "")),
        ("Star Trek: Voyager", ("", 0, "Star Trek: Voyager", "")),
        ("WP:x", ("", 4, "X", "")),
    ],
)
def test_targets(text, target):
    assert site("en").target(text) == Target(*target)
    interwiki, namespace, name, _ = target
    assert site("en").title(text) == (Title(namespace, name) if name and not interwiki else None)


def test_a_sister_project_is_that_of_the_wikis_language():
    assert site("la").page_url("full", site("la").target("wikt:aqua#a b")) == "https://la.wiktionary.org/wiki/aqua#a_b"


def test_a_wikipedia_newer_than_the_package_builds_from_its_header(tmp_path):
    namespaces = '<namespace key="0" /><namespace key="14">Rumpun</namespace>'
    xml = export([page(1, "Uma", FILLER + " {{formatnum:1234.5}}[[Rumpun:A]][[Berkas:B.png]][[la:Domus]]")], "qzz")
    xml = xml.replace(b'<namespace key="0" />', namespaces.encode()).replace(b'xml:lang="qzz"', b'xml:lang="id"')
    (tmp_path / "new.xml").write_bytes(xml)
    run("build", "qzz", "--dump", "new.xml", "--workers", 0)
    [row] = rows("qzz")
    assert (row["text"], row["url"]) == (FILLER + " 1.234,5", "https://qzz.wikipedia.org/wiki/Uma")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("lq", "is from the wiki 'la'"),
        ("latin", "Did you mean 'la'?"),
        ("nb", "Did you mean 'no'?"),
        ("l a", "address"),
    ],
)
def test_a_mistyped_code_is_no_new_wikipedia(code, message):
    output = " ".join(fails("build", code, "--dump", dump([page(1, "Roma")])).split())
    assert f"Unknown Wikipedia code {code!r}" in output and message in output


def test_an_unlisted_code_needs_its_own_header():
    with pytest.raises(OpenWikipediaError, match="Unknown Wikipedia code 'qzz'"):
        to_text("a", "qzz")
    with pytest.raises(OpenWikipediaError, match="Unknown Wikipedia code 'qzz'"):
        Header(database="private", language="qzz").check_is("qzz", "dump.xml")
