"""An article into its rows."""

from typing import Any

from open_wikipedia.dataset.schema import Row
from open_wikipedia.editions.article import Article
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.pipeline.articles import tools_for
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.tally import Tally


def to_rows(job: Job, article: Article, tally: Tally) -> list[Row]:
    """An article that gives none is counted under its reason."""
    columns, content = job.options.columns, article.text.encode()
    if len(content) < job.options.min_bytes:
        tally.left_out["too_short"] += 1
        return []
    extras = {name: known.get(name) for known in [_extras(job, article)] for name in columns} if columns else {}
    return [Row(article.id, article.title, content, job.site.url(article.title), article.timestamp, extras)]


def _extras(job: Job, article: Article) -> dict[str, Any]:
    renderer, facts = tools_for(job).renderer, PageFacts(article.title, article.id, article.timestamp)
    categories, is_disambiguation = renderer.classify(article.wikitext, facts)
    return {
        "revision_id": article.revision,
        "categories": categories,
        "sections": _sections(article.text, article.rendered.headings or renderer.source_headings(article.wikitext)),
        "is_disambiguation": is_disambiguation,
    }


def _sections(text: str, headings: list[tuple[int, str, str]]) -> list[dict[str, Any]]:
    """Where each heading's line stands. One that cleaning changed or removed is not listed."""
    sections, lines, position = [], f"\n{text}\n", 0
    for level, heading, line in headings:
        if (offset := lines.find(f"\n{line}\n", position)) >= 0:
            sections.append({"heading": heading, "level": level, "offset": offset})
            position = offset + 1
    return sections
