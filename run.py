"""Run the project from a checkout. It needs only Python, and sets up the rest in .venv.

python3 run.py build la --sample    any open-wikipedia command
python3 run.py test [PYTEST OPTIONS]
python3 run.py benchmark [NAME]     benchmarks/NAME.py; by default, peers
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def install(extra: str = "") -> None:
    stamp, wanted = ENVIRONMENT / f"installed-{extra}", (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    if any(done.read_bytes() == wanted for done in ENVIRONMENT.glob(f"{stamp.name}*")):  # any extra covers none
        return
    print(f"Installing into {ENVIRONMENT} ...", file=sys.stderr, flush=True)
    if not shutil.which("pip", path=Path(PYTHON).parent):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    project = f".[{extra}]" if extra else "."
    subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "--editable", project], cwd=ROOT, check=True)
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("test")
        subprocess.run([PYTHON, str(ROOT / "tests/install_mediawiki.py")], check=True)
        return subprocess.call([PYTHON, "-m", "pytest", "-n2", "--dist=loadfile", *arguments[1:]], cwd=ROOT)
    if arguments[:1] == ["benchmark"]:
        install("benchmarks")
        name, *options = arguments[1:] or ["peers"]
        return subprocess.call([PYTHON, str(ROOT / "benchmarks" / f"{name}.py"), *options])
    install()
    return subprocess.call([PYTHON, "-m", "open_wikipedia", *arguments])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("open-wikipedia-text needs Python 3.11 or later.")
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError as error:
        sys.exit(f"Set-up failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
