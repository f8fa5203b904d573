"""The corpus that the user supplies to compare with: plain text, CSV word lists or XML of our format."""

import re
import unicodedata
from collections import Counter
from pathlib import Path

from lxml import etree

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.formosan.spelling import language_code, word_keys
from open_wikipedia.formosan.spreadsheets import read_rows, read_text
from open_wikipedia.formosan.validate import parse_xml
from open_wikipedia.formosan.validate import read_text as read_xml

SUFFIXES = (".txt", ".csv", ".tsv", ".xml")
WORD_HEADERS = frozenset("word words form lemma headword entry token 詞 單詞 詞彙 族語".split())
COUNT_HEADERS = frozenset("count counts frequency freq n 次數 頻率 詞頻".split())
TOTAL_LABELS = frozenset({"", "total", "grand total", "sum", "合計", "總計", "總和"})
COUNT = re.compile(r"(\d+|\d{1,3}(?:[,. '\xa0\u202f]\d{3})+)(?:[.,]00?)?")
FIGURE = re.compile(r"[-+]?\d[\d,.eE+% ]*")


def read_reference(path: Path) -> dict[str | None, Counter[str]]:
    """Word counts by language. Those of a file that names no language, under None, serve for all."""
    files = sorted(f for f in path.rglob("[!.]*") if f.suffix.lower() in SUFFIXES) if path.is_dir() else [path]
    counts: dict[str | None, Counter[str]] = {}
    for file in files:
        names = re.split(r"[\W_]+", str(file.relative_to(path.parent)))
        code = next(filter(None, map(language_code, reversed(names))), None)
        match file.suffix.lower():
            case ".xml":
                code, words = _from_xml(file, code)
            case ".csv" | ".tsv":
                words = _from_word_list(file)
            case _:
                words = Counter(_words(read_text(file)))
        counts.setdefault(code, Counter()).update(words)
    if not any(counts.values()):
        raise OpenWikipediaError(
            f"The reference {path} holds no words. It takes files ending in {', '.join(SUFFIXES)}."
        )
    return counts


def _words(text: str) -> list[str]:
    return word_keys(unicodedata.normalize("NFC", text))


def _from_xml(file: Path, code: str | None) -> tuple[str | None, Counter[str]]:
    try:
        text = read_xml(file, parse_xml(file))
    except etree.XMLSyntaxError as error:
        raise OpenWikipediaError(f"{file}, line {error.lineno}: {error.msg}") from error
    return text.code or code, Counter(word for original, _ in text.sentences for word in _words(original))


def _from_word_list(file: Path) -> Counter[str]:
    """Words are in the column with a header such as `word`, or in the first. A column of numbers counts them."""
    rows = read_rows(file)
    word_column, count_column = 0, 1
    for index, (_, row) in enumerate(rows[:10]):
        names = [cell.lower() for cell in row]
        if WORD_HEADERS.intersection(names):
            word_column = next(column for column, name in enumerate(names) if name in WORD_HEADERS)
            count_column = next((column for column, name in enumerate(names) if name in COUNT_HEADERS), -1)
            rows = [(line, cells) for line, cells in rows[index + 1 :] if cells != row]
            break
    cells = [(line, dict(enumerate(row))) for line, row in rows]
    has_counts = any(FIGURE.fullmatch(row.get(count_column, "")) for _, row in cells)
    if has_counts and len(cells) > 1 and cells[-1][1].get(word_column, "").lower().rstrip(":：") in TOTAL_LABELS:
        cells.pop()
    words: Counter[str] = Counter()
    for line, values in cells:
        count = COUNT.fullmatch(values.get(count_column, "") if has_counts else "1")
        if count is None:
            raise OpenWikipediaError(
                f"{file}, line {line}: {values.get(count_column, '')!r} is not a count. If this is a header, call the "
                "columns word and count."
            )
        for word in _words(values.get(word_column, "")):
            words[word] += int(re.sub(r"\D", "", count[1]))
    return +words
