"""Each interface that users call, on small and large inputs."""

import sys
import timeit
from collections.abc import Iterator

from measuring import OUT, PROGRAM, Command, build, dump, in_turn, print_table, run
from open_wikipedia import to_markdown, to_text
from open_wikipedia.sources.dump_file import open_dump

INPUTS = [(name, 1) for name in ("ja", "uk", "fur", "el-voyage", "en-templates")] + [("uk", 10), ("fur", 10)]
SHORT = "'''Roma''' est [[urbs]] et caput [[Italia|Italiae]].<ref>Fons.</ref>"
PYTHON = """
import time, datasets
from open_wikipedia_text import OpenWikipediaText
start = time.perf_counter()
{}
print(time.perf_counter() - start)
"""


def python(statement: str) -> Command:
    return [sys.executable, "-c", PYTHON.format(statement)]


def row(name: str, copies: int) -> Iterator[str]:
    path, code = dump(name, copies), name.partition("-")[0]
    title = next(page.title for page in open_dump(path, name)[1][0].pages() if not page.namespace and not page.redirect)
    builder = f"OpenWikipediaText(config_name={code!r}, dump={str(path)!r}"
    commands = {
        "bzip2": ["sh", "-c", 'bzip2 -dc "$0" >/dev/null', path],
        **{edition: build(path, "--format", edition) for edition in ("text", "markdown", "wikitext")},
        "show": [*PROGRAM, "show", code, title, "--dump", path, "--workers", 2],
        "streaming": python(f"for _ in {builder}).as_streaming_dataset('train'): pass"),
        "num_proc": python(f"{builder}).download_and_prepare(num_proc=2)"),
        "one worker": build(path, workers=1),
    }
    runs = in_turn(commands, 3 if copies == 1 else 1)
    yield f"{name} × {copies}"
    for kind, result in runs.items():
        yield f"{float(result.output.split()[-1]) if kind in ('streaming', 'num_proc') else result.seconds:.2f}"
    first_row = python(f"next(iter(datasets.load_dataset({str(OUT)!r}, split='train', streaming=True)))")
    yield f"{float(run(first_row, fresh=False).output.split()[-1]):.2f}"


def others() -> Iterator[tuple[str, str]]:
    yield "`--help`", f"{in_turn({'': [*PROGRAM, '--help']}, 9)[''].seconds:.2f} s"
    for convert in to_text, to_markdown:
        seconds = min(timeit.repeat(lambda: convert(SHORT, "la"), number=1000))  # noqa: B023
        yield f"`{convert.__name__}` on one sentence", f"{seconds * 1000:.0f} µs"
    first_call = [sys.executable, "-c", f"import open_wikipedia; open_wikipedia.to_text({SHORT!r}, 'la')"]
    yield "Python's start, the import and a first `to_text`", f"{in_turn({'': first_call}, 9)[''].seconds:.2f} s"


if __name__ == "__main__":
    print_table(["", "Time"], others())
    columns = "bzip2 -dc,text,markdown,wikitext,show,builder streaming,builder num_proc=2,build --workers 1,first row"
    print_table(["Seconds", *columns.split(",")], (list(row(*size)) for size in INPUTS))
