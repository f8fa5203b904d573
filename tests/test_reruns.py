"""What a build does again, and what it does not: after a failure, a death, or no change at all."""

import errno
import os
import pickle
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import zstandard

from open_wikipedia import OpenWikipediaError
from open_wikipedia.editions.renderer import Renderer
from open_wikipedia.pipeline import build, packed, recipe, scan, writing
from open_wikipedia.pipeline.workspace import DamagedWork, Workspace
from support import OUT, contents, dump, fails, manifest, many_pages, page, rows, run

pytestmark = pytest.mark.usefixtures("forking")


@pytest.fixture
def harvested(monkeypatch):
    """The batches that were rendered in this process, one page each."""
    names, real = [], packed.harvest
    monkeypatch.setattr(scan, "BATCH_BYTES", 1)
    monkeypatch.setattr(packed, "harvest", lambda job, batch: names.append(batch.name) or real(job, batch))
    return names


def ten_pages(*options):
    return "build", "la", "--dump", dump(many_pages(10)), "--workers", 0, *options


def stop_before_the_commit(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(build, "write_logs", lambda *_: signal.raise_signal(signal.SIGINT))
        assert "Interrupted" in fails(*ten_pages())


def test_an_unchanged_language_is_skipped(harvested, monkeypatch):
    run(*ten_pages())
    before = contents()
    assert "unchanged, so skipped" in run(*ten_pages())
    assert len(harvested) == 10
    assert "skipped" not in run(*ten_pages("--force"))
    assert (len(harvested), contents()) == (20, before)

    next(OUT.glob("data/la/*")).write_bytes(b"damaged")
    run(*ten_pages())
    assert contents() == before
    assert "skipped" not in run(*ten_pages("--min-bytes", 5))
    monkeypatch.setattr(build, "code_version", lambda: "another")
    assert "skipped" not in run(*ten_pages("--min-bytes", 5))
    assert "skipped" not in run("build", "la", "--dump", dump(many_pages(9)), "--min-bytes", 5)


def test_the_code_version_covers_data_files_of_any_kind(monkeypatch, tmp_path):
    monkeypatch.setattr(recipe, "PACKAGE", tmp_path)
    versions = {recipe.code_version.__wrapped__()}
    for name in ("a.toml", "data/b.jsonl", "data/words", "__pycache__/c.pyc"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text("x")
        versions.add(recipe.code_version.__wrapped__())
    assert len(versions) == 4


@pytest.mark.parametrize(
    "failure", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left"), OpenWikipediaError("Any fault.")]
)
def test_a_rerun_goes_on_from_the_work_that_was_finished(harvested, monkeypatch, failure):
    run("build", "la", "--sample", "--workers", 0)
    before, real = rows(), packed.harvest
    harvested.clear()

    def fail_late(job, batch):
        if len(harvested) == 7:
            raise failure
        return real(job, batch)

    monkeypatch.setattr(packed, "harvest", fail_late)
    assert re.search("Interrupted|No space left|Any fault", fails(*ten_pages()))
    assert rows() == before
    monkeypatch.setattr(packed, "harvest", real)
    monkeypatch.setattr(scan, "_scan", None)
    run(*ten_pages())
    assert (len(harvested), len(rows())) == (10, 10)


def test_work_outlasts_a_card_that_was_written_meanwhile(harvested, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(writing, "_prepare_card", lambda: (OUT / "README.md").write_text("Mine."))
        assert "README.md was edited" in fails(*ten_pages())
    (OUT / "README.md").unlink()
    run(*ten_pages())
    assert (len(harvested), len(rows())) == (10, 10)


def test_work_for_another_input_is_deleted(monkeypatch):
    stop_before_the_commit(monkeypatch)
    run("build", "la", "--sample")
    assert not list(OUT.glob(".*"))


def test_a_command_that_is_refused_deletes_no_work(harvested, monkeypatch):
    run("build", "la", "--dump", dump(many_pages(1), "one.xml"), "--workers", 0)
    harvested.clear()
    stop_before_the_commit(monkeypatch)
    assert "holds real" in fails("build", "la", "--sample")
    run(*ten_pages())
    assert (len(harvested), len(rows())) == (10, 10)


def test_work_that_was_half_deleted_is_not_taken_up(monkeypatch):
    def delete_half(folder):
        for file in list(folder.rglob("pages-*")):
            file.unlink()
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("shutil.rmtree", delete_half)
        assert "Interrupted" in fails(*ten_pages())
    assert "damaged" not in run(*ten_pages("--force"))
    assert (len(rows()), list(OUT.glob(".*"))) == (10, [])


@pytest.mark.parametrize("names", ["shard-0", "store-? rows-*", "*"])
def test_work_that_a_power_cut_damaged_is_done_again(monkeypatch, names):
    run(*ten_pages("--out", f"clean/{OUT}"))
    stop_before_the_commit(monkeypatch)
    files = [file for name in names.split() for file in OUT.glob(f".*/*/*/{name}")]
    assert files
    for file in files:
        file.write_bytes(b"")
    run(*ten_pages())
    assert contents() == contents(f"clean/{OUT}")


def test_damaged_pages_start_the_work_again(monkeypatch):
    stop_before_the_commit(monkeypatch)
    for file in (*OUT.glob(".*/*/*/pages-*"), *OUT.glob(".*/*/*/rows-*")):
        file.write_bytes(bytes(file.stat().st_size))
    assert "Starting again" in run(*ten_pages())
    assert len(rows()) == 10


def test_a_workspace_from_elsewhere_runs_no_code(tmp_path):
    class Planted:
        def __reduce__(self):
            return os.mkdir, ("made",)

    workspace = Workspace(tmp_path)
    with workspace.making("rows-1") as path:
        path.write_bytes(zstandard.compress(pickle.dumps(Planted())))
    with pytest.raises(DamagedWork):
        workspace.read("rows-1")
    assert not Path("made").exists()


def dying(monkeypatch, dies_on):
    render = Renderer.render_all

    def render_or_die(self, texts, pages):
        if any(dies_on(facts.title) for facts in pages):
            os.kill(os.getpid(), signal.SIGKILL)
        return render(self, texts, pages)

    monkeypatch.setattr(Renderer, "render_all", render_or_die)
    monkeypatch.setattr(scan, "BATCH_BYTES", 10_000)


@pytest.mark.parametrize(("code", "workers"), [("la", 1), ("la", 2), ("pwn", 2)])
def test_a_page_that_kills_its_worker_is_left_out_by_name(monkeypatch, code, workers):
    fatal = ["Res 8", "Res 9", "Res 30"]
    dying(monkeypatch, fatal.__contains__)
    output = run("build", code, "--dump", dump(many_pages(30), code=code), "--workers", workers, "--min-bytes", 0)
    assert [failed["title"] for failed in manifest(code)["failed_pages"]] == fatal
    assert "Left out 'Res 9': it kills the process" in output
    assert len(rows(code)) == 27
    run("verify", OUT)


def test_a_worker_that_is_killed_by_chance_costs_no_page(monkeypatch):
    Path("kills").mkdir()

    def twice(title):
        if title == "Res 8" and len(kills := os.listdir("kills")) < 2:
            return not Path("kills", str(len(kills))).touch()
        return False

    dying(monkeypatch, twice)
    assert "a worker died" in run("build", "la", "--dump", dump(many_pages(30)), "--workers", 2)
    assert len(rows()) == 30


def test_deaths_that_are_no_pages_fault_are_reported(monkeypatch):
    monkeypatch.setattr(packed, "harvest", lambda *_: os._exit(1))
    assert "A worker process died" in fails("build", "la", "--sample", "--workers", 2)


def test_a_worker_that_dies_on_every_page_fails_the_build(monkeypatch):
    dying(monkeypatch, bool)
    message = fails("build", "la", "--dump", dump([page(n, f"P{n}") for n in range(1, 99)]), "--workers", 1)
    assert "A worker process died" in message


def test_workers_end_with_a_killed_parent():
    script = """
import multiprocessing, time
multiprocessing.set_start_method("fork")
from open_wikipedia.pipeline import packed
packed.harvest = lambda *_: (print("busy", flush=True), time.sleep(600))
from open_wikipedia.cli import main
main()"""
    command = [sys.executable, "-c", script, "build", "la", "--sample", "--workers", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"busy\n"
        time.sleep(0.1)
        parent.kill()
        parent.communicate(timeout=60)  # the pipe closes only when the workers have gone
    run("build", "la", "--sample")
