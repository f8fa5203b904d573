"""Fuzz the cleaner and the expander. It needs `pip install atheris`, and is no part of the test suite.

    python tests/fuzz.py CORPUS_FOLDER -max_total_time=1200 -timeout=10 -max_len=600

An input is an article, a template and a module's body, with a NUL between them.
"""

import re
import sys
from datetime import date
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["open_wikipedia"]):
    from open_wikipedia.convert import to_markdown, to_text
    from open_wikipedia.expansion import limits
    from open_wikipedia.lua import engine  # noqa: F401  (it is imported late otherwise)
    from open_wikipedia.markup.markers import RESERVED

from hostile_patterns import PATTERNS

limits.STEPS_A_CALL = limits.STEPS_A_PAGE = limits.RESERVE = 200_000  # so that a loop ends soon
LANGUAGES = ["en", "zh", "tay", "fa"]
MARKER = re.compile(f"[{''.join(RESERVED)}]")


def check(data):
    article, template, body = [*data.decode("utf-8", "ignore").split("\0"), "", ""][:3]
    templates = {"t": template, "Module:m": f"return {{ f = function(frame) {body} end }}"}
    for convert in (to_text, to_markdown):
        text = convert(article, LANGUAGES[len(data) % 4], templates, title="A/b", today=date(2026, 1, 31))
        assert not MARKER.search(text), text
        text.encode()


def seeds():
    yield from ("".join(pattern) * 2 + "\0({{{1}}})\0return frame.args[1]" for pattern in PATTERNS.values())
    for file in Path(__file__).with_name("cases").rglob("*.txt"):
        for line in file.read_text("utf-8").replace("\\n", "\0").splitlines():
            case = line.replace("\0", "\n")
            is_lua = file.parent.name == "lua"
            yield f"A {{{{#invoke:m|f|a|b=c}}}}\0\0return {case}" if is_lua else f"{case} {{{{t|a}}}}\0{case}"


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_text(seed, "utf-8")
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
