"""The columns that can be added, on pages made to order."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from open_wikipedia import OpenWikipediaError, to_markdown, to_text
from open_wikipedia.dataset.schema import EXTRA_COLUMNS
from open_wikipedia.editions.calls import parameters
from open_wikipedia.options import SOME_OF
from open_wikipedia.sources import page_props
from open_wikipedia_text import OpenWikipediaText
from support import FILLER, OUT, dump, manifest, page, rows, run

BOX = '{| class="infobox"\n! colspan=2 | {{PAGENAME}}\n|-\n! Incolae\n| {{{incolae}}} homines\n|}[[Category:Urbes]]'
ROMA = f"""{{{{Brevis|Urbs Italiae}}}}{{{{Capsa|incolae = 2800000<ref>Census</ref>|situs={{{{Situs|41.9|12.5}}}}}}}}
'''𝄞 Roma''' ad [[Tybris|flumen]] et [[mare]] est, [[#Colles|infra]], [[:en:Rome|Anglice]]. {FILLER} {{{{Deest}}}}
== Colles ==
Septem [[Tiberis#Ripae|''ripae'']] <math>x</math>.
{{| class="wikitable"
|+ Altitudo
! Collis !! Metra
|-
| rowspan=2 | [[Palatium]] || {{{{Duplex|25}}}}
|-
| 51
|}}
=== Colles ===
Iterum.
== Nexus ==
* [https://example.org Situs]
[[Category:Italia]]"""
PAGES = [
    page(1, "Roma", ROMA),
    page(2, "Tiberis"),
    page(3, "Thybris", redirect="Tiberis"),
    page(4, "Tybris", redirect="Thybris"),
    page(11, "Template:Capsa", BOX + "{{{situs|}}}"),
    page(12, "Template:Brevis", "{{#invoke:Brevis|f|{{{1}}}}}"),
    page(13, "Module:Brevis", "return {f = function(f) return f:preprocess('{{SHORTDESC:' .. f.args[1] .. '}}') end}"),
    page(14, "Template:Situs", "{{#coordinates:primary|{{{1}}}|{{{2}}}}}"),
    page(15, "Template:Duplex", "{{#expr:2*{{{1}}}}}"),
]


def built(*options, pages=PAGES):
    run("build", "la", "--dump", dump(pages), "--out", OUT, "--workers", 0, "--force", *options)
    return {row["title"]: row for row in rows()}


def pairs(records):
    return [(record["name"], record["value"]) for record in records]


def test_the_options_know_every_column_of_the_schema():
    assert SOME_OF["columns"] == [column.name for column in EXTRA_COLUMNS]


def test_every_column():
    roma, tiberis = built("--extra-columns").values()
    text = roma["text"]
    assert [(text[link["start"] : link["end"]], *list(link.values())[2:]) for link in roma["links"]] == [
        ("flumen", "Tiberis", None, 2),
        ("mare", "Mare", None, None),
        ("infra", "Roma", "Colles", 1),
        ("ripae", "Tiberis", "Ripae", 2),
    ]
    assert [(text[part["offset"] : part["end"]], part["anchor"], part["kind"]) for part in roma["sections"]] == [
        ("Colles\n\nSeptem ripae x.\n\n", "Colles", "body"),
        ("Colles\n\nIterum.\n\n", "Colles_2", "body"),
        ("Nexus\n\nSitus", "Nexus", "external-links"),
    ]
    (box,) = roma["infoboxes"]
    assert (box["template"], pairs(box["fields"])) == ("Capsa", [("Incolae", "2800000 homines")])
    assert pairs(box["parameters"]) == [("incolae", "2800000<ref>Census</ref>"), ("situs", "{{Situs|41.9|12.5}}")]
    cells = {"header": ["Collis", "Metra"], "rows": [["Palatium", "50"], ["Palatium", "51"]]}
    assert roma["tables"] == [{"caption": "Altitudo", "section": "Colles", **cells}]
    assert (roma["markdown"][:10], roma["wikitext"]) == ("**𝄞 Roma**", ROMA)
    for name, values in {
        "categories": (["Urbes", "Italia"], []),
        "aliases": ([], ["Thybris", "Tybris"]),
        "description": ("Urbs Italiae", None),
        "coordinates": ({"latitude": 41.9, "longitude": 12.5}, None),
        "has_math": (True, False),
        "gaps": (1, 0),
        "wikidata_id": (None, None),
        "page_type": ("article", "article"),
    }.items():
        assert (roma[name], tiberis[name]) == values, name


def test_a_column_is_the_same_alone_as_among_all_and_in_the_builder():
    default, whole = built()["Roma"], built("--extra-columns")
    assert list(default) == ["id", "title", "text", "url", "lang", "length", "timestamp"]
    builder = OpenWikipediaText(config_name="la", dump="dump.xml", extra_columns=True)
    assert list(builder.as_streaming_dataset("train")) == list(whole.values())
    for name in SOME_OF["columns"]:
        assert built("--columns", name)["Roma"] == default | {name: whole["Roma"][name]}, name


@pytest.mark.parametrize(
    ("edition", "heading", "after"), [("markdown", "## Colles", "]("), ("wikitext", "== Col", "]]")]
)
def test_offsets_count_the_characters_of_the_rows_own_edition(edition, heading, after):
    roma = built("--format", edition, "--columns", "links,sections")["Roma"]
    text, links = roma[edition], roma["links"]
    assert text[roma["sections"][0]["offset"] :].startswith(heading)
    assert [text[link["start"] : link["end"]] for link in links] == ["flumen", "mare", "infra", "ripae"]
    assert text[links[0]["end"] :].startswith(after)


LINKED = "{{Nihil|[[Roma]]}}Roma, [[cat]]s and cats, ''[[Roma]]'' ([[Avis|''a'']], [[b|c ''d'']]) {{Via}}"
LINKED += "[[File:a.png|thumb|[[Avis]]]]"


@pytest.mark.parametrize(
    ("options", "marked"),
    [
        ("markdown --links none", "Roma, <cats> and cats, *<Roma>* (*<a>*, c *d*) <Via>"),
        (
            "markdown --links title",
            "Roma, [<cat>](Cat)s and cats, *[<Roma>](Roma)* (*[<a>](Avis)*, [c *d*](B)) [<Via>]",
        ),
        (
            "wikitext",
            "{{Nihil|[[Roma]]}}Roma, [[<cat>]]s and cats, ''[[<Roma>]]'' ([[Avis|''<a>'']], [[b|c ''d'']]) {{V",
        ),
    ],
)
def test_a_link_has_its_own_place_or_none(options, marked):
    pages = [page(1, "Res", LINKED), page(2, "Template:Via", "[[Via]]"), page(3, "Template:Nihil", "<!---->")]
    row = built("--columns", "links", "--min-bytes", 0, "--format", *options.split(), pages=pages)["Res"]
    text = row[options.split()[0]]
    for link in reversed([link for link in row["links"] if link["start"] is not None]):
        text = f"{text[: link['start']]}<{text[link['start'] : link['end']]}>{text[link['end'] :]}"
    assert (text[: len(marked)], len(row["links"])) == (marked, 5)


def test_gaps_are_the_holes_in_the_rows_own_text():
    text = FILLER + "{{X}} a.\n{{X}}{{X}}\n[[File:a.png|thumb|{{X}}]]\n== Nexus ==\n* [https://example.org Situs] {{X}}"
    for options, gaps in ((), 2), (("--no-shortcuts",), 2), (("--drop-sections", "external-links"), 1):
        assert built("--columns", "gaps", *options, pages=[page(1, "Res", text)])["Res"]["gaps"] == gaps


def test_an_editors_description_goes_before_a_templates():
    pages = [page(1, "Res", FILLER + "{{SHORTDESC:Oppidum in Latio}}{{SHORTDESC:A|noreplace}}")]
    assert built("--columns", "description", pages=pages)["Res"]["description"] == "Oppidum in Latio"


@pytest.mark.parametrize(
    ("wikitext", "template"),
    [
        ("{| align=right\n|A||1\n|-\n|B||2\n|}", None),
        ("{{Initium}}\n{{Ordo|A|1}}\n{{Ordo|B|2}}\n|}", "Initium"),
        ("{| class=infobox\n|\n{|\n|[[File:a.png]]||[[File:b.png]]\n|-\n|C||D\n|}\n|-\n|A||1\n|-\n|B||2\n|}", None),
        ("{| class=infobox\n|A||1\n|-\n|•||B||2\n|}", None),
        ('<div style="float:right">\n{|\n|A||1\n|-\n|B||2\n|}</div>', None),
        ('<table class="infobox"><tr><td><table><tr><th>A<td>1<tr><th>B<td>2</table></table>', None),
        ('{| class=infobox\n!A\n|1\n|- style="display:none"\n!C\n|3\n|-\n!D\n|\n|-\n!B\n|2<ref>x</ref>\n|}', None),
    ],
)
def test_infoboxes_of_many_makes(wikitext, template):
    parts = [page(2, "Template:Initium", "{| style=float:right"), page(3, "Template:Ordo", "|-\n|{{{1}}}||{{{2}}}")]
    others = "{| class=wikitable align=right\n|E||5\n|-\n|F||6\n|}\n{| align=right\n|G||7\n|}"
    pages = [page(1, "Res", f"{wikitext}\n{FILLER}\n{others}"), *parts]
    (box,) = built("--columns", "infoboxes", pages=pages)["Res"]["infoboxes"]
    assert (box["template"], pairs(box["fields"])) == (template, [("A", "1"), ("B", "2")])


def test_parameters_are_parted_as_mediawiki_parts_them():
    call = "{{Capsa <!-- | -->\n| <!-- a=b -->c = [[File:d|e [[f|g]]]]<ref>h|i</ref>\n|<b>j|k</b>|l={{m|n=o}}|p=}}"
    assert pairs(parameters(call)) == [
        ("c", "[[File:d|e [[f|g]]]]<ref>h|i</ref>"),
        ("1", "<b>j"),
        ("2", "k</b>"),
        ("l", "{{m|n=o}}"),
        ("p", ""),
    ]
    assert pairs(parameters("{{Capsa|a=" + "<b " * 50_000 + "}}")) == [("a", ("<b " * 50_000).strip())]


def test_spans_cannot_blow_a_table_up():
    table = "{| class=wikitable\n| colspan=60 rowspan=900 |" + "a" * 5000 + "\n|-\n|b" * 899 + "\n|}"
    (record,) = built("--columns", "tables", pages=[page(1, "Res", f"{FILLER}\n{table}")])["Res"]["tables"]
    assert record["rows"] == [["a" * 5000], *[["b"]] * 899]


ENTRIES = "".join(f"* [[Res {number}]], res quaedam\n" for number in range(12))
TYPED = [
    page(1, "Verbum", f"{FILLER}\n{ENTRIES}__DISAMBIG__"),
    page(2, "Formula", f"{FILLER}\n{ENTRIES}{{{{Ambigua}}}}"),
    page(3, "Nomen", f"{FILLER}\n{ENTRIES}{{{{discretiva}}}}"),
    page(4, "Index", f"{FILLER}\n{ENTRIES}{{{{Nota}}}}"),
    page(5, "Vita", f"{FILLER * 5}\n{ENTRIES}{{{{Nota}}}}"),
    page(6, "Template:Ambigua", "{{Nota|1}}"),
    page(7, "Template:Nota", "{{#if:{{{1|}}}|__DISAMBIG__}}"),
]


@pytest.mark.parametrize(
    ("templates", "expected"),
    [
        ("render", [(True, "disambiguation")] * 3 + [(False, "list"), (False, "article")]),
        ("drop", [(True, "disambiguation"), (None, None), (True, "disambiguation"), (None, None), (None, "article")]),
    ],
)
def test_a_pages_type_is_null_where_the_source_cannot_tell(templates, expected):
    found = built("--columns", "is_disambiguation,page_type", "--templates", templates, pages=TYPED)
    assert [(row["is_disambiguation"], row["page_type"]) for row in found.values()] == expected


@pytest.mark.parametrize(
    ("title", "lead", "expected"),
    [
        ("List of rivers", "This is a list of rivers.", "list"),
        ("河流列表", "河流列表如下。", "list"),
        ("Ostia", "Ostia is a town.<!-- {{Discretiva}} -->", "article"),
    ],
)
def test_a_lead_that_repeats_the_title(title, lead, expected):
    pages = [page(1, title, f"{lead}\n{ENTRIES}{{{{Nota}}}}"), TYPED[-1]]
    assert built("--columns", "page_type", pages=pages)[title]["page_type"] == expected


def test_what_is_excluded_is_counted():
    assert list(built("--exclude", "list", pages=TYPED)) == ["Verbum", "Formula", "Nomen", "Vita"]
    assert list(built("--exclude", "disambiguation,list", pages=TYPED)) == ["Vita"]
    facts = manifest()
    assert (facts["left_out"]["disambiguation"], facts["left_out"]["list"]) == (3, 1)
    assert facts["pages_read"] == 1 + sum(facts["left_out"].values())


TABLE = "CREATE TABLE `page_props` (\n  `pp_page` int(10)\n) ENGINE=InnoDB;\nINSERT INTO `page_props` VALUES"
VALUES = [
    r"(1,'defaultsort','a\'),(2,\'wikibase_item\',\'Q0',NULL)",
    "(1,'wikibase_item','Q220',NULL)",
    "(2,'disambiguation','',NULL)",
    r"(2,'wikibase-shortdesc','Romae \"flumen\", l\'é',1.5)",
]


@pytest.mark.parametrize("between", ["", "\n", "\r\n"])
def test_page_props_in_the_layouts_of_mysql_and_mariadb(between):
    sql = f"{TABLE}{between or ' '}{f',{between}'.join(VALUES)};\nUNLOCK TABLES;\n"
    Path("props.sql.gz").write_bytes(gzip.compress(sql.encode()))
    found = built("--page-props", "props.sql.gz", "--columns", "wikidata_id,is_disambiguation,description").values()
    assert [(row["wikidata_id"], row["is_disambiguation"], row["description"]) for row in found] == [
        ("Q220", False, "Urbs Italiae"),
        (None, True, 'Romae "flumen", l\'é'),
    ]


@pytest.mark.parametrize(
    ("sql", "fault"),
    [("<mediawiki>", "no table"), (TABLE.replace("_props", ""), "table page\\."), (f"{TABLE}\n{VALUES[1]},", "short")],
)
def test_a_wrong_page_props_file_is_named(sql, fault):
    Path("props.sql").write_text(sql)
    with pytest.raises(OpenWikipediaError, match=rf"props\.sql .*{fault}"):
        list(page_props.read(Path("props.sql")))


def test_to_text_takes_its_templates_from_a_dump():
    path = dump(PAGES[4:], "templates.xml.bz2")
    assert to_text("{{Duplex|4}} in {{CURRENTYEAR}}", "la", path) == "8 in 2026"
    with ThreadPoolExecutor(1) as other_thread:
        assert other_thread.submit(to_markdown, "''{{Duplex|5}}''", "la", [Path(path)]).result() == "*10*"
    dump([page(1, "Template:Duplex", "mutatum")], path)
    assert to_text("{{Duplex|4}}", "la", path) == "mutatum"
    with pytest.raises(OpenWikipediaError, match="nowhere"):
        to_text("", "la", "nowhere.xml")
