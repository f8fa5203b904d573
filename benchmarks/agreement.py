"""The share of links, anchors, categories, infobox fields and table cells that agree with MediaWiki's rendering."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from measuring import ROOT, dump, print_table

sys.path.insert(0, str(ROOT / "tests"))

from html_columns import of_dump, shares


def lines(name: str) -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        for measure, (theirs, ours) in of_dump(dump(name), Path(folder), list).items():
            yield [name, measure, f"{theirs.total():,}", *(f"{share:.2f}%" for share in shares(theirs, ours))]


if __name__ == "__main__":
    names = sys.argv[1:] or ("fur", "csb", "en-templates")
    header = ["Dump", "column", "MediaWiki's values", "of those, we have", "of ours, it has"]
    print_table(header, (line for name in names for line in lines(name)))
