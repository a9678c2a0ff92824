"""Telling Discord's failures apart."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

UNKNOWN_MESSAGE = 10008
# The channel or its server no longer exists.
GONE = (10003, 10004)
NO_ACCESS = 50001
ALREADY_ANSWERED = 40060
AUTOMOD = 200000
_NOT_ABOUT_THE_MESSAGE = (ALREADY_ANSWERED, NO_ACCESS, 40094, 50083, 160005)


def code(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_refusal(error: BaseException) -> bool:
    """Discord answered, and said no. After anything else, the request may yet have landed."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def is_rejection(error: BaseException) -> bool:
    """Discord will not take this message, though it may take another."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status in (400, 403, 413)
        and error.code not in _NOT_ABOUT_THE_MESSAGE
    )


@contextmanager
def refusal_ignored() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise


def most_telling(errors: list[Exception]) -> Exception:
    """A channel that is gone settles the matter, and an outage is soonest worth another try."""
    return min(
        errors,
        key=lambda e: (code(e) not in GONE, is_refusal(e), code(e) != AUTOMOD, not is_rejection(e)),
    )


def reason(error: BaseException) -> str:
    """For the log. Other errors' own messages can hold an address with a token in it."""
    if not isinstance(error, discord.HTTPException):
        return type(error).__name__
    said = f": {error.text[:300]!r}" if error.code else ""
    return f"HTTP {error.status}, code {error.code}{said}"
