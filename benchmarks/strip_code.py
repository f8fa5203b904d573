"""The usual recipe with mwparserfromhell, as a peer: strip_code.py DUMP OUT.jsonl"""

import bz2
import json
import multiprocessing
import sys
from contextlib import suppress
from functools import partial

import mwparserfromhell
import mwxml


def convert(unwanted: tuple[str, ...], page: tuple[str, str]) -> str:
    code = mwparserfromhell.parse(page[1])
    links = [link for link in code.filter_wikilinks() if str(link.title).lower().startswith(unwanted)]
    for node in links + code.filter_tags(matches=lambda tag: tag.tag in ("ref", "table")):
        with suppress(ValueError):  # it went with an outer one
            code.remove(node)
    return json.dumps({"title": page[0], "text": code.strip_code()}) + "\n"


if __name__ == "__main__":
    with bz2.open(sys.argv[1]) as file, open(sys.argv[2], "w") as out, multiprocessing.Pool(2) as pool:
        export = mwxml.Dump.from_file(file)
        local = [f"{space.name.lower()}:" for space in export.site_info.namespaces if space.id in (6, 14)]
        pages = ((page.title, next(page).text or "") for page in export if not page.namespace and not page.redirect)
        out.writelines(pool.imap(partial(convert, ("file:", "image:", "category:", *local)), pages, 16))
