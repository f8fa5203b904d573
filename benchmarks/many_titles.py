"""A made-up dump with English Wikipedia's proportions of titles, and a tenth of it: time, memory and files.

Usage: many_titles.py [TEMPLATES] [skewed|even], 300,000 by default. For every 3 templates there are 10 redirects,
6 articles and 3 talk pages. Skewed, the nth template is called 1/n times as often as the first, which is more even
than in English articles. To call all equally often is the worst case for the caches.
"""

import os
import random
import sys
import threading
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from measuring import OUT, PROGRAM, SCRATCH, build, print_table, run

KINDS = ["template"] * 3 + ["redirect"] * 10 + ["article"] * 6 + ["talk"] * 3
HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="en"><siteinfo>
<sitename>Wikipedia</sitename><dbname>enwiki</dbname><base>https://en.wikipedia.org/wiki/Main_Page</base></siteinfo>
"""
PAGE = """<page><title>{title}</title><ns>{namespace}</ns><id>{id}</id>{redirect}<revision><id>{id}</id>
<timestamp>2026-12-01T00:00:00Z</timestamp><model>wikitext</model><text>{text}</text></revision></page>
"""
WITH_PARENTS_PEAK = """
import resource
from open_wikipedia.cli import main
main(standalone_mode=False)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6)
"""


def pages(rounds: int, calls: str) -> Iterator[str]:
    chance = random.Random(0)
    words = ["".join(chance.choices("etaoinshrdlu", k=chance.randint(2, 9))) for _ in range(5000)]
    prose = [" ".join(chance.choices(words, k=80)) + "." for _ in range(5000)]

    def any_of(kind: str) -> int:
        return chance.randrange(rounds) * len(KINDS) + KINDS.index(kind) + chance.randrange(KINDS.count(kind))

    templates = [number for number, kind in enumerate(KINDS * rounds) if kind == "template"]
    chance.shuffle(templates)
    shares = list(accumulate(1 / rank if calls == "skewed" else 1 for rank in range(1, len(templates) + 1)))

    def paragraph() -> str:
        call = f"{{{{T {chance.choices(templates, cum_weights=shares)[0]}|[[Page {any_of('redirect')}]]}}}}"
        return f"{chance.choice(prose)} {call} {{{{#ifexist:Page {any_of('redirect')}|{chance.choice(words)}}}}}."

    for number, kind in enumerate(KINDS * rounds):
        title, namespace, redirect = f"Page {number}", 0, ""
        if kind == "template":
            title, namespace = f"Template:T {number}", 10
            text = f"{{{{#if:{{{{{{1|}}}}}}|{{{{{{1}}}}}}}}}}&lt;noinclude&gt;{chance.choice(prose)}&lt;/noinclude&gt;"
        elif kind == "redirect":
            target = f"Page {any_of('article')}"
            redirect, text = f'<redirect title="{target}"/>', f"#REDIRECT [[{target}]]"
        elif kind == "talk":
            title, namespace, text = f"Talk:{title}", 1, chance.choice(prose)
        else:
            text = "\n\n".join(paragraph() for _ in range(4))
        yield PAGE.format(title=title, namespace=namespace, id=number + 1, redirect=redirect, text=text)


def made_dump(templates: int, calls: str) -> Path:
    path = SCRATCH / f"en-titles-{templates}-{calls}.xml"
    if not path.exists():
        with path.with_suffix(".part").open("w", encoding="utf-8") as file:
            file.write(HEADER)
            file.writelines(pages(templates // KINDS.count("template"), calls))
            file.write("</mediawiki>\n")
        path.with_suffix(".part").rename(path)
    return path


def measure(templates: int, calls: str) -> tuple[float, list[str]]:
    path, finished, counts = made_dump(templates, calls), threading.Event(), [0]

    def count_files() -> None:
        while not finished.wait(0.5):
            counts.extend(len(folders) + len(files) for _, folders, files in os.walk(OUT))

    threading.Thread(target=count_files, daemon=True).start()
    result = run([sys.executable, "-c", WITH_PARENTS_PEAK, *build(path)[len(PROGRAM) :]])
    finished.set()
    megabytes = path.stat().st_size / 1e6, float(result.output.split()[-1]), result.megabytes
    cells = [f"{templates:,}", f"{result.seconds:.1f} s", *(f"{size:.0f} MB" for size in megabytes), str(max(counts))]
    return result.seconds, cells


if __name__ == "__main__":
    full = int(sys.argv[1]) if sys.argv[1:] else 300_000
    calls = sys.argv[2] if sys.argv[2:] else "skewed"
    # The short one is measured before and after, since the machine's speed drifts.
    (before, small), (long, large), (after, _) = (measure(size, calls) for size in (full // 10, full, full // 10))
    short = (before + after) / 2
    small[1] = f"{short:.1f} s"
    print_table(["Templates", "Time", "XML", "Parent", "Largest process", "Most files in a folder"], [small, large])
    print(f"\nTen times the size took {long / short:.1f} times as long.")
