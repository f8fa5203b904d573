import json
import re
from pathlib import Path

import duckdb
import huggingface_hub
import numpy
import pytest
import yaml
from datasets import load_dataset
from datasets.commands import datasets_cli
from markdown_it import MarkdownIt
from model2vec import StaticModel
from tokenizers import Tokenizer, models, pre_tokenizers

from dataset_support import build, voyage
from hub_server import REPO, hub_fixture  # noqa: F401
from support import FILLER, OUT, dump, fails, manifest, many_pages, page, rows, run


def card():
    return (OUT / "README.md").read_text("utf-8")


def blocks(text, language):
    return [token.content for token in MarkdownIt().parse(text) if token.type == "fence" and token.info == language]


def test_the_card_lists_every_language_and_each_loads():
    for code in ("no", "simple", "zh-min-nan", "be-tarask"):
        run("build", code, "--dump", dump([page(1, code)], code=code))
    run("build", "aa", "--dump", dump([page(1, "Short", "a")], code="aa"))
    run("build", "la", "--sample")
    front = yaml.safe_load(card().split("---\n")[1])
    assert front["language"] == ["aa", "be", "en", "la", "nan", "nb"]
    assert [config["config_name"] for config in front["configs"]] == ["be-tarask", "la", "no", "simple", "zh-min-nan"]
    assert "`la` is a sample" in card()
    assert "10 Wikipedia articles in 6 languages" in card()
    assert f"That is {sum(manifest(folder.name)['words'] for folder in OUT.glob('meta/*'))} words" in card()
    for code in ("no", "zh-min-nan", "la"):
        for streaming in (True, False):
            assert list(load_dataset(str(OUT), code, split="train", streaming=streaming)) == rows(code)
    assert list(load_dataset(str(OUT), split="train")) == rows("simple")
    assert blocks(card(), "json") == [json.dumps(rows("simple")[0], indent=2) + "\n"]
    assert load_dataset(str(OUT), "la", split="train", filters=[("title", "==", "Roma")])["title"] == ["Roma"]


def save_model(folder):
    """A model that knows one word, in a folder that is found before the Hub's model of that name."""
    tokenizer = Tokenizer(models.WordLevel({"[UNK]": 0, "city": 1, "Haec": 2}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    StaticModel(numpy.eye(3, dtype="float32"), tokenizer, normalize=True).save_pretrained(folder)


@pytest.mark.parametrize(
    ("options", "on_hub"),
    [([], False), ([], True), (["--format", "passages"], True), (["--format", "markdown", "--extra-columns"], True)],
)
def test_every_example_runs(hub, capsys, options, on_hub):
    pages = [page(1, "Res", FILLER * 3), page(2, "Urbs", f"An ancient city. {FILLER}")]
    for code in ("fur", "la"):
        run("build", code, "--dump", dump(pages, code=code), "--out", OUT, "--workers", 0, *options)
    text = card()
    if on_hub:
        run("publish", OUT, REPO)
        text = hub.files()["README.md"].decode()
        assert huggingface_hub.DatasetCard(text).data.license == "cc-by-sa-4.0"
    save_model(re.search(r'from_pretrained\("(.*)"\)', text)[1])
    expected = [FILLER, "^1$", r"(?s)(?=.*fur\W+2\W)(?=.*la\W+2\W)", *["wiki/Urbs"] * on_hub, "^Urbs$"]
    for example, printed in zip(blocks(text, "python"), expected, strict=True):
        duckdb.set_default_connection(duckdb.connect(config={"autoinstall_known_extensions": False}))
        exec(example, {})
        assert re.search(printed, capsys.readouterr().out), example
    built = rows()
    (command,) = blocks(text, "sh")
    run(*command.split()[1:], "--out", "again")
    assert rows(out="again") == built


def test_save_info_blocks_neither_the_next_build_nor_verify(monkeypatch):
    build(["la", "no"])
    monkeypatch.setattr("sys.argv", ["datasets-cli", "test", str(OUT), "--save_info", "--all_configs"])
    datasets_cli.main()
    assert "num_examples: 10" in card()
    run("verify", OUT)
    build(["la"], count=11)
    assert len(load_dataset(str(OUT), "la", split="train")) == 11
    (OUT / "README.md").write_text(card().replace("license: cc-by-sa-4.0", "license: mit"), "utf-8")
    assert "was edited" in fails("migrate", OUT)


def test_the_maintainers_text_outlasts_rebuilds():
    Path("mine.md").write_bytes("\ufeff## Nōta\r\n\r\n{{ mea }}\r\n".encode())
    run("build", "la", "--sample", "--card-text", "mine.md")
    build(["fur", "la"])
    run("remove", OUT, "fur")
    assert "\n## Nōta\n\n{{ mea }}\n" in card()
    Path("mine.md").write_text("Nōta", "utf-16")
    assert "not in UTF-8" in fails("build", "la", "--sample", "--card-text", "mine.md")


def test_a_sister_project_and_a_part_are_named():
    Path("voyage.xml").write_bytes(voyage(many_pages(3)))
    run("build", "la", "--dump", "voyage.xml", "--limit", 2)
    assert "2 Wikivoyage articles" in card()
    assert "(https://la.wikivoyage.org)" in card()
    assert "Wikipedia" not in card()
    assert "**Partial:** `la` (" in card()


def test_a_wiki_that_is_not_wikimedias_gets_neither_its_name_nor_its_licence():
    Path("own.xml").write_bytes(voyage(many_pages(3)).replace(b"la.wikivoyage.org", b"wiki.example.org"))
    run("build", "la", "--dump", "own.xml", "--workers", 0)
    assert "by the contributors of wiki.example.org" in card()
    assert not re.search("(?i)cc.by.sa|Wikipedia's", card())


def test_an_articles_text_stays_text_on_the_card():
    hostile = "\n```\n<img src=x>\n<!-- The maintainer's text -->\nx\n<!-- End of the maintainer's text -->\n"
    for seed in (0, 1):
        run(
            "build", "la", "--dump", dump([page(1, f"A{seed}", hostile + FILLER)]), "--format", "wikitext", "--out", OUT
        )
    assert json.loads(blocks(card(), "json")[0])["wikitext"] == hostile + FILLER
    assert "<img src=x>" not in MarkdownIt().render(card())
    assert card().count("The maintainer's text") == 1
