"""A source into a workspace: every part is scanned, and then the store is filled."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from open_wikipedia.amounts import counted
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.pipeline import habits, store
from open_wikipedia.pipeline.job import Job
from open_wikipedia.pipeline.recipe import Recipe
from open_wikipedia.pipeline.scan import Scan, scan
from open_wikipedia.pipeline.workers import Workers
from open_wikipedia.pipeline.workspace import Workspace
from open_wikipedia.progress import Progress, log
from open_wikipedia.sources.source import Part, Source


def needs_store(recipe: Recipe) -> bool:
    options = recipe.options
    looks_up = options.columns or options.titles or options.exclude or recipe.stage
    return options.templates == "render" or bool(looks_up) or habits.needed(options)


def read_source(
    recipe: Recipe, source: Source, workspace: Workspace, workers: Workers, progress: Progress, *, showing: bool = False
) -> tuple[Job, list[Scan]]:
    """While `showing`, there is a store in any case, and it notes what it lacks."""
    header, parts = source.load(progress)
    _check_namespaces(recipe, dict(header.namespaces))
    workspace = workspace.for_source(sum(part.size for part in parts))
    workspace.path.mkdir(parents=True, exist_ok=True)
    job = Job(recipe, header, workspace, showing or needs_store(recipe), bool(source.properties), notes_missed=showing)
    filling = workers.map(partial(store.fill_properties, workspace), [source.properties] if source.properties else [])
    scans = list(_scans(job, parts, workers, progress))
    list(filling)
    if job.has_store:
        shelves = [shelf for found in scans for shelf in found.shelves]
        list(workers.map(partial(store.fill_store, workspace, shelves), range(store.FILES)))
    if without_id := sum(found.without_id for found in scans):
        log.warning("%s: %s without an id got one made from the title.", job.code, counted(without_id, "page"))
    return replace(job, newest=max([source.newest, *(found.newest for found in scans)])), scans


def _check_namespaces(recipe: Recipe, names: dict[int, str]) -> None:
    if unknown := [number for number in recipe.options.namespace if number not in names]:
        known = ", ".join(f"{number} ({name})" for number, name in sorted(names.items()) if number > 0)
        raise OpenWikipediaError(f"The source of {recipe.code!r} has no namespace {unknown[0]}. It has: {known}.")


def _scans(job: Job, parts: list[Part], workers: Workers, progress: Progress) -> Iterator[Scan]:
    results = workers.map(partial(scan, job), list(enumerate(parts)))
    with progress("reading", sum(part.size for part in parts)) as advance:
        for part, result in zip(parts, results, strict=True):
            advance(part.size)
            yield result
