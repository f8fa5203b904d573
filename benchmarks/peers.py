"""Time, memory and text scores beside other extractors, all on two processes. It rewrites docs/speed.svg.

    python benchmarks/peers.py [ROUNDS]

The peers get an environment of their own. wikiextractor is AGPL: it is only ever run as a program.
"""

import html
import json
import subprocess
import sys
import venv
from collections.abc import Iterable
from pathlib import Path

from measuring import OUT, ROOT, SCRATCH, SHARED, Command, Run, build, dump, in_turn, print_table, run

PACKAGES = ["wikiextractor==3.1.0", "gensim", "mwparserfromhell", "mwxml"]
PYTHON = SCRATCH / "peers" / "bin" / "python"
OURS, DROP, DECODER = "open-wikipedia build", "open-wikipedia build --templates drop", "bzip2 -dc"
WIKIEXTRACTOR, GENSIM, STRIP_CODE = "wikiextractor --no-templates", "gensim segment_wiki", "mwparserfromhell strip_code"
NO_SHORTCUTS, MEDIAWIKI = "open-wikipedia build --no-shortcuts", "MediaWiki 1.43"
TIMED = "en-templates", "csb", "en", "el-voyage"
SCORED = "en-templates", "csb", "fur", "en", "ja", "uk", "arc", "el-voyage"
LINES = SCRATCH / "articles.jsonl"


def commands(path: Path) -> dict[str, Command]:
    extractor = [PYTHON, "-m", "wikiextractor.WikiExtractor", "--no-templates", "--processes", 2]
    return {
        OURS: build(path),
        DROP: build(path, "--templates", "drop"),
        DECODER: ["sh", "-c", 'bzip2 -dc "$0" >/dev/null', path],
        WIKIEXTRACTOR: [*extractor, "--quiet", "--output", OUT, path],
        GENSIM: [PYTHON, "-m", "gensim.scripts.segment_wiki", "-w", 2, "-m", 100, "-f", path, "-o", LINES],
        STRIP_CODE: [PYTHON, ROOT / "benchmarks" / "strip_code.py", path, LINES],
    }


def write_lines(articles: Iterable[tuple[str, str]]) -> None:
    LINES.write_text("".join(json.dumps({"title": title, "text": text}) + "\n" for title, text in articles))


def score(tool: str, name: str) -> str:
    run([*commands(dump(name))[tool], *(["--json"] if tool == WIKIEXTRACTOR else [])])
    if tool == WIKIEXTRACTOR:  # it escapes its text for HTML
        articles = [json.loads(line) for file in OUT.glob("*/*") for line in file.read_bytes().splitlines()]
        write_lines((html.unescape(article["title"]), html.unescape(article["text"])) for article in articles)
    elif tool == GENSIM:
        articles = [json.loads(line) for line in LINES.read_bytes().splitlines()]
        write_lines((article["title"], "\n".join(article["section_texts"])) for article in articles)
    reference, output = SHARED / "data" / "dumps" / f"{name}.reference.jsonl.gz", OUT if tool == OURS else LINES
    scoring = [sys.executable, SHARED / "tools" / "score_text.py", "score", reference, output]
    figures = json.loads(run(scoring, fresh=False).output)
    return " / ".join(f"{figures[kind]:g}" for kind in ("exact", "lines", "extra", "residue"))


def beside_mediawiki(path: Path) -> dict[str, Run]:
    tool, wiki = [sys.executable, SHARED / "tools" / "local_wiki.py"], SCRATCH / "mediawiki"
    if not wiki.exists():
        run([*tool, "create", wiki, "en", path])
    ours = {OURS: build(path, workers=1), NO_SHORTCUTS: build(path, "--no-shortcuts", workers=1)}
    return in_turn(ours, 3) | in_turn({MEDIAWIKI: [*tool, "render", wiki]}, 1)


def plot(times: dict[str, dict[str, Run]]) -> None:
    import matplotlib.pyplot as plt  # late, or its memory would count as that of every command

    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "", "axes.spines.top": False, "axes.spines.right": False}
    figure, panels = plt.subplots(1, len(times), figsize=(13, 2.4), sharey=True, layout="constrained")
    for panel, (name, runs) in zip(panels, times.items(), strict=True):
        tools = [tool for tool in reversed(runs) if tool != DROP]
        colours = ["#2563eb" if tool == OURS else "#9ca3af" for tool in tools]
        panel.bar_label(panel.barh(tools, [runs[tool].seconds for tool in tools], color=colours), fmt="%.1f", padding=3)
        panel.set(title=f"{name} × 10", xlabel="seconds", xmargin=0.15)
    figure.savefig(ROOT / "docs" / "speed.svg", metadata={"Date": None, "Creator": None})


def main(rounds: str = "5") -> None:
    venv.create(PYTHON.parent.parent, with_pip=True)
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", *PACKAGES], check=True)
    times = {}
    for name in TIMED:
        quick = commands(dump(name, 10))
        slow = {tool: quick.pop(tool) for tool in (GENSIM, STRIP_CODE)}
        times[name] = in_turn(quick, int(rounds)) | in_turn(slow, 1)

    def cell(runs: dict[str, Run], tool: str) -> str:
        seconds, megabytes, _ = runs[tool]
        return f"{seconds:.2f} s, {seconds / runs[OURS].seconds:.2f}×, {megabytes:.0f} MB"

    tools = list(times[TIMED[0]])
    print_table(["Dump × 10", *tools], ([name, *(cell(times[name], tool) for tool in tools)] for name in TIMED))
    runs = beside_mediawiki(dump(TIMED[0]))
    print_table([f"{TIMED[0]} × 1, one process", ""], ([tool, cell(runs, tool)] for tool in runs))
    plot(times)
    tools = OURS, STRIP_CODE, WIKIEXTRACTOR, GENSIM
    print_table(["Dump", *tools], ([name, *(score(tool, name) for tool in tools)] for name in SCORED))


if __name__ == "__main__":
    main(*sys.argv[1:])
