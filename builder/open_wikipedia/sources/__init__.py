"""Dumps and the API, as pages."""

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.options import Options
from open_wikipedia.progress import Progress, no_progress
from open_wikipedia.sources.source import Source
from open_wikipedia.wikis.language import language
from open_wikipedia.wikis.wikipedias import unknown_code, wikipedia


def check_offers(code: str, options: Options) -> None:
    """Refuse a language that cannot be had with these options."""
    wiki = wikipedia(code)
    variants = language(wiki.language).variants if wiki.listed and options.variant else []
    if options.variant and options.variant not in variants:
        choice = f"Choose from {', '.join(variants)}." if variants else "It is written in one way only."
        raise OpenWikipediaError(f"The Wikipedia {code!r} has no variant {options.variant!r}. {choice}")
    if options.sample and not wiki.listed:
        raise unknown_code(code)
    if options.sample and code != "la":
        raise OpenWikipediaError(f"The sample is in Latin: it builds as 'la', not as {code!r}.")


def open_source(
    code: str, options: Options, progress: Progress = no_progress, *, only: str | None = None, transient: bool = False
) -> Source:
    """Find the source that the options name. Only the API is fetched here, for only then is its content known.

    `only` is the title of the one article to fetch from the API. A `transient` download can be freed after the build.
    """
    check_offers(code, options)
    if options.dump or options.sample:
        from open_wikipedia.sources.local import LocalDump

        return LocalDump(code, options)
    from open_wikipedia.sources.online import open_online  # HTTP's libraries are slow to import

    return open_online(wikipedia(code), options, progress, only, transient)
