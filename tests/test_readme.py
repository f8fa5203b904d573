"""Every command and example in the README, in order, against servers on loopback."""

import os
import re
import shlex
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from dump_server import DumpServer
from hub_server import TOKEN, HubServer
from open_wikipedia import to_text
from open_wikipedia.sources.local import SAMPLE
from support import OUT, ROOT, export, manifest, page, shared

README = (ROOT / "README.md").read_text("utf-8")
BLOCKS = re.findall(r"```(\w*)\n(.*?)```", README, re.DOTALL)


def succeeds(command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout


def test_the_first_screen():
    if Path(sys.prefix) != ROOT / ".venv":
        pytest.skip("needs the environment that run.py sets up")
    Path("run.py").symlink_to(ROOT / "run.py")
    main_job, tests = (shlex.split(line, comments=True) for line in BLOCKS[0][1].splitlines())
    succeeds(main_job)
    assert manifest()["source"]["kind"] == "sample"
    assert "1 passed" in succeeds([*tests, "-n0", "tests/test_text.py", "-k", "test_gaps_are_tidied and billion"])


def test_the_wikitext_gives_the_text_beside_it():
    pairs = re.findall(r"^\| `(.*)` \| (.*) \|$", README.replace("\\|", "|"), re.MULTILINE)
    dump = shared("data/dumps/en-templates.xml.bz2")
    assert len(pairs) == 3
    assert [to_text(wikitext, "en", dump).split() for wikitext, _ in pairs] == [text.split() for _, text in pairs]


def test_each_example_imports_only_what_was_installed_before_it():
    def needs(name):
        return [Requirement(line) for line in metadata.requires(name) or () if "extra" not in line]

    installed = {"open_wikipedia", "open_wikipedia_text", *sys.stdlib_module_names}
    installed |= {need.name for name in ("open-wikipedia-text", "datasets") for need in needs(name)}
    for _, block in BLOCKS:
        installed |= set(re.findall(r"pip install (\w+)", block))
        assert set(re.findall(r"^(?:from|import) (\w+)", block, re.MULTILINE)) <= installed


def test_the_table_names_every_page_of_the_docs():
    assert [doc.name for doc in ROOT.glob("docs/*.md") if f"(docs/{doc.name})" not in README] == []


def test_the_examples(monkeypatch, tmp_path):
    with DumpServer() as dumps, HubServer() as hub:
        dumps.add_export("lawiki", "2027-01-01", {"p1p14": SAMPLE.read_bytes()})
        dumps.add_export("pwnwiki", "2027-01-01", {"p1p1": export([page(1, "Umaq", "izua a umaq.")], "pwn")})
        for name, value in {
            "OPEN_WIKIPEDIA_MIRROR": dumps.url,
            "HF_ENDPOINT": hub.url,
            "HF_TOKEN": TOKEN,
            "PATH": f"{tmp_path / 'installed/bin'}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": str(tmp_path / "installed"),
        }.items():
            monkeypatch.setenv(name, value)
        for language, block in BLOCKS[1:]:
            if language == "python":
                assert "Roma" in succeeds([sys.executable, "-c", block])
                continue
            for command in (shlex.split(line, comments=True) for line in block.splitlines()):
                if command == ["pip", "install", "."]:  # the commands after it run from this copy
                    succeeds(
                        [sys.executable, "-m", *command, "--no-deps", "--target", tmp_path / "installed"], cwd=ROOT
                    )
                elif command[0] != "pip":
                    succeeds(command)
        assert hub.files()["meta/la/manifest.json"] == (OUT / "meta/la/manifest.json").read_bytes()
    assert Path("formosan-corpus/report.html").exists()


@pytest.mark.parametrize("doc", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda doc: doc.name)
def test_links_lead_somewhere(doc):
    for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", re.sub("`[^`]*`", "", doc.read_text("utf-8"))):
        headings = re.findall(r"^#+ (.*)", (doc.parent / (file or doc.name)).read_text("utf-8"), re.MULTILINE)
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]
