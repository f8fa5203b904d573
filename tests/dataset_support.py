"""Dataset folders made to order, and the Hub's repository as a folder."""

import shutil
from dataclasses import replace
from pathlib import Path

from open_wikipedia.dataset.folder import Folder
from open_wikipedia.dataset.verify import verify
from open_wikipedia.wikis.wikipedias import all_wikipedias
from support import OUT, dump, export, many_pages, rows, run


def build(codes, count=10, seed=0, out=OUT):
    for code in codes:
        run("build", code, "--dump", dump(many_pages(count, 30, seed), code=code), "--out", out, "--workers", 0)


def voyage(pages):
    return export(pages).replace(b"wikipedia.org", b"wikivoyage.org").replace(b"lawiki<", b"lawikivoyage<")


def many_languages(count):
    """The codes of a folder in which each language is a copy of one that was built."""
    build(["la"], count=2, out="one")
    manifest = Folder("one").manifests()["la"]
    codes = sorted(wiki.code for wiki in all_wikipedias())[:count]
    for code in codes:
        shutil.copytree("one/data/la", OUT / "data" / code)
        copy = replace(manifest, lang=code, site=f"https://{code}.wikipedia.org")
        (OUT / copy.path).parent.mkdir(parents=True)
        (OUT / copy.path).write_bytes(copy.to_json())
    Folder(OUT).refresh()
    return codes


def published(hub, revision="main"):
    """The repository's rows by language. It must verify as a folder does."""
    shutil.rmtree("clone", ignore_errors=True)
    for path, data in hub.files(revision).items():
        Path("clone", path).parent.mkdir(parents=True, exist_ok=True)
        Path("clone", path).write_bytes(data)
    return {code: rows(code, "clone") for code in verify(Path("clone"))}
