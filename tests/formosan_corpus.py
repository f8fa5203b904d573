"""A small corpus, made by the command line."""

import csv
from pathlib import Path

from lxml import etree

from support import dump, page, run

CORPUS = Path("formosan-corpus")
OWN = "aicu a qinaljan izua tjuruvu a caucau. sa vaik ti vuvu a pasa tua umaq nua kina. tjelu a zaljum i maza a ʉnʉ."
LAST = "sa vaik ti kina."
PAGES = [
    page(
        1,
        "Umaq",
        f"{OWN} {{{{T}}}} (house), sa vaik. This sentence is written in English. {LAST}\n\nNational Central Library",
    ),
    page(2, "umaq", OWN),
    page(3, 'CON/a:b?"', f'{OWN} =1+1 <script>中文字 \n\n=HYPERLINK("這是一個很長很長的句子")'),
    page(4, "English", "Nothing on this page is in the language of the wiki."),
    page(5, "Alias", redirect="Umaq"),
    page(6, "Template:T", "izua a umaq"),
    page(7, "Twin", OWN),
]


def export(*options, pages=PAGES):
    return run("formosan", "export", "pwn", "--dump", dump(pages, code="pwn"), "--workers", 0, *options)


def forms(kind="original"):
    return etree.parse(CORPUS / "XML/Paiwan/1_Umaq.xml").xpath(f"//FORM[@kindOf='{kind}']/text()")[3:]


def sheet(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
