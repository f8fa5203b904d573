"""Dumps and the API, as pages."""

from open_wikipedia.options import Options
from open_wikipedia.progress import Progress, no_progress
from open_wikipedia.sources.source import Source
from open_wikipedia.wikis.wikipedias import wikipedia


def open_source(code: str, options: Options, progress: Progress = no_progress) -> Source:
    """Find the source that the options name. Only the API is fetched here, for only then is its content known."""
    wiki = wikipedia(code)
    if options.dump or options.sample:
        from open_wikipedia.sources.local import LocalDump

        return LocalDump.sample(code) if options.sample else LocalDump(code, options.dump)
    if options.uses_api:
        from open_wikipedia.sources.api_copy import ApiCopy

        return ApiCopy(wiki, options, progress)
    from open_wikipedia.sources.remote import RemoteDump

    return RemoteDump(wiki, options)
