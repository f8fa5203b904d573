"""Batches narrowed to some titles, or to the first so many articles. The other pages are never rendered."""

import unicodedata
from collections.abc import Container, Sequence

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.pipeline.articles import tools_for
from open_wikipedia.pipeline.batches import Batch
from open_wikipedia.pipeline.fatal import each_batch
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.packed import packed
from open_wikipedia.pipeline.workers import Workers
from open_wikipedia.progress import log
from open_wikipedia.wikis.site import ARTICLE, Title

MOST_NAMED = 10


def with_titles(job: Job, batches: list[Batch], names: Sequence[str]) -> list[Batch]:
    """A redirect's title stands for its target."""
    found = {name: _id_of(job, name) for name in names}
    unknown = [repr(name) for name, number in found.items() if number is None]
    named = ", ".join(unknown[:MOST_NAMED]) + f" or {len(unknown) - MOST_NAMED:,} more" * (len(unknown) > MOST_NAMED)
    problem = f"There is no article {named} in {job.code!r}. Titles are case-sensitive."
    if len(unknown) == len(found):
        raise OpenWikipediaError(problem)
    if unknown:
        log.warning("%s", problem)
    ids = sorted(set(filter(None, found.values())), reverse=True)
    narrowed = []
    for batch in batches:
        own = set()
        while ids and ids[-1] in batch.ids:
            own.add(ids.pop())
        narrowed += [_narrowed(batch, frozenset(own))] if own else []
    return narrowed


def up_to(limit: int, job: Job, batches: list[Batch], workers: Workers) -> list[Batch]:
    """Batches are rendered, twice as many each time, until they hold `limit` articles."""
    done, room = 0, limit
    while done < len(batches):
        for ids in list(each_batch(workers, _kept_ids, job, batches[done : 2 * done + 1])):
            if len(ids) >= room:
                last = batches[done]
                return [*batches[:done], _narrowed(last._replace(ids=range(last.ids.start, ids[room - 1] + 1)))]
            done, room = done + 1, room - len(ids)
    return batches


def _id_of(job: Job, name: str) -> int | None:
    store, name = tools_for(job).store, unicodedata.normalize("NFC", name)
    typed = Title(ARTICLE, name)
    title = typed if store.exists(typed) else job.site.title(name)
    target = title and store.resolve(title)
    return target.id if target and target.title.namespace in job.recipe.namespaces else None


def _narrowed(batch: Batch, chosen: Container[int] | None = None) -> Batch:
    return batch._replace(name=f"{batch.name}-some", chosen=chosen or batch.chosen)


def _kept_ids(job: Job, batch: Batch) -> list[int]:
    return list(dict.fromkeys(packed(job, batch).ids))
