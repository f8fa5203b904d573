"""The wikis' replies to `meta=siteinfo`: fetched as JSON, and read as JSON or XML."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lxml import etree

from open_wikipedia.options import Options
from open_wikipedia.sources.api import Api
from open_wikipedia.wikis.wikipedias import wikipedia

PROPERTIES = "general|namespaces|namespacealiases|magicwords|interwikimap"
FLAGS = ("subpages", "content", "case-sensitive", "local")  # in XML, an attribute that is there or not


def fetch(codes: Iterable[str], folder: Path, options: Options) -> None:
    """Save each wiki's reply in `folder`. One that is there already is kept, so a run can be resumed."""
    folder.mkdir(parents=True, exist_ok=True)
    for wiki in map(wikipedia, codes):
        if not (file := folder / f"{wiki.database}.json").exists():
            reply, _ = next(Api(wiki, options).query({"meta": "siteinfo", "siprop": PROPERTIES}))
            file.write_text(json.dumps({"query": reply}, ensure_ascii=False), "utf-8")


def read(name: str, content: bytes) -> tuple[str, Any]:
    """The wiki's database, and its reply in the shape of JSON format version 2. XML is named like `lawiki.xml`."""
    if name.endswith(".json"):
        reply = json.loads(content)["query"]
        return reply["general"]["wikiid"], reply
    tree = etree.fromstring(content)
    return Path(name).stem.replace("-", "_"), {
        "namespaces": {ns.get("id"): _fields(ns, name=ns.text or "") for ns in tree.iterfind(".//namespaces/ns")},
        "namespacealiases": [_fields(ns, alias=ns.text) for ns in tree.iterfind(".//namespacealiases/ns")],
        "magicwords": [
            _fields(word, aliases=[alias.text for alias in word.iter("alias")]) for word in tree.iter("magicword")
        ],
        "interwikimap": [_fields(entry) for entry in tree.iter("iw")],
    }


def _fields(element: Any, **more: object) -> dict[str, Any]:
    number = {"id": int(element.get("id"))} if "id" in element.attrib else {}
    return {**element.attrib, **number, **{flag: flag in element.attrib for flag in FLAGS}, **more}


def read_folders(folders: Iterable[Path]) -> dict[str, list[Any]]:
    """Each database's replies, in the order of `folders`."""
    replies: dict[str, list[Any]] = {}
    for folder in folders:
        for file in sorted([*folder.glob("*.xml"), *folder.glob("*.json")]):
            database, reply = read(file.name, file.read_bytes())
            replies.setdefault(database, []).append(reply)
    return replies
