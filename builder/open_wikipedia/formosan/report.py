"""The quality report: one HTML file that needs nothing else, and its figures as JSON."""

import json
from collections import Counter
from math import log10
from pathlib import Path
from typing import Any

import jinja2

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import replacing
from open_wikipedia.formosan import statistics
from open_wikipedia.formosan.corpus_folder import CorpusFolder, is_ours
from open_wikipedia.formosan.flaws import flaws, pattern_clusters
from open_wikipedia.formosan.log import LOGS, Entry, read_log
from open_wikipedia.formosan.reference import read_reference
from open_wikipedia.formosan.validate import Text, validate
from open_wikipedia.wikis.wikipedias import FORMOSAN, wikipedia

# What each file has, and one of the user's by that name would not.
SIGNS = {
    "report.json": '{\n "valid_files": ',
    "report.html": "<title>Formosan Wikipedia corpus: quality report</title>",
}
LONGEST_SOURCE = 3000  # characters of an article in the sample


def write_report(folder: Path, reference_path: Path | None) -> tuple[int, list[str], list[str]]:
    """The number of valid files, the problems of the others, and warnings."""
    for name, sign in SIGNS.items():
        if not is_ours(folder / name, sign):
            raise OpenWikipediaError(
                f"{folder / name} is not an earlier report, so it stays. Move it, and check again."
            )
    references = read_reference(reference_path) if reference_path else None
    texts, problems = validate(folder)
    by_language = {code: own for code in FORMOSAN if (own := [text for text in texts if text.code == code])}
    words = {code: list(map(statistics.article_words, own)) for code, own in by_language.items()}
    counts = {code: Counter(word for article in own for word in article) for code, own in words.items()}
    languages = [
        _comparison(code, counts, references) | _figures(CorpusFolder(folder, code), own, words[code])
        for code, own in by_language.items()
    ]
    warnings = [warning for language in languages for warning in _warnings(language)]
    figures = {"valid_files": len(texts), "problems": problems, "warnings": warnings, "languages": languages}
    for name, content in zip(SIGNS, (json.dumps(figures, ensure_ascii=False, indent=1), _html(figures)), strict=True):
        with replacing(folder / name) as temporary:
            temporary.write_bytes(content.encode("utf-8", "replace"))
    return len(texts), problems, warnings


def _comparison(
    code: str, counts: dict[str, Counter[str]], references: dict[str | None, Counter[str]] | None
) -> dict[str, Any]:
    if references is None:
        name, reference = "the other wikis here", sum((counts[other] for other in counts if other != code), Counter())
    else:
        name, reference = "the reference", references.get(code, Counter()) + references.get(None, Counter())
    return {
        "code": code,
        "name": wikipedia(code).name,
        "word_count": counts[code].total(),
        "distinct_words": len(counts[code]),
        "compared_with": name if reference else None,
        "reference_word_count": reference.total(),
        **statistics.frequencies(counts[code], reference),
    }


def _figures(corpus: CorpusFolder, texts: list[Text], words: list[list[str]]) -> dict[str, Any]:
    return {
        "articles": len(texts),
        "sentences": sum(len(text.sentences) for text in texts),
        "flaws": flaws(texts),
        "pattern_clusters": pattern_clusters(texts),
        "removals": statistics.removals(_entries(corpus)),
        **statistics.repetition(texts),
        "outliers": statistics.outliers(texts, words),
        "sample": [_beside_source(corpus.root, text) for text in statistics.sample(texts)],
    }


def _warnings(language: dict[str, Any]) -> list[str]:
    counts = {flaw["kind"]: flaw["count"] for flaw in language["flaws"]}
    counts["articles that share a pattern"] = sum(len(cluster["files"]) for cluster in language["pattern_clusters"])
    return [f"{language['name']}: {kind}: {count:,}" for kind, count in counts.items() if count]


def _entries(corpus: CorpusFolder) -> list[Entry]:
    entries = []
    for path in (corpus.logs / f"{rule}.jsonl" for rule in LOGS):
        try:
            entries += read_log(path.read_bytes()) if path.exists() else []
        except (ValueError, LookupError) as error:
            raise OpenWikipediaError(f"{path} is damaged ({error}). Export again.") from error
    return entries


def _beside_source(folder: Path, text: Text) -> dict[str, Any]:
    article = folder / "Articles" / text.path.parent.name / f"{text.path.stem}.wiki"
    source = article.read_text("utf-8", "replace") if article.exists() else ""
    return {"file": text.path.name, "source": source[:LONGEST_SOURCE], "sentences": text.sentences[:20]}


def _html(figures: dict[str, Any]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"number": "{:,}".format, "percent": "{:.2%}".format, "decades": _decades}
    return environment.get_template("report.html.j2").render(figures)


def _decades(share: float) -> float:
    """A share's place on an axis of five powers of ten, from 0 at 0.001% or less to 1 at 100%."""
    return max(log10(share or 1e-9) + 5, 0) / 5
