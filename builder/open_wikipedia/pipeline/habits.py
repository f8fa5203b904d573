"""What a wiki's recurring headings stand for, learnt from a sample of its articles before any is rendered."""

from contextlib import suppress
from functools import partial
from zlib import crc32

from open_wikipedia.editions.habits import Habits, Use, learn_habits, uses_of
from open_wikipedia.editions.renderer import EVIDENCE, NEED_KINDS, wanted
from open_wikipedia.editions.sections import split_sections
from open_wikipedia.expansion.article import ArticleExpander
from open_wikipedia.expansion.context import PageFacts
from open_wikipedia.expansion.wiki import Wiki
from open_wikipedia.markup.parser import Markup
from open_wikipedia.options import Options
from open_wikipedia.pipeline.batches import Batch, read_batch
from open_wikipedia.pipeline.fatal import each_batch, harmless
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.tally import Tally
from open_wikipedia.pipeline.workers import Workers

HABITS = "habits"
SMALLEST_SAMPLE = 12 << 20  # bytes
WIDEST_STRIDE = 400  # a large wiki's sample is one page in so many
LAST_BYTES = 20_000  # of a page; its apparatus is there


def needed(options: Options) -> bool:
    return bool(wanted(options) & NEED_KINDS)


def learn(job: Job, batches: list[Batch], workers: Workers) -> None:
    """The sample is drawn by title, so that it is the same however the source is cut into batches."""
    if needed(job.options) and not job.workspace.has(HABITS):
        stride = min(sum(batch.size for batch in batches) // SMALLEST_SAMPLE + 1, WIDEST_STRIDE)
        samples = each_batch(workers, partial(_sample, stride), job, batches)
        job.workspace.write(HABITS, learn_habits([uses for sample in samples for uses in sample]))


def stored(job: Job) -> Habits:
    habits: Habits = job.workspace.read(HABITS) if needed(job.options) else {}
    return habits


def _sample(stride: int, job: Job, batch: Batch) -> list[list[Use]]:
    """Templates are not rendered for it."""
    expander = ArticleExpander(Wiki(job.site, None, None), keeps_tables=True, shortcuts=True)
    markup, sample = Markup(job.site, EVIDENCE), []
    pages = [page for page in read_batch(job.workspace, batch, Tally()) if crc32(page.title.encode()) % stride == 0]
    for page in harmless(job, batch, pages, Tally()) if batch.watched else pages:
        if page.text and (start := page.text.find(b"\n=", -LAST_BYTES)) >= 0:
            with suppress(Exception):  # the page fails again when it is rendered, and is reported then
                text = expander.expand(page.text[start:].decode(), PageFacts(page.title)).text
                sample.append(uses_of(split_sections(markup.parse(text).blocks)))
    return sample
