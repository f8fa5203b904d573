"""Time and memory for 100 MB and 1 GB of XML, and the share of the work that only one process can do."""

import sys

from measuring import PROGRAM, build, dump, in_turn, print_table

# Every stage runs on the workers, so what is serial is what the parent process does itself.
WITH_SERIAL_SHARE = """
import os
from open_wikipedia.cli import main
main(standalone_mode=False)
print(sum(os.times()[:2]) / sum(os.times()[:4]))
"""


def row(name: str) -> list[str]:
    commands = {
        str(copies): [sys.executable, "-c", WITH_SERIAL_SHARE, *build(dump(name, copies))[len(PROGRAM) :]]
        for copies in (10, 100)
    }
    small, large = in_turn(commands, 3).values()
    times = f"{small.seconds:.1f} s", f"{large.seconds:.1f} s", f"{large.seconds / small.seconds:.1f}"
    shares = (f"{float(result.output.split()[-1]):.1%}" for result in (small, large))
    return [name, *times, f"{large.megabytes:.0f} MB", *shares]


if __name__ == "__main__":
    header = ["Dump", "100 MB", "1 GB", "ratio", "memory at 1 GB", "serial at 100 MB", "serial at 1 GB"]
    print_table(header, map(row, ("csb", "en")))
