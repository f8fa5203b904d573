"""What passages and columns cost beside plain text. With `titles`: the memory of aliases and links at ten million."""

import sys
from pathlib import Path

from measuring import SCRATCH, build, dump, in_turn, print_table, run

LIGHT = """revision_id,sections,is_disambiguation,aliases,links,tables,page_type,description,coordinates,has_math,
    wikidata_id,gaps"""
CHOICES = {
    "text": [],
    "passages": ["--format", "passages"],
    "light columns": ["--columns", "".join(LIGHT.split())],
    "all columns": ["--extra-columns"],
}
TITLES, TITLES_AN_ARTICLE = 10_000_000, 10
HEAD = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="la">
<siteinfo><dbname>lawiki</dbname></siteinfo>\n"""
PAGE = """<page><title>{}</title><ns>0</ns><id>{}</id>{}<revision><id>1</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<model>wikitext</model><text>{}</text></revision></page>\n"""


def ratios(name: str) -> list[str]:
    text, *others = in_turn({label: build(dump(name, 10), *options) for label, options in CHOICES.items()}, 3).values()
    return [name, f"{text.seconds:.1f} s", *(f"{other.seconds / text.seconds:.2f}" for other in others)]


def many_titles(count: int) -> Path:
    """Articles with redirects, every other one a double one. Each article links to titles from all over the wiki."""

    def title(number: int) -> str:
        return f"Titulus {number * 7919 % count} satis longus"

    path = SCRATCH / f"la-{count}-titles.xml"
    if not path.exists():
        with path.with_suffix(".part").open("w") as file:
            file.write(HEAD)
            for number in range(count):
                if rest := number % TITLES_AN_ARTICLE:
                    target = title(number - (rest if rest % 2 else 1))
                    redirect, text = f'<redirect title="{target}" />', f"#REDIRECT [[{target}]]"
                else:
                    redirect, text = "", " et ".join(f"[[{title(number * step + step)}]]" for step in (3, 7, 11, 13))
                file.write(PAGE.format(title(number), number + 1, redirect, text))
            file.write("</mediawiki>\n")
        path.with_suffix(".part").rename(path)
    return path


def memory(count: int) -> list[str]:
    result = run(build(many_titles(count), "--columns", "aliases,links"))
    return [f"{count:,}", f"{result.seconds:.0f} s", f"{result.megabytes:.0f} MB"]


if __name__ == "__main__":
    if "titles" in sys.argv:
        print_table(["Titles", "time", "memory of the largest process"], [memory(TITLES)])
    else:
        print_table(["Ten copies of", *CHOICES], map(ratios, sys.argv[1:] or ("csb", "fur", "en", "en-templates")))
