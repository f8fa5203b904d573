"""When a failed request is tried again, and after how long. The same for Wikimedia and for the Hub."""

import re
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime

from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.progress import log

ATTEMPTS = 7
BUSY_STATUSES = frozenset({408, 429, 500, 502, 503, 504})
PAUSE_WHEN_BUSY = 5  # seconds; Wikimedia's rule for a reply that names no wait
LONGEST_PAUSE = 3600  # the Hub counts commits by the hour
USED_UP_QUOTA = re.compile(r"\br=0\s*;\s*t=(\d+)")  # in the RateLimit header: nothing remains for t seconds


class PassingFault(OpenWikipediaError):
    """A failure that is worth another try. `pause` is the wait that the server asked for."""

    def __init__(self, message: str, pause: float | None = None) -> None:
        super().__init__(message)
        self.pause = pause


def pause(seconds: float) -> None:
    time.sleep(seconds)


def asked_pause(headers: Mapping[str, str], default: float | None = PAUSE_WHEN_BUSY) -> float | None:
    """The seconds that a reply asks for, in `RateLimit` or in `Retry-After`."""
    if waits := USED_UP_QUOTA.findall(headers.get("RateLimit", "")):
        return max(map(int, waits))
    retry_after = headers.get("Retry-After", "").strip()
    if retry_after.isdecimal():
        return int(retry_after)
    try:
        return max(parsedate_to_datetime(retry_after).timestamp() - time.time(), 0)
    except ValueError:
        return default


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
