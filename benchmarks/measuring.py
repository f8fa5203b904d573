"""What the benchmarks share: their inputs, and a stopwatch for commands."""

import compileall
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
SCRATCH = ROOT / "build" / "benchmarks"
OUT = SCRATCH / "out"
PROGRAM = [sys.executable, "-m", "open_wikipedia"]
Command = Sequence[object]

compileall.compile_dir(ROOT / "builder", quiet=1)  # as pip does for an installed package
SCRATCH.mkdir(parents=True, exist_ok=True)
os.environ |= {"HF_HOME": str(OUT / "huggingface"), "HF_HUB_OFFLINE": "1"}


class Run(NamedTuple):
    seconds: float
    megabytes: float  # at the peak, in the largest process
    output: str


def dump(name: str, copies: int = 1) -> Path:
    """A real dump, or that dump with its articles repeated."""
    real = SHARED / "data" / "dumps" / f"{name}.xml.bz2"
    if not real.exists():
        sys.exit(f"The benchmarks need {real}.")
    scaled = real if copies == 1 else SCRATCH / f"{name}-{copies}.xml.bz2"
    if not scaled.exists():
        unfinished = scaled.with_suffix(".part")
        subprocess.run([sys.executable, SHARED / "tools" / "scale_dump.py", real, str(copies), unfinished], check=True)
        unfinished.rename(scaled)
    return scaled


def build(path: Path, *options: object, workers: int = 2) -> Command:
    code = path.name.replace(".", "-").partition("-")[0]
    return [*PROGRAM, "build", code, "--dump", path, "--out", OUT, "--workers", workers, *options]


def run(command: Command, *, fresh: bool = True) -> Run:
    """Run a command that must succeed. With `fresh`, OUT is emptied first."""
    if fresh:
        shutil.rmtree(OUT, ignore_errors=True)
    with (SCRATCH / "output").open("w+", errors="replace") as output:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output, cwd=SCRATCH)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        result = Run(seconds, usage.ru_maxrss * 1024 / 1e6, output.read())
    if process.returncode:
        sys.exit(f"{command} failed:\n{result.output}")
    return result


def in_turn(commands: dict[str, Command], rounds: int) -> dict[str, Run]:
    """Each command's median time and highest peak. They take turns, so that a busy spell slows them all."""
    turns = [[run(command) for command in commands.values()] for _ in range(rounds)]
    return {
        name: Run(median(r.seconds for r in runs), max(r.megabytes for r in runs), runs[-1].output)
        for name, runs in zip(commands, zip(*turns, strict=True), strict=True)
    }


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
