"""The log. A thread of its own prints it, since a console that is paused holds up its writer."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import QueueHandler, QueueListener
from queue import Full, Queue

import discord

MOST_WAITING_LINES = 10_000


class _DroppingHandler(QueueHandler):
    """The standard one would report a full queue on stderr, which is paused too."""

    _dropped = 0

    def enqueue(self, record: logging.LogRecord) -> None:
        if self._dropped:
            record.msg += f"\n({self._dropped} lines before this were lost while output was paused)"
        try:
            super().enqueue(record)
            self._dropped = 0
        except Full:
            self._dropped += 1


@contextmanager
def logging_at(level: str) -> Iterator[None]:
    """Hosts such as Railway show every line on stderr as an error, so only errors go there."""
    ordinary, errors = logging.StreamHandler(sys.stdout), logging.StreamHandler(sys.stderr)
    ordinary.addFilter(lambda record: record.levelno < logging.ERROR)
    errors.addFilter(lambda record: record.levelno >= logging.ERROR)
    waiting: Queue[logging.LogRecord] = Queue(MOST_WAITING_LINES)
    handler = _DroppingHandler(waiting)
    handler.setLevel(level)
    handler.addFilter(_without_reconnect_traceback)
    # The libraries' debug lines hold interaction tokens and stored values, so they stop at INFO.
    libraries = logging.INFO if level == "DEBUG" else logging.WARNING
    layout = "%(asctime)s %(levelname)s %(name)s: %(message)s"
    logging.basicConfig(handlers=[handler], level=libraries, format=layout)
    logging.captureWarnings(True)
    # `status` counts errors, even where the log leaves them out.
    logging.getLogger("bot").setLevel(min(handler.level, logging.ERROR))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    QueueListener(waiting, ordinary, errors).start()
    try:
        yield
    finally:
        waiting.join()


def _without_reconnect_traceback(record: logging.LogRecord) -> bool:
    if str(record.msg).startswith(("Attempting a reconnect", "Failed to connect")):
        record.exc_info, record.levelname, record.levelno = None, "WARNING", logging.WARNING
    return True
