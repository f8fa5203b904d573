"""Imports point down the list in docs/architecture.md, with no circle."""

import ast
from graphlib import TopologicalSorter

from support import ROOT

PACKAGE = ROOT / "builder/open_wikipedia"
ORDER = "cli convert pipeline sources formosan dataset editions expansion lua markup wikis".split()


def name_of(path):
    return ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__")


def imports():
    """The modules of the package that each one imports, anywhere in its text."""
    files = {name_of(path): path for path in PACKAGE.rglob("*.py") if path.stem != "__main__"}
    del files["__init__"]  # it hands out the public names
    for module, path in files.items():
        named = set()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                assert not node.level, f"{module} has a relative import"
                inner = [f"{node.module}.{alias.name}" for alias in node.names]
                named |= {name if name.removeprefix("open_wikipedia.") in files else node.module for name in inner}
            elif isinstance(node, ast.Import):
                named |= {alias.name for alias in node.names}
        yield module, {name.removeprefix("open_wikipedia.") for name in named if name.startswith("open_wikipedia.")}


def rank(module):
    """The small modules beside the folders stand below them all."""
    folder = module.partition(".")[0]
    assert folder in ORDER or not (PACKAGE / folder).is_dir(), f"{folder} has no place in the order"
    return ORDER.index(folder) if folder in ORDER else len(ORDER)


def test_imports_point_down():
    assert [(module, other) for module, others in imports() for other in others if rank(other) < rank(module)] == []


def test_no_circle():
    graph = dict(imports())
    assert len(list(TopologicalSorter(graph).static_order())) >= len(graph) > 100
