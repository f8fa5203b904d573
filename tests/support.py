"""Dumps made to order, and the command line as a function."""

import bz2
import json
import random
import sys
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

from open_wikipedia.cli import main

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
PROGRAM = [sys.executable, "-m", "open_wikipedia"]
OUT = Path("open-wikipedia-text")
NAMESPACES = {"Talk": 1, "User": 2, "MediaWiki": 8, "Template": 10, "Category": 14, "Module": 828}
FILLER = "Haec sententia satis longa est ut pagina inter ceteras maneat neque ob brevitatem suam omittatur, ut spero."


def shared(name):
    if not (SHARED / name).exists():
        pytest.skip(f"needs ../shared/{name}")
    return SHARED / name


def revision(text, number=1, time="2026-05-04T03:02:01Z", model="wikitext"):
    content = '<text deleted="deleted" />' if text is None else f'<text xml:space="preserve">{escape(text)}</text>'
    author = "<contributor><username>Scriptor</username><id>7</id></contributor>"
    return f"<revision><id>{number}</id><timestamp>{time}</timestamp>{author}<model>{model}</model>{content}</revision>"


def page(number, title, text=FILLER, *, redirect=None, revisions=None):
    namespace = NAMESPACES.get(title.partition(":")[0], 0)
    target = f"<redirect title={quoteattr(redirect)} />" if redirect else ""
    text = f"#REDIRECT [[{redirect}]]" if redirect else text
    model = "json" if title.endswith(".json") else "Scribunto" if namespace == 828 else "wikitext"
    history = "".join(revisions or [revision(text, number, model=model)])
    return f"  <page>\n<title>{escape(title)}</title><ns>{namespace}</ns><id>{number}</id>{target}{history}</page>\n"


def export(pages, code="la", schema="0.11"):
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-{schema}/" version="{schema}" xml:lang="{code}">\n'
        f"<siteinfo><sitename>Wikipedia</sitename><dbname>{code.replace('-', '_')}wiki</dbname>"
        f"<base>https://{code}.wikipedia.org/wiki/Main_Page</base><case>first-letter</case>"
        f'<namespaces><namespace key="0" /></namespaces></siteinfo>\n{"".join(pages)}</mediawiki>\n'
    ).encode()


def dump(pages, name="dump.xml", code="la"):
    xml = export(pages, code)
    Path(name).write_bytes(bz2.compress(xml, 1) if name.endswith(".bz2") else xml)
    return name


def many_pages(count, words=200, seed=0):
    """Articles of random words that call a template, which comes last."""
    chance = random.Random(seed)
    vocabulary = ["".join(chance.choices("abcdefghilmnopqrstuvxæœ", k=chance.randint(2, 9))) for _ in range(3000)]
    texts = (
        f"'''Res''' {{{{Duplex|{number}}}}} [[{' '.join(chance.choices(vocabulary, k=words))[:20]}]] "
        for number in range(count)
    )
    pages = [
        page(number, f"Res {number}", start + " ".join(chance.choices(vocabulary, k=words)))
        for number, start in enumerate(texts, 1)
    ]
    return [*pages, page(count + 1, "Template:Duplex", "{{#expr:2*{{{1}}}}}")]


def run(*arguments, only_stdout=False):
    """The output of a command that must succeed."""
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout if only_stdout else result.output


def fails(*arguments):
    """The output of a command that must fail with a message, not with an exception."""
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code != 0, result.output
    return result.output


def rows(code="la", out=OUT):
    return [
        row for file in sorted(Path(out, "data", code).glob("*.parquet")) for row in pq.read_table(file).to_pylist()
    ]


def texts(code="la", out=OUT):
    return {row["title"]: row["text"] for row in rows(code, out)}


def manifest(code="la", out=OUT):
    return json.loads(Path(out, "meta", code, "manifest.json").read_bytes())


def contents(folder=OUT):
    return {str(file.relative_to(folder)): file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}
