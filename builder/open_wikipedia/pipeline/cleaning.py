"""The Formosan stage. It needs the whole wiki's word counts, so all articles are rendered before any is cleaned."""

from collections import Counter
from functools import lru_cache, partial
from typing import Any

from open_wikipedia.formosan.cleaner import Cleaner
from open_wikipedia.formosan.decisions import Decision, read_decisions
from open_wikipedia.formosan.lexicon import Lexicon, count_words
from open_wikipedia.formosan.log import Entry
from open_wikipedia.pipeline.articles import Article, Tally, render_pages
from open_wikipedia.pipeline.job import Job, Scanned
from open_wikipedia.pipeline.workers import Workers
from open_wikipedia.progress import Progress, log

WORD_COUNTS = "word-counts"


def learn_words(scanned: Scanned, workers: Workers, progress: Progress) -> None:
    job, batches, _ = scanned
    if job.workspace.has(WORD_COUNTS):
        return
    counts: Counter[str] = Counter()
    with progress("counting", len(batches)) as advance:
        for batch_counts in workers.map(partial(_render_and_count, job), [batch.name for batch in batches]):
            counts.update(batch_counts)
            advance(1)
    job.workspace.write(WORD_COUNTS, dict(sorted(counts.items())))


def _uncleaned(job: Job, batch: str) -> tuple[list[Article], tuple[Any, ...]]:
    def render() -> tuple[Any, ...]:
        tally = Tally()
        return list(map(tuple, render_pages(job, job.workspace.read_pages(batch), tally))), tally.plain()

    articles, counts = job.workspace.once(f"uncleaned-{batch}", render)
    return list(map(Article._make, articles)), counts


def _render_and_count(job: Job, batch: str) -> dict[str, int]:
    return count_words(article.text for article in _uncleaned(job, batch)[0])


def _decisions(job: Job) -> list[Decision]:
    decisions = read_decisions(job.options.decisions) if job.options.decisions else []
    return [decision for decision in decisions if decision.code in (None, job.code)]


@lru_cache(maxsize=2)
def lexicon_for(job: Job) -> Lexicon:
    return Lexicon(job.code, job.workspace.read(WORD_COUNTS))


def cleaned_articles(job: Job, batch: str, tally: Tally, entries: list[Entry]) -> list[Article]:
    articles, counts = _uncleaned(job, batch)
    tally.add(*counts)
    cleaner = Cleaner(lexicon_for(job), _decisions(job))
    for index, article in enumerate(articles):
        text, own_entries = cleaner.clean(article.id, article.title, article.text)
        articles[index] = article._replace(text=text)
        entries += own_entries
    tally.used_decisions |= {decision.place for decision in cleaner.used}
    return articles


def warn_of_unused_decisions(job: Job, tally: Tally) -> None:
    for decision in _decisions(job):
        if decision.place not in tally.used_decisions:
            log.warning("%s: this decision matches nothing in %s.", decision.place, job.code)
