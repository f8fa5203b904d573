"""HTTP as Wikimedia asks for it: a User-Agent with the operator's contact."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import quote

import requests
from urllib3.exceptions import HTTPError as TransportError

from open_wikipedia import __version__
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.retry import BUSY_STATUSES, PassingFault, asked_pause, retrying

TIMEOUT = (15, 120)  # seconds to connect, and between two reads


def without_password(url: str) -> str:
    """The URL as it may stand in a manifest."""
    return re.sub(r"(?<=://)[^/]*@", "", url, count=1)


def new_session(contact: str | None) -> requests.Session:
    session = requests.Session()
    operator = f" ({quote(' '.join(contact.split()), safe=' @:/;,+=?&#<>')})" if contact else ""
    session.headers["User-Agent"] = f"open-wikipedia-text/{__version__}{operator}"
    return session


@contextmanager
def request(
    session: requests.Session, url: str, *, method: str = "GET", allow: tuple[int, ...] = (), **options: Any
) -> Iterator[requests.Response]:
    """One try. Any failure, also while the body is read, becomes an error that shows the URL."""
    try:
        with session.request(method, url, timeout=TIMEOUT, **options) as reply:
            answer = f"{without_password(url)} answered {reply.status_code} {reply.reason}."
            if reply.status_code in BUSY_STATUSES:
                raise PassingFault(answer, asked_pause(reply.headers))
            if not reply.ok and reply.status_code not in allow:
                raise OpenWikipediaError(answer)
            yield reply
    except (requests.RequestException, TransportError) as error:
        lasting = isinstance(error, ValueError | requests.exceptions.SSLError | requests.TooManyRedirects)
        raise (OpenWikipediaError if lasting else PassingFault)(
            f"{without_password(url)} failed: {_cause(error)}."
        ) from error


def head(session: requests.Session, url: str) -> requests.Response:
    """What the server says of a file. It may say that it lacks the file, or that it answers no such question."""

    def ask() -> requests.Response:
        with request(session, url, method="HEAD", allow=(403, 404, 405, 501)) as reply:
            return reply

    return retrying()(ask)


def _cause(error: BaseException) -> str:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
