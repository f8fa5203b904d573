"""The corpus as a table of sentences in Parquet, and the card by which `load_dataset` opens the folder."""

import hashlib
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from open_wikipedia.formosan.corpus_folder import SPLITS, CorpusFolder
from open_wikipedia.formosan.corpus_text import CorpusText
from open_wikipedia.formosan.patterns import Patterns
from open_wikipedia.wikis.wikipedias import FORMOSAN

SCHEMA = pa.schema(
    {
        "language": pa.string(),
        "dialect": pa.string(),
        "page_id": pa.int64(),
        "page": pa.string(),
        "sentence_id": pa.int32(),
        "original": pa.string(),
        "standard": pa.string(),
        "kind": pa.string(),
        "pattern_articles": pa.int32(),
        "split": pa.string(),
    }
)
LOTS = ("train",) * 8 + ("validation", "test")
LARGEST_HELD_OUT = 10  # articles of one cluster; a larger one would swamp the split that it fell into
CARD_TEXT = """# Formosan Wikipedia corpus

Each `open-wikipedia formosan export` writes this file anew. `XML/` holds the corpus, `Sentences/` the same as a table,
`Words/` the word lists, and `logs/` all that cleaning removed. The text is by Wikipedia's contributors, under
CC BY-SA 4.0.
"""


def sentence_tables(folder: CorpusFolder, texts: list[CorpusText]) -> dict[Path, bytes]:
    """A file for each split that has a sentence."""
    patterns = Patterns([[sentence.original for sentence in text.sentences] for text in texts])
    rows: dict[str, list[tuple[object, ...]]] = {split: [] for split in SPLITS}
    for text, own, split in zip(texts, patterns.of_sentences, _splits(texts, patterns), strict=True):
        page = folder.code, text.dialect, text.page_id, text.title
        for number, (kind, original, standard, _) in enumerate(text.sentences):
            rows[split].append((*page, number, original, standard, kind, len(patterns.holders[own[number]]), split))
    return {folder.sentences(split): _parquet(own) for split, own in rows.items() if own}


def _splits(texts: list[CorpusText], patterns: Patterns) -> list[str]:
    """By title, so that an article stays in its split as the wiki grows. A cluster goes with its first title."""
    splits = [LOTS[hashlib.sha256(text.title.encode()).digest()[0] * len(LOTS) // 256] for text in texts]
    for cluster in patterns.clusters():
        first = min(cluster, key=lambda number: texts[number].title)
        split = splits[first] if len(cluster) <= LARGEST_HELD_OUT else "train"
        for number in cluster:
            splits[number] = split
    return splits


def _parquet(rows: list[tuple[object, ...]]) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(pa.table(list(map(list, zip(*rows, strict=True))), schema=SCHEMA), sink, compression="zstd")
    return bytes(sink.getvalue())


def card(root: Path) -> str:
    """With a config for each language in the folder, and one for all of them."""
    present = {code: [s for s in SPLITS if CorpusFolder(root, code).sentences(s).exists()] for code in FORMOSAN}
    lines = ["---", "license: cc-by-sa-4.0", "configs:"]
    for name, codes in {"all": list(FORMOSAN), **{code: [code] for code in FORMOSAN if present[code]}}.items():
        lines += [f"- config_name: {name}", *["  default: true"] * (name == "all"), "  data_files:"]
        for split in SPLITS:
            files = (CorpusFolder(Path(), code).sentences(split) for code in codes if split in present[code])
            if paths := ", ".join(file.as_posix() for file in files):
                lines += [f"  - split: {split}", f"    path: [{paths}]"]
    return "\n".join([*lines, "---", "", CARD_TEXT])
