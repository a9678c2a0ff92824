"""Hidden hard links to a SQLite database in use, from which it can be put back in its place.

A sync client or an upload may rename a copy over the file, or delete it. SQLite would go on
writing to a file with no name, and the next start would pair the copy with that file's log.
"""

import logging
import os
from contextlib import suppress
from pathlib import Path

from bot.storage import backups

log = logging.getLogger(__name__)

# The file, its write-ahead log, and that log's index.
_PARTS = ("", "-wal", "-shm")


class SpareLinks:
    def __init__(self, database: Path) -> None:
        """For a database that is open. Windows lets nobody replace or delete one."""
        self._database, self._open = database, _found(database) if os.name == "posix" else {}
        for part in self._open:
            with suppress(OSError):  # Not every file system has hard links.
                os.link(f"{database}{part}", f"{_spare(database)}{part}")

    def put_back(self) -> bool:
        """Says whether the files that are open are in their places now."""
        if not (gone := _differing(self._open, self._database)):
            return True
        if set(gone) & set(_differing(self._open, _spare(self._database))):
            return False
        _put_back(self._database, gone)
        return True


def put_back_after_a_crash(database: Path) -> None:
    """While the file is the same one, another program may rightly have replaced its log."""
    gone = _differing(_found(_spare(database)), database)
    if "" in gone:
        _put_back(database, gone)


def remove(database: Path) -> None:
    for part in _PARTS:
        Path(f"{_spare(database)}{part}").unlink(missing_ok=True)


def make_way(database: Path, parts: tuple[str, ...] = _PARTS) -> str:
    """Move aside what is in their places. Returns a sentence on that, for the log."""
    kept = backups.new_name_beside(database, "set-aside")
    there = [part for part in parts if Path(f"{database}{part}").exists()]
    for part in there:
        Path(f"{database}{part}").rename(f"{kept}{part}")
    if "" not in there:
        return f"{database}{parts[0]} was {'replaced' if there else 'deleted'} while in use."
    return (
        f"{database} was replaced while in use. The other file is kept as {kept.name}: to use it, "
        "stop the bot and give it to `bridge-bot restore`."
    )


def _put_back(database: Path, parts: tuple[str, ...]) -> None:
    what_happened = make_way(database, parts)
    for part in parts:
        os.link(f"{_spare(database)}{part}", f"{database}{part}")
    log.warning(
        "%s The bot has put its own back, and no move is lost. Keep it out of synced folders.",
        what_happened,
    )


def _spare(database: Path) -> Path:
    return database.with_name(f".in-use-{database.name}")


def _found(database: Path) -> dict[str, os.stat_result]:
    found = {}
    for part in _PARTS:
        with suppress(FileNotFoundError):
            found[part] = Path(f"{database}{part}").stat()
    return found


def _differing(files: dict[str, os.stat_result], database: Path) -> tuple[str, ...]:
    """Those of the parts that do not go by this name."""
    found = _found(database)
    return tuple(
        part for part, file in files.items() if _identity(file) != _identity(found.get(part))
    )


def _identity(file: os.stat_result | None) -> object:
    """A container that has mounted the file alone still sees it once it has no name left."""
    return file and (file.st_dev, file.st_ino, file.st_nlink > 0)
