"""Time and peak memory for 2 MB of each hostile pattern, and the time against that for a tenth of it.

python benchmarks/hostile.py [PART OF A PATTERN'S NAME]
"""

import multiprocessing
import resource
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from hostile_patterns import PATTERNS, TEMPLATES, hostile_page
from open_wikipedia import to_markdown, to_text

SIZE = 2_000_000
GIVE_UP = 60  # seconds
MEASURABLE = 0.1  # seconds for the full size; below this, a ratio shows only the processor's caches


def measure(name: str, markdown: bool) -> tuple[float, float, float]:
    def seconds(size: int) -> float:
        page, start = hostile_page(name, size), time.process_time()
        (to_markdown if markdown else to_text)(page, "zh", TEMPLATES)
        return time.process_time() - start

    seconds(1000)
    large = seconds(SIZE)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return large, min(large, seconds(SIZE)) / (sum(seconds(SIZE // 10) for _ in range(3)) / 3), memory


def main(part: str = "") -> None:
    for edition in ("text", "markdown"):
        results = {}
        for name in (name for name in PATTERNS if part in name):
            with multiprocessing.Pool(1) as pool:
                try:
                    results[name] = pool.apply_async(measure, (name, edition == "markdown")).get(GIVE_UP)
                except multiprocessing.TimeoutError:
                    print(f"{edition}: {name} did not end in {GIVE_UP} s", flush=True)
        measurable = {name: figures for name, figures in results.items() if figures[0] >= MEASURABLE}
        for column, (unit, rows) in enumerate([("s", results), ("times a tenth", measurable), ("MB", results)]):
            worst = sorted(rows, key=lambda name: -results[name][column])[:6]
            print(f"{edition}, {unit}:", "; ".join(f"{results[name][column]:.1f} {name}" for name in worst), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
