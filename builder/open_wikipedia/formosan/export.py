"""One Formosan wiki into a corpus folder."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from open_wikipedia.editions.article import Article
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.files import locked, replacing
from open_wikipedia.formosan import sentence_table, word_lists
from open_wikipedia.formosan.cleaning import Cleaning, Note
from open_wikipedia.formosan.corpus_folder import CorpusFolder, is_ours
from open_wikipedia.formosan.corpus_text import CorpusText, corpus_sentences
from open_wikipedia.formosan.corpus_xml import article_xml, text_attributes
from open_wikipedia.formosan.decisions import REVIEW, has_other_work
from open_wikipedia.formosan.lexicon import Lexicon
from open_wikipedia.formosan.log import KEPT, Entry
from open_wikipedia.formosan.outline import Line
from open_wikipedia.formosan.spelling import UNKNOWN_DIALECT, dialect
from open_wikipedia.formosan.standard import Standardiser
from open_wikipedia.formosan.survey import Learnt
from open_wikipedia.progress import log
from open_wikipedia.wikis.header import Header, project_at
from open_wikipedia.wikis.site import site

CARD = "README.md"


@dataclass(frozen=True)
class Exporting(Cleaning):
    """The cleaning stage, with each article's CorpusText in its note."""

    letters: tuple[tuple[str, str], ...]  # the standard tier's table

    def outcome(self, learnt: Learnt, article: Article, lines: Iterable[Line], entries: list[Entry]) -> CorpusText:
        assert article.rendered.document
        lexicon = learnt.lexicon
        sentences = corpus_sentences(article.text, lines, entries, lexicon, _standardiser(lexicon, self.letters))
        return CorpusText(
            article.id, article.title, dialect(self.code, article.rendered.document.categories), sentences
        )


@lru_cache(maxsize=2)
def _standardiser(lexicon: Lexicon, letters: tuple[tuple[str, str], ...]) -> Standardiser:
    return Standardiser(lexicon, dict(letters))


def check_accepts(folder: CorpusFolder, partial: str | None, header: Header) -> None:
    if (project := project_at(site(folder.code, header).server)) != "Wikipedia" and "." not in project:
        raise OpenWikipediaError(f"The source is of {project}, and the corpus cites Wikipedia. Use `build` for it.")
    if partial and (about := folder.about()) and not about["origin"].get("partial"):
        raise OpenWikipediaError(
            f"{folder.root} holds all of {folder.code!r}, which a part of it would replace. Choose another --out."
        )


def saved_review(folder: CorpusFolder) -> bytes | None:
    return path.read_bytes() if (path := folder.logs / REVIEW).exists() else None


def write_corpus(
    folder: CorpusFolder,
    stage: Exporting,
    notes: list[Note],
    date: str,
    urls: dict[int, str],
    sources: dict[Path, bytes],
    review: bytes | None,
) -> list[str]:
    """Returns a summary.

    `urls` are by page id, `sources` are the files of the pages as they were fetched, and `review` is as it was read.
    """
    texts: list[CorpusText] = [note.outcome for note in notes if note.outcome.sentences]
    entries = [entry for note in notes for entry in note.entries]
    shared = text_attributes(folder.code, date)
    files = {folder.xml(text.page_id, text.title): article_xml(text, shared, urls[text.page_id]) for text in texts}
    files |= sentence_table.sentence_tables(folder, texts)
    files[folder.words("glossary.csv")] = word_lists.glossary(entries)
    for tier in "original", "standard":
        files[folder.words(f"frequencies-{tier}.csv")] = word_lists.frequencies(texts, tier)
    files |= {folder.logs / name: data for name, (data, _) in stage.finish(notes).items()}
    folder.root.mkdir(parents=True, exist_ok=True)
    with locked(folder.root / ".lock", f"another export into {folder.root}"):
        if saved_review(folder) not in (review, None):
            log.warning("%s was saved during the export, and stays. Export again to apply it.", folder.logs / REVIEW)
            del files[folder.logs / REVIEW]
        elif review and has_other_work(folder.logs / REVIEW, folder.code):
            copy = folder.logs / f"review.as-edited-{hashlib.sha256(review).hexdigest()[:8]}.csv"
            log.warning("Some rows of %s are about no text of this language. They are kept in %s.", REVIEW, copy)
            files = {copy: review} | files
        folder.replace_with(files | sources)
        _write_card(folder.root)
    return [
        f"{len(texts):,} of {len(notes):,} articles have text, and are in the XML; "
        f"{sum(text.dialect != UNKNOWN_DIALECT for text in texts):,} with a dialect",
        f"Removals: {sum(entry.rule != KEPT for entry in entries):,}. Decisions of yours: {len(stage.decisions):,}. "
        f"Doubtful places: {sum(entry.doubtful for entry in entries):,}, first in {folder.logs / REVIEW}",
    ]


def _write_card(root: Path) -> None:
    if not is_ours(root / CARD, "`open-wikipedia formosan export` writes this file"):
        log.warning(
            "%s is yours, and stays. Open the sentences with load_dataset(%r).", root / CARD, str(root / "Sentences")
        )
        return
    with replacing(root / CARD) as temporary:
        temporary.write_bytes(sentence_table.card(root).encode())
