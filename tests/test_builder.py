import subprocess
import sys
from datetime import date
from itertools import islice
from pathlib import Path

import pytest

from open_wikipedia import OpenWikipediaError
from open_wikipedia.pipeline import recipe, scan
from open_wikipedia.progress import log
from open_wikipedia_text import OpenWikipediaText
from support import dump, many_pages, page, rows, run


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(scan, "BATCH_BYTES", 10_000)


def builder(code="la", **options):
    return OpenWikipediaText(config_name=code, cache_dir="datasets", **options)


def prepared(made, **options):
    made.download_and_prepare(**options)
    return made.as_dataset("train").to_list()


def test_configs():
    assert list(OpenWikipediaText.builder_configs) == ["la", "ami", "tay", "szy", "trv", "pwn"]
    with pytest.raises(OpenWikipediaError, match="Unknown Wikipedia code"):
        builder("latin", sample=True)
    with pytest.raises(OpenWikipediaError, match="templates must be one of render, drop"):
        builder(sample=True, templates="keep")
    with pytest.raises(OpenWikipediaError, match="no option 'workers'"):
        builder(sample=True, workers=2)
    with pytest.raises(OpenWikipediaError, match="empty list"):
        builder(dump=Path().glob("*.nothing"))


def test_a_stub_dump_is_refused_and_a_sister_project_is_named():
    path = Path(dump([page(number, f"P{number}", None) for number in range(1, 5)]))
    path.write_bytes(path.read_bytes().replace(b"wikipedia.org", b"wikivoyage.org"))
    made = builder(dump=path)
    assert (made.info.description[:20], made.info.homepage) == ("The Latin Wikivoyage", "https://la.wikivoyage.org")
    with pytest.raises(OpenWikipediaError, match="stub dump"):
        list(made.as_streaming_dataset("train"))


@pytest.mark.parametrize("code", ["la", "fur", "pwn"])
def test_it_gives_the_rows_of_a_build(code):
    name = dump(many_pages(40), "a.xml.bz2", code)
    run("build", code, "--dump", name, "--extra-columns")
    made = builder(code, dump=name, extra_columns=True)
    assert made.config.name == code
    assert list(made.as_streaming_dataset("train")) == prepared(made, num_proc=2) == rows(code)


def test_streaming_resumes():
    name = dump(many_pages(40))
    first = builder(dump=name).as_streaming_dataset("train")
    assert first.num_shards > 3
    start = list(islice(first, 17))
    second = builder(dump=[name]).as_streaming_dataset("train")
    second.load_state_dict(first.state_dict())
    assert [row["id"] for row in start + list(second)] == list(range(1, 41))


def test_the_cache_key_covers_source_options_and_cleaner(monkeypatch):
    assert prepared(builder(dump=dump([page(1, "A")])))[0]["title"] == "A"
    assert prepared(builder(dump=dump([page(1, "B")])))[0]["title"] == "B"
    assert prepared(builder(dump="dump.xml", format="markdown"))[0]["markdown"]
    variants = [{}, {}, {"min_bytes": 1}, {"templates": "drop"}, {"extra_columns": True}]
    folders = [builder(dump="dump.xml", **options).cache_dir for options in variants]
    monkeypatch.setattr(recipe, "code_version", lambda: "another")
    assert folders[0] == folders[1]
    assert len({*folders, builder(dump="dump.xml").cache_dir}) == 5


def test_it_warns_of_a_lone_part_and_of_missing_templates(monkeypatch, caplog):
    monkeypatch.setattr(log, "handlers", [caplog.handler])
    monkeypatch.setattr(log, "propagate", False)
    list(builder("csb", dump=dump(many_pages(40), code="csb")).as_streaming_dataset("train"))
    assert not [record for record in caplog.records if record.name == log.name]
    name = dump(many_pages(40)[:-1], "csbwiki-2026-12-01-p101p200.xml", "csb")
    list(builder("csb", dump=name).as_streaming_dataset("train"))
    assert (caplog.text.count("pages 101 to 200 only"), caplog.text.count("lack its templates")) == (1, 1)


def test_the_language_as_name():
    assert (
        OpenWikipediaText(name="fur", dump=dump([page(1, "A")], code="fur"), cache_dir="datasets").config.name == "fur"
    )
    with pytest.raises(OpenWikipediaError, match="one option"):
        builder("la", name="fur")
    with pytest.raises(OpenWikipediaError, match="Choose one source"):
        builder(sample=True, date=date(2026, 12, 1))


IN_A_NOTEBOOK = """
import gc, multiprocessing, sys
import multiprocess
multiprocessing.set_start_method("spawn")
multiprocess.set_start_method("spawn")
from open_wikipedia_text import OpenWikipediaText
before = gc.get_threshold(), gc.get_freeze_count(), gc.isenabled()
OpenWikipediaText(sample=True, cache_dir="datasets").download_and_prepare()  # `datasets` now patches the module
builder = OpenWikipediaText(dump="dump.xml", cache_dir="datasets")
builder.download_and_prepare(num_proc=2)
assert (gc.get_threshold(), gc.get_freeze_count(), gc.isenabled()) == before
print(builder.as_dataset("train").num_rows)
"""


def test_it_spawns_its_workers_from_a_notebook_and_changes_nothing_global():
    dump(many_pages(900))
    result = subprocess.run([sys.executable, "-c", IN_A_NOTEBOOK], capture_output=True, text=True)
    assert result.stdout.split() == ["900"], result.stderr
