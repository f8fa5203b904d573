"""How far the columns agree with MediaWiki's HTML. A case is a value that either side has; it agrees if both do."""

import re
import unicodedata
from collections import Counter
from urllib.parse import parse_qs, unquote, urlsplit

import lxml.html

import support
from rendering import Dump

MEASURES = ("links", "anchors", "categories", "infobox fields", "table cells")
UNSEEN = """.//style | .//figure | .//*[contains(@typeof, 'mw:File')]
    | .//*[@id = 'coordinates'] | .//*[contains(translate(@style, ' ', ''), 'display:none')]"""
UNSEEN_CLASSES = """reference references noprint geo-nondefault geo-multi-punct sortkey navbox sidebar metadata thumb
    gallery autonumber mw-ext-cite-error sr-only hatnote""".split()
UNJUDGED = ".//*[contains(@class, 'unjudged') or contains(@class, 'error')]"
JUDGED_TEXT = ".//text()[not(ancestor::*[contains(@class, 'unjudged')])]"
NESTED_OR_NAVIGATION = "ancestor::table or count(.//td[a or */a]/descendant::text()[normalize-space() = '|']) > 9"
FLOATS = re.compile(r"float\s*:\s*right")
NOT_COMPARED = re.compile(
    r"[\s^_()\u00ad\u200b-\u200f\u2060\ufeff]"
)  # how powers and line breaks are written is our own


def of_dump(path, folder, choose):
    """Build and render the articles that `choose` takes from all the titles, and compare them."""
    dump = Dump(path.name.replace(".", "-").partition("-")[0], path)
    (folder / "titles.txt").write_text("\n".join(choose(dump.articles)), "utf-8")
    options = "--columns", "links,sections,categories,infoboxes,tables", "--titles", folder / "titles.txt"
    support.run("build", dump.code, "--dump", path, "--out", folder / "out", "--workers", 0, *options)
    rows = support.rows(dump.code, folder / "out")
    return compare(dump, rows, dump.rendered([row["title"] for row in rows], folder / "wiki"))


def compare(dump, rows, renderings):
    """For each measure, MediaWiki's values and ours, each with its article's title."""
    theirs, ours = ({measure: Counter() for measure in MEASURES} for _ in range(2))
    for row in rows:
        page = renderings[row["title"]]
        root = _as_seen(page["text"])
        boxes = [table for table in root.xpath(".//table[not(ancestor::table)]") if _is_infobox(table)]
        pairs = {
            "links": _links(dump, row, root),
            "anchors": _anchors(row, root),
            "categories": _categories(row, page),
            "infobox fields": _fields(row, boxes),
            "table cells": _cells(row, root, boxes),
        }
        for measure, values in pairs.items():
            for side, own in zip((theirs, ours), values, strict=True):
                side[measure].update((row["title"], value) for value in own)
    return {measure: (theirs[measure], ours[measure]) for measure in MEASURES}


def shares(theirs, ours):
    """In percent: of MediaWiki's values those that we have, and of ours those that it has."""
    return tuple(100 * (theirs & ours).total() / side.total() if side else 100.0 for side in (theirs, ours))


def _key(text):
    return NOT_COMPARED.sub("", unicodedata.normalize("NFKC", text)).replace("−", "-").replace("–", "-")


def _as_seen(html):
    root = lxml.html.fromstring(html)
    for element in {*root.xpath(UNSEEN), *(found for name in UNSEEN_CLASSES for found in root.find_class(name))}:
        element.drop_tree()
    return root


def _links(dump, row, root):
    """Those of the paragraphs and items whose text is the same on both sides: the text has a score of its own."""
    theirs, lines = [], Counter(map(_key, row["text"].split("\n")))
    judged = Counter()
    for block in root.xpath(".//*[self::p or self::li or self::dd][not(ancestor::table or .//li or .//dd or .//br)]"):
        if judged[line := _key(block.text_content())] < lines[line] and not block.xpath(UNJUDGED):
            judged[line] += 1
            for link in block.xpath(".//a[not(contains(@class, 'external') or contains(@class, 'extiw'))]"):
                if (label := _key(link.text_content())) and "magiclink" not in link.get("class", ""):
                    theirs.append((line, label, *dump.destination(_linked(link) or row["title"])))
    ours, text = [], row["text"] + "\n"
    for link in row["links"]:
        line = _key(text[text.rfind("\n", 0, link["start"]) + 1 : text.find("\n", link["start"])])
        ours.append((line, _key(text[link["start"] : link["end"]]), link["title"], link["id"]))
    return [[link[1:] for link in side if judged[link[0]] == lines[link[0]] and link[1]] for side in (theirs, ours)]


def _linked(link):
    address = urlsplit(link.get("href", ""))
    return (parse_qs(address.query).get("title") or [unquote(address.path[len("/wiki/") :])])[0].replace("_", " ")


def _anchors(row, root):
    """A heading over nothing has no section, so only ours are looked for."""
    ids = {(_key(span.text_content()), span.get("id")) for span in root.find_class("mw-headline")}
    ours = [(_key(section["heading"]), section["anchor"]) for section in row["sections"]]
    titles = {title for title, _ in ids}
    return [pair if pair in ids else (pair[0], None) for pair in ours if pair[0] in titles], ours


def _categories(row, page):
    """But for MediaWiki's own tracking categories, and those that are about Wikidata."""
    theirs = [category["category"].replace("_", " ") for category in page["categories"]]
    return [name for name in theirs if name not in page["tracking"] and "Wikidata" not in name], row["categories"]


def _is_infobox(table):
    around = [table, *table.iterancestors("div")]
    classes = " ".join(element.get("class", "") for element in around)
    floats = any(element.get("align") == "right" or FLOATS.search(element.get("style", "")) for element in around)
    return "infobox" in classes or (floats and not re.search("wikitable|prettytable|sortable", classes))


def _fields(row, boxes):
    """The rows that show a label and a value."""
    theirs, unjudged = [], set()
    for box in boxes:
        fields = []
        for line in box.xpath(".//tr[not(ancestor::tr[count(td | th) > 1])]"):
            cells = [cell for cell in line.xpath("td | th") if _key(cell.text_content())]
            cells = cells[1:] if cells and _key(cells[0].text_content()) in ("-", "•") else cells
            if len(cells) == 2 and cells[1].tag == "td":
                fields.append(tuple(_key(cell.text_content()) for cell in cells))
                unjudged.update([fields[-1][0]] if line.xpath(UNJUDGED) else [])
        theirs += fields if len(fields) > 1 or "infobox" in box.get("class", "") else []
    ours = [(_key(field["name"]), _key(field["value"])) for box in row["infoboxes"] for field in box["fields"]]
    return [[field for field in side if field[0] not in unjudged] for side in (theirs, ours)]


def _cells(row, root, boxes):
    """MediaWiki's are those of the tables that are styled as data; ours may be in any table. Each text counts once."""
    styled = root.xpath(".//table[contains(@class, 'wikitable') or contains(@class, 'prettytable')]")
    data = [table for table in styled if not table.xpath(NESTED_OR_NAVIGATION)]
    cells = [cell for table in data if table not in boxes for cell in table.xpath("tbody/tr/*")]
    theirs = {_key(cell.text_content()) for cell in cells if not cell.xpath(UNJUDGED)}
    ours = {_key(text) for table in row["tables"] for line in [table["header"], *table["rows"]] for text in line}
    elsewhere = {_key(cell.text_content()) for cell in root.xpath(".//td | .//th")}
    unjudged = [_key("".join(cell.xpath(JUDGED_TEXT))) for cell in root.xpath(".//td | .//th") if cell.xpath(UNJUDGED)]
    ours = {text for text in ours if text in elsewhere or not any(text in rest for rest in unjudged)}
    return (theirs | (ours & elsewhere)) - {""}, ours - {""}
