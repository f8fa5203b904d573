"""Pages by title, for templates and modules."""

from pathlib import Path

import pytest

from open_wikipedia.options import Options
from open_wikipedia.pipeline.driver import prepare
from open_wikipedia.pipeline.recipe import Recipe
from open_wikipedia.pipeline.store import Store
from open_wikipedia.pipeline.workers import Workers
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.progress import no_progress
from open_wikipedia.sources import open_source
from open_wikipedia.wikis.site import Title
from support import dump, many_pages, page


def store_of(pages):
    options = Options(dump=dump(pages), columns="aliases")
    workspace = Workspace(Path("work").absolute())
    return Store(prepare(Recipe("la", options), open_source("la", options), workspace, Workers(), no_progress).job)


def test_a_look_up_reads_little_more_than_the_page(monkeypatch):
    read, read_at = [], Workspace.read_at
    monkeypatch.setattr(Workspace, "read_at", lambda self, place: read.append(place.size) or read_at(self, place))
    store = store_of(many_pages(1500))
    read.clear()
    assert store.exists(Title(0, "Res 5"))
    assert (store.redirect(Title(0, "Res 5")), read) == (None, [])
    assert "{{Duplex|999}}" in store.get(Title(0, "Res 1000")).text
    assert 0 < sum(read) < 40_000


@pytest.mark.parametrize(
    ("title", "namespace", "is_held"),
    [
        ("Category:A", 14, True),
        ("MediaWiki:A", 8, True),
        ("User:A.json", 2, True),
        ("User:A", 2, False),
        ("Talk:A", 1, False),
    ],
)
def test_the_namespaces_that_it_holds(title, namespace, is_held):
    store = store_of([page(1, "Res"), page(2, title, "{}")])
    assert (store.get(Title(namespace, title.partition(":")[2])) == ("{}", None)) == is_held


@pytest.mark.parametrize("given", ["C++ & é", "C++ &amp; é#Pars", "C%2B%2B_%26_%C3%A9#Pars"])
def test_a_redirects_target_is_the_same_from_a_dump_and_as_the_api_writes_it(given):
    redirect = page(2, "R", redirect=given).replace("[[C++ &amp; é]]", "[[C++ &amp; é#Pars]]")
    assert store_of([page(1, "C++ & é"), redirect]).resolve(Title(0, "R")) == (Title(0, "C++ & é"), "Pars", 1)


def test_redirects_are_followed_both_ways_and_circles_end():
    second = page(3, "Secunda", redirect="Prima").replace("[[Prima]]", "[[prima#Pars]]")
    circle = [page(4, "A", redirect="B"), page(5, "B", redirect="A")]
    store = store_of([page(1, "Res"), page(2, "Prima", redirect="Res"), second, *circle])
    assert store.resolve(Title(0, "Secunda")) == (Title(0, "Res"), "Pars", 1)
    assert store.aliases(Title(0, "Res")) == ["Prima", "Secunda"]
    assert store.resolve(Title(0, "A")).id is store.resolve(Title(0, "Nihil")).id is None
