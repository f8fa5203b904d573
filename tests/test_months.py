"""A maintainer's two months, from a mirror to the Hub, both on loopback."""

import subprocess
import threading
from dataclasses import replace

from datasets import load_dataset

from dataset_support import published
from dump_server import DumpServer
from hub_server import REPO, hub_fixture  # noqa: F401
from support import FILLER, OUT, PROGRAM, export, page, rows, run

CODES = ["csb", "eo", "fur", "la", "scn"]
UNCHANGED, VANDALISED = "csb", "la"


def wiki(code, month):
    articles = [
        page(n, f"Res {n}", f"{FILLER * 2} Ecce {{{{Duplex|{n}}}}}, {{{{Fixa}}}} et {{{{Fixa}}}}.") for n in (1, 2, 3)
    ]
    new = [page(4, "Nova")] if month == 2 else []
    duplex = "{{#invoke:Vandalus|f}}" if (code, month) == (VANDALISED, 2) else "{{#expr:2*{{{1}}}}}"
    return {"p1p9": export([*articles, *new, page(8, "Template:Duplex", duplex), page(9, "Template:Fixa", "x")], code)}


def kill_in_a_commit(hub, command, number):
    """Kill the command when the Hub has taken that many of its commits, but not answered the last."""
    landed, before = threading.Event(), len(hub.commit_times)

    def fault(request, answer):
        reply = hub.flaky(request, answer) or answer(request)
        if len(hub.commit_times) == before + number:
            process.kill()
            landed.set()
            return replace(reply, cut_after=-1)
        return reply

    hub.fault = fault
    with subprocess.Popen([*PROGRAM, *command]) as process:
        process.wait(120)
    hub.fault = hub.flaky
    assert landed.wait(10)


def test_two_months_with_a_kill_in_the_middle(hub, monkeypatch):
    with DumpServer() as mirror:
        monkeypatch.setenv("OPEN_WIKIPEDIA_MIRROR", mirror.url)
        for code in CODES:
            mirror.add_export(f"{code}wiki", "2026-12-01", wiki(code, 1))
        monthly = ["build", *CODES, "--workers", "0"]
        kill_in_a_commit(hub, [*monthly, "--publish", REPO], 3)
        assert list(published(hub)) == CODES[:3]
        assert run(*monthly, "--publish", REPO).count("unchanged, so skipped") == 3
        assert len(hub.commit_times) == 5
        december = published(hub)
        assert december == {code: rows(code) for code in CODES}

        for code in set(CODES) - {UNCHANGED}:
            mirror.add_export(f"{code}wiki", "2027-01-01", wiki(code, 2))
        assert f"{UNCHANGED}: unchanged, so skipped" in run(*monthly)

    changes = run("diff", f"hf://datasets/{REPO}", OUT)
    assert f"{UNCHANGED}: no article changed" in changes
    assert changes.count("1 added, 0 removed, 0 changed") == 3
    assert f"{VANDALISED}: 1 added, 0 removed, 3 changed" in changes.partition("newly failing")[0]
    assert changes.count("newly failing") == 1

    sound = [word for code in CODES if code != VANDALISED for word in ("--only", code)]
    assert f"{UNCHANGED}: unchanged" in run("publish", OUT, REPO, *sound, "--tag", "2027-01")
    assert len(hub.commit_times) == 6
    for code in CODES:
        expected = december[code] if code == VANDALISED else rows(code)
        assert list(load_dataset(REPO, code, split="train", revision="2027-01", streaming=True)) == expected
    assert "Ecce 2, x" in december[VANDALISED][0]["text"]
