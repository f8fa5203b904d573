"""A real Dask scheduler with two worker processes, on loopback."""

import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import Client

from dump_server import DumpServer
from mediawiki import free_port
from support import FILLER, OUT, PROGRAM, contents, dump, export, many_pages, page, rows, run

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    address = f"tcp://127.0.0.1:{(port := free_port())}"
    commands = [["scheduler", "--port", str(port)], *[["worker", address, "--nthreads", "1", "--no-nanny"]] * 2]
    (tmp_path / "elsewhere").mkdir()
    processes = [subprocess.Popen([*DASK, *command, *LOOPBACK], cwd=tmp_path / "elsewhere") for command in commands]
    try:
        with Client(address, timeout=60, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_several_languages_give_the_files_of_a_local_build(cluster):
    Path("decisions.csv").write_text("remove,pwn,Res 1,Res\n")
    with DumpServer() as server:
        for code in ("la", "fur", "pwn"):
            server.add_export(f"{code}wiki", "2026-12-01", {"p1p9": export(many_pages(30), code)})
        command = ["build", "la", "fur", "pwn", "--mirror", server.url, "--decisions", "decisions.csv"]
        run(*command, "--out", f"local/{OUT}")
        run(*command, "--scheduler", cluster[0])
    assert contents() == contents(f"local/{OUT}")


def test_aliases_links_and_kinds_of_section_are_those_of_a_local_build(cluster):
    linked = [page(101, "Index", f"{FILLER}\n== Vide ==\n* [[Alias]]"), page(102, "Alias", redirect="Res 1")]
    command = ["build", "la", "--dump", dump([*many_pages(30), *linked]), "--columns", "aliases,links,sections"]
    run(*command, "--out", f"local/{OUT}")
    run(*command, "--scheduler", cluster[0])
    first, *_, last = rows()
    assert (first["aliases"], last["links"][0]["id"], last["sections"][0]["kind"]) == (["Alias"], 1, "see-also")
    assert contents() == contents(f"local/{OUT}")


def test_a_worker_killed_half_way_changes_nothing(cluster):
    address, workers = cluster
    name = dump(many_pages(20_000), "large.xml")
    run("build", "la", "--dump", name, "--out", f"local/{OUT}")
    with subprocess.Popen([*PROGRAM, "build", "la", "--dump", name, "--scheduler", address]) as client:
        while len(list(OUT.glob(".*/*/*/rows-*"))) < 10:
            assert client.poll() is None
            time.sleep(0.01)
        workers[0].kill()
        assert client.poll() is None
        assert client.wait(120) == 0
    assert contents() == contents(f"local/{OUT}")
