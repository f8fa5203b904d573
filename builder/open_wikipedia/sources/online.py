"""The sources that lie on a server."""

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.options import Options
from open_wikipedia.progress import Progress
from open_wikipedia.sources.api import api_url
from open_wikipedia.sources.api_article import ApiArticle
from open_wikipedia.sources.api_copy import ApiCopy
from open_wikipedia.sources.mirror import Mirror, mirror_url
from open_wikipedia.sources.remote import RemoteDump
from open_wikipedia.sources.source import Source
from open_wikipedia.sources.web import new_session, request
from open_wikipedia.wikis.wikipedias import Wikipedia, unknown_code


def open_online(wiki: Wikipedia, options: Options, progress: Progress, only: str | None, transient: bool) -> Source:
    if not wiki.listed:
        _check_exists(wiki, options)
    if only is not None:
        return ApiArticle(wiki.code, only, options)
    return ApiCopy(wiki, options, progress) if options.uses_api else RemoteDump(wiki, options, transient=transient)


def _check_exists(wiki: Wikipedia, options: Options) -> None:
    """A code that is not listed is more often a mistake than a new wiki, so a silent server is asked only once."""
    session, url = new_session(options.operator), api_url(wiki, options) if options.uses_api else mirror_url(options)
    try:
        with request(session, url, method="HEAD", allow=() if options.uses_api else (403, 404, 405, 501)):
            pass
        if not options.uses_api:
            Mirror(session, url, wiki.database).find(None)
    except OpenWikipediaError as error:
        raise unknown_code(wiki.code) from error
