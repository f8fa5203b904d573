"""Failures of the Hub's client: which of them pass, and how they are told."""

import re
from collections.abc import Callable, Iterator
from json import JSONDecodeError
from typing import Any, TypeVar

from huggingface_hub import get_token
from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled

from open_wikipedia.errors import OpenWikipediaError
from open_wikipedia.retry import BUSY_STATUSES, PassingFault, asked_pause, retrying

T = TypeVar("T")
MOVED_ON = (409, 412)  # someone else's commit came first
PAUSE_OVER_QUOTA = 60  # seconds, if the Hub names no wait
TOKEN = re.compile(r"hf_\w{8,}")
ADVICE = {401: "Log in with `hf auth login`, or set HF_TOKEN.", 403: "The token needs write access to the repository."}
# By name, since the client has moved from one HTTP library to another.
CONNECTION_ERRORS = {"TransportError", "ConnectionError", "Timeout", "ChunkedEncodingError"}


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__


def _reply(error: BaseException) -> Any:
    return next((cause.response for cause in _causes(error) if isinstance(cause, HfHubHTTPError)), None)


def is_unreachable(error: BaseException) -> bool:
    return any(kind.__name__ in CONNECTION_ERRORS for cause in _causes(error) for kind in type(cause).__mro__)


def _is_transfer_fault(error: BaseException) -> bool:
    """Xet's failures are bare errors, without a reply. A gateway's error page is read as JSON."""
    about_a_file = getattr(error, "filename", None) is not None
    return (isinstance(error, RuntimeError | OSError | JSONDecodeError) and not about_a_file) or is_unreachable(error)


def _described(error: BaseException) -> str:
    message, token = " ".join(str(error).split()) or type(error).__name__, get_token()
    return TOKEN.sub("[token]", message.replace(token, "[token]") if token else message).rstrip(".") + "."


def _attempt(step: Callable[[], T]) -> T:
    try:
        return step()
    except OpenWikipediaError:
        raise
    except Exception as error:
        message, reply = f"A request to the Hub failed: {_described(error)}", _reply(error)
        status = None if reply is None else reply.status_code
        if status in (*BUSY_STATUSES, *MOVED_ON):
            wait = asked_pause(reply.headers, PAUSE_OVER_QUOTA if status == 429 else None)
            raise PassingFault(message, wait) from None
        if status is None and _is_transfer_fault(error) and not isinstance(error, OfflineModeIsEnabled):
            raise PassingFault(message) from None
        if status or isinstance(error, ValueError | OfflineModeIsEnabled):  # the client refuses a card by ValueError
            raise OpenWikipediaError(f"{message} {ADVICE.get(status or 0, '')}".strip()) from None
        raise


def persistently(step: Callable[[], T]) -> T:
    """Run a step until the Hub lets it through. The step must first look at what has been done already."""
    try:
        result: T = retrying()(_attempt, step)
    except PassingFault as fault:
        raise OpenWikipediaError(f"{fault} Each language there is whole. Run this again to go on.") from None
    return result
