"""Kill a rebuild at random moments. The folder must load each time, and the rerun must give the undisturbed files.

Usage: kills.py [KILLS [COPIES]], by default 30 kills of a build of 10 copies of `csb`.
"""

import os
import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from statistics import median

from measuring import OUT, SCRATCH, build, dump, run

KILLS = int(sys.argv[1]) if sys.argv[1:] else 30
COPIES = int(sys.argv[2]) if sys.argv[2:] else 10
BEFORE = SCRATCH / "before"
os.environ["HF_HOME"] = str(SCRATCH / "huggingface")  # not among the files that are compared
REBUILD = build(dump("csb", COPIES))


def files() -> dict[str, bytes]:
    return {str(file.relative_to(OUT)): file.read_bytes() for file in OUT.rglob("*") if file.is_file()}


def loaded_rows() -> int:
    from datasets import load_dataset

    return sum(len(batch["id"]) for batch in load_dataset(str(OUT), "csb", split="train", streaming=True).iter(2000))


def killed_after(seconds: float) -> bool:
    """Whether the rebuild was still running."""
    shutil.rmtree(OUT)
    shutil.copytree(BEFORE, OUT)
    quiet = subprocess.DEVNULL
    with subprocess.Popen(list(map(str, REBUILD)), stdout=quiet, stderr=quiet, start_new_session=True) as process:
        time.sleep(seconds)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    return process.returncode != 0


def main() -> None:
    run(build(dump("csb")))
    shutil.rmtree(BEFORE, ignore_errors=True)
    shutil.copytree(OUT, BEFORE)
    old_rows = loaded_rows()
    full = median(run(REBUILD).seconds for _ in range(3))
    unchanged = median(run(REBUILD, fresh=False).seconds for _ in range(3))
    print(f"A second build of the unchanged dump took {unchanged / full:.0%} of the first one's {full:.1f} s.")
    undisturbed, new_rows = files(), loaded_rows()
    chance, kills = random.Random(0), 0
    while kills < KILLS:
        kills += killed_after(chance.uniform(0, full))
        assert loaded_rows() in (old_rows, new_rows)
        run(REBUILD, fresh=False)
        assert files() == undisturbed
    print(f"{kills} kills: the folder loaded each time, and each rerun gave the same bytes.")
    reruns = [run(REBUILD, fresh=False).seconds for _ in range(5) if killed_after(0.8 * full)]
    print(f"Killed at 80% of {full:.1f} s, the rerun took {median(reruns) / full:.0%} of that.")


if __name__ == "__main__":
    main()
