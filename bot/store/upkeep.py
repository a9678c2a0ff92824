"""Looking after the SQLite file while it is open. It all runs on the writer's thread."""

import logging
import sqlite3
from contextlib import suppress
from pathlib import Path
from time import perf_counter

from bot.store import holding, sqlite_file
from bot.store.holding import SpareLinks

log = logging.getLogger(__name__)

# Moves wait while the file is rewritten, so a larger one waits until the bot stops.
REWRITTEN_UP_TO_BYTES = 64_000_000
# However many people erase their data, rewriting takes at most this share of the time.
_REWRITING_SHARE = 0.1


class Upkeep:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self._connection, self._path = connection, path
        self._links = SpareLinks(path)
        # Why nothing more may be saved.
        self.refusal: str | None = None
        self._to_rewrite = self._to_empty_the_log = self._warned = False
        self._rewrite_from = 0.0

    def wipe_deleted(self) -> None:
        """Now if that can be done, and otherwise in a later round."""
        self._to_rewrite = self._to_empty_the_log = True
        self.do_round()

    def do_round(self, *, stopping: bool = False) -> None:
        if self.refusal:
            return
        try:
            if not self._links.put_back():
                self._write_anew()
                return
        except OSError as error:  # The next round tries again.
            if not self._warned:
                log.error("Cannot keep %s in its place: %s", self._path, error.strerror)
            self._warned = True
        if self._to_rewrite and (stopping or self._may_rewrite()):
            self._rewrite()
        if self._to_empty_the_log:
            self._empty_the_log()

    def finish(self) -> None:
        if self._to_rewrite:
            log.info("Wiping erased data from %s. A large file takes a while.", self._path)
        self.do_round(stopping=True)
        with suppress(OSError):
            if self._links.put_back():  # Or else the next start needs them.
                holding.remove(self._path)

    def _write_anew(self) -> None:
        """With no link to it, the open file can only be copied, and only a start opens the copy."""
        self.refusal = "its file was replaced or deleted, so restart the bot"
        draft = sqlite_file.new_name_beside(self._path, "rescued")
        try:
            draft.parent.mkdir(parents=True, exist_ok=True)
            self._connection.execute("VACUUM INTO ?", (str(draft),))
            sqlite_file.sync(draft)
            holding.remove(self._path)
            what_happened = holding.make_way(self._path)
            draft.rename(self._path)
        except (OSError, sqlite3.Error) as error:
            why = sqlite_file.reason(error)
            rescue = f"Its games are in {draft}: copy that elsewhere now." if draft.exists() else ""
            log.error(
                "%s was replaced or deleted, and cannot be put back: %s. %s",
                self._path,
                why,
                rescue,
            )
        else:
            log.error(
                "%s The bot has written its own anew, and no move is lost. Restart it to play on.",
                what_happened,
            )

    def _may_rewrite(self) -> bool:
        with suppress(OSError):
            small = self._path.stat().st_size <= REWRITTEN_UP_TO_BYTES
            return small and perf_counter() >= self._rewrite_from
        return False

    def _rewrite(self) -> None:
        """`secure_delete` misses the copies of a row that SQLite left behind when it moved it."""
        began, self._to_rewrite, self._to_empty_the_log = perf_counter(), False, True
        try:
            self._connection.execute("VACUUM")
        except sqlite3.Error as error:
            log.warning(
                "Traces of erased data may stay in %s until the next erasure: %s", self._path, error
            )
        self._rewrite_from = began + (perf_counter() - began) / _REWRITING_SHARE

    def _empty_the_log(self) -> None:
        """It has the pages as they were. A long read, such as a backup's, is not waited for."""
        execute = self._connection.execute
        execute("PRAGMA busy_timeout = 0").fetchall()
        with suppress(sqlite3.Error):
            [(is_busy, _, _)] = execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            self._to_empty_the_log = bool(is_busy)
        execute(f"PRAGMA busy_timeout = {sqlite_file.BUSY_SECONDS * 1000:.0f}").fetchall()
