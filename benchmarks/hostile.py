"""Time and peak memory for 800 kB of each hostile pattern, and how many times as long 8 MB, the limit, takes.

python benchmarks/hostile.py [text|markdown] [PART OF A PATTERN'S NAME]
"""

import multiprocessing
import resource
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from hostile_patterns import PATTERNS, TEMPLATES, hostile_page
from open_wikipedia import to_markdown, to_text

SIZE = 800_000
GIVE_UP = 600  # seconds
LINEAR, ROUNDS = 12, 3  # a higher ratio is measured again, at both sizes, in case the machine was busy
MEASURABLE = 0.05  # seconds for SIZE; below this, a ratio shows only the processor's caches


def measure(name: str, edition: str) -> tuple[float, float, float]:
    def seconds(size: int) -> float:
        page, start = hostile_page(name, size), time.process_time()
        (to_markdown if edition == "markdown" else to_text)(page, "zh", TEMPLATES)
        return time.process_time() - start

    seconds(1000)
    small = [seconds(SIZE)]
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    large = [seconds(10 * SIZE)]
    while min(large) > LINEAR * min(small) and len(large) < ROUNDS:
        small.append(seconds(SIZE))
        large.append(seconds(10 * SIZE))
    return min(small), min(large) / min(small), memory


def main(edition: str = "text", part: str = "") -> None:
    results = {}
    for name in (name for name in PATTERNS if part in name):
        with multiprocessing.Pool(1) as pool:
            try:
                results[name] = pool.apply_async(measure, (name, edition)).get(GIVE_UP)
            except multiprocessing.TimeoutError:
                sys.exit(f"{name} did not end in {GIVE_UP} s")
    measurable = {name: figures for name, figures in results.items() if figures[0] >= MEASURABLE}
    print(f"{len(results)} patterns. The worst:")
    for column, (unit, rows) in enumerate([("seconds", results), ("ratio", measurable), ("MB", results)]):
        worst = sorted(rows, key=lambda name: -results[name][column])[:8]
        print(f"{unit}:", "; ".join(f"{results[name][column]:.1f} {name}" for name in worst))
    print("Quicker ones at 8 MB:", max((s * r for s, r, _ in results.values() if s < MEASURABLE), default=0), "s")


if __name__ == "__main__":
    main(*sys.argv[1:])
