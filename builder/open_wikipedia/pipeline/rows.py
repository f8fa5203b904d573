"""An article into its rows: none if a filter leaves it out, one, or one for each passage."""

from bisect import bisect_left
from collections.abc import Iterator
from operator import itemgetter

from open_wikipedia.dataset.schema import Row, new_row
from open_wikipedia.editions.article import Article
from open_wikipedia.editions.passages import Passage, split_passages
from open_wikipedia.pipeline.articles import tools_for
from open_wikipedia.pipeline.columns import Columns, LinkRecord
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.tally import Tally
from open_wikipedia.wikis.site import Site, url_escape


def to_rows(job: Job, site: Site, article: Article, tally: Tally) -> list[Row]:
    """An article that gives none is counted under its reason."""
    options, content = job.options, article.rendered.text.encode()
    is_plain = options.format in ("text", "passages")
    reason = "too_short" if len(content if is_plain else article.rendered.plain.encode()) < options.min_bytes else None
    rows = [new_row((article.id, article.title, content, site.url(article.title), article.timestamp, {}))]
    if options.columns or options.exclude or options.format == "passages":
        columns = Columns(tools_for(job).readers, article)
        if not (reason := _excluded(options.exclude, columns) or reason):
            rows[0].extras.update({name: getattr(columns, name) for name in options.columns})
            rows = list(_passages(job, article, rows[0], columns)) if options.format == "passages" else rows
    if reason or not rows:
        tally.left_out[reason or "too_short"] += 1
        return []
    return rows


def _excluded(types: tuple[str, ...], columns: Columns) -> str | None:
    if "disambiguation" in types and columns.is_disambiguation:
        return "disambiguation"
    return "list" if "list" in types and columns.page_type == "list" else None


def _passages(job: Job, article: Article, whole: Row, columns: Columns) -> Iterator[Row]:
    links = [link for link in whole.extras.get("links", ()) if link[0] is not None]
    for passage in split_passages(article.text, columns.outline.spans, job.options.max_chars):
        key, section, _, text = passage
        own = {"id": f"{job.code}:{article.id}:{key}", "section": [heading.text for heading in section.headings]}
        extras = whole.extras | own | ({"links": _links_in(passage, links)} if links else {})
        url = f"{whole.url}#{url_escape(section.anchor)}" if section.anchor else whole.url
        yield Row(whole.id, whole.title, text.encode(), url, whole.timestamp, extras)


def _links_in(passage: Passage, links: list[LinkRecord]) -> list[LinkRecord]:
    """Those that start in it. A label that runs on into the next passage ends with this one."""
    start, end = passage.start, passage.start + len(passage.text)
    first, last = (bisect_left(links, at, key=itemgetter(0)) for at in (start, end))
    return [(link[0] - start, min(link[1], end) - start, *link[2:]) for link in links[first:last]]
