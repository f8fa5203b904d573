"""HTTP as Wikimedia asks for it: a User-Agent with the operator's contact, and patience."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import quote

import requests
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt
from urllib3.exceptions import HTTPError as TransportError

from open_wikipedia import __version__
from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.progress import log

TIMEOUT = (15, 120)  # seconds to connect, and between two reads
ATTEMPTS = 6
BUSY_STATUSES = frozenset({408, 429, 500, 502, 503, 504})
PAUSE_WHEN_BUSY, LONGEST_PAUSE = 5, 900  # seconds; the first is Wikimedia's rule for a reply without Retry-After


class PassingFault(OpenWikipediaError):
    """A failure that is worth another try. `pause` is the wait that the server asked for."""

    def __init__(self, message: str, pause: float | None = None) -> None:
        super().__init__(message)
        self.pause = pause


def pause(seconds: float) -> None:
    time.sleep(seconds)


def asked_pause(retry_after: str | None) -> float:
    try:
        if retry_after and not retry_after.strip().isdecimal():
            return max(parsedate_to_datetime(retry_after).timestamp() - time.time(), 0)
        return int(retry_after or PAUSE_WHEN_BUSY)
    except ValueError:
        return PAUSE_WHEN_BUSY


def _wait(state: RetryCallState) -> float:
    fault = state.outcome and state.outcome.exception()
    assert isinstance(fault, PassingFault)
    seconds: float = 2 ** (state.attempt_number - 2) if fault.pause is None else fault.pause
    if seconds > LONGEST_PAUSE:
        raise OpenWikipediaError(f"{fault} The server asks for a pause of {seconds:.0f} s. Run this again later.")
    if state.attempt_number < ATTEMPTS:
        log.warning("%s Trying again in %g s.", fault, seconds)
    return seconds


def retrying() -> Retrying:
    return Retrying(
        retry=retry_if_exception_type(PassingFault),
        wait=_wait,
        stop=stop_after_attempt(ATTEMPTS),
        sleep=lambda seconds: pause(seconds),
        reraise=True,
    )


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
                raise PassingFault(answer, asked_pause(reply.headers.get("Retry-After")))
            if not reply.ok and reply.status_code not in allow:
                raise OpenWikipediaError(answer)
            yield reply
    except (requests.RequestException, TransportError) as error:
        lasting = isinstance(error, ValueError | requests.exceptions.SSLError | requests.TooManyRedirects)
        raise (OpenWikipediaError if lasting else PassingFault)(
            f"{without_password(url)} failed: {_cause(error)}."
        ) from error


def _cause(error: BaseException) -> str:
    while cause := error.__cause__ or error.__context__:
        error = cause
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
