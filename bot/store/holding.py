"""Having a SQLite database to oneself: locks, and hidden hard links to put it back from.

A sync client or an upload may rename a copy over the file, or delete it. SQLite would go on
writing to a file with no name, and the next start would pair the copy with that file's log.
"""

import glob
import logging
import os
import shutil
import struct
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import SetupError
from bot.store import sqlite_file
from bot.store.sqlite_file import explained

log = logging.getLogger(__name__)

# The file, its write-ahead log, and that log's index.
_PARTS = ("", "-wal", "-shm")
# Far beyond the bytes that SQLite locks.
_LOCKED_BYTE = 2**62


class SpareLinks:
    def __init__(self, database: Path) -> None:
        """For a database that is open. Windows lets nobody replace or delete one."""
        self._database, self._open = database, _found(database) if os.name == "posix" else {}
        self._spare = _spare(database, database.stat().st_ino)
        for part in self._open:
            with suppress(OSError):  # Not every file system has hard links.
                os.link(f"{database}{part}", f"{self._spare}{part}")

    def put_back(self) -> bool:
        """Says whether the files that are open are in their places now."""
        if not (gone := _differing(self._open, self._database)):
            return True
        if set(gone) & set(_differing(self._open, self._spare)):
            return False
        _put_back(self._spare, self._database, gone, os.link)
        return True


def put_back_after_a_crash(database: Path) -> None:
    """While the file is the same one, another program may rightly have replaced its log."""
    for spare in _spares(database):
        is_a_link = spare == _spare(database, spare.stat().st_ino)
        if is_a_link and "" in (gone := _differing(_found(spare), database)):
            _put_back(spare, database, gone, _copy)


def remove(database: Path) -> None:
    for spare in _spares(database):
        spare.unlink()


def make_way(database: Path, parts: tuple[str, ...] = _PARTS) -> str:
    """Move aside what is in their places. Returns a sentence on that, for the log."""
    kept = sqlite_file.new_name_beside(database, "set-aside")
    there = [part for part in parts if Path(f"{database}{part}").exists()]
    for part in there:
        Path(f"{database}{part}").rename(f"{kept}{part}")
    if "" not in there:
        return (
            f"{database}{parts[0]} was {'replaced' if there else 'moved or deleted'} while in use."
        )
    return (
        f"{database} was replaced while in use. The other file is kept as {kept.name}: to use it, "
        "stop the bot and give it to `bridge-bot restore`."
    )


def _put_back(
    spare: Path, database: Path, parts: tuple[str, ...], how: Callable[[str, str], None]
) -> None:
    what_happened = make_way(database, parts)
    for part in parts:
        how(f"{spare}{part}", f"{database}{part}")
    log.warning(
        "%s The bot has put its own back, and no move is lost. Keep it out of synced folders.",
        what_happened,
    )


def _copy(source: str, target: str) -> None:
    """A file that was moved away keeps what it had."""
    sqlite_file.sync(Path(shutil.copy(source, target)))


def _spare(database: Path, inode: int) -> Path:
    """The number tells a link from a copy of one, which may be older than the database."""
    return database.with_name(f".in-use-{database.name}@{inode}")


def _spares(database: Path) -> list[Path]:
    return list(database.parent.glob(f".in-use-{glob.escape(database.name)}@*"))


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


@contextmanager
def held(path: Path, *, create: bool = False) -> Iterator[None]:
    """Keep other bots off this file, and begin where the last one left it.

    The system lets go of the locks when the process dies.
    """
    with ExitStack() as stack:
        with explained(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            path = path.resolve()
            try:
                stack.enter_context(FileLock(f"{path}.lock", blocking=False))
                put_back_after_a_crash(path)
                stack.enter_context(_locked_itself(path, "ab" if create else "r+b"))
            except (Timeout, BlockingIOError):
                raise SetupError(f"A bot is already running on {path}. Stop it first.") from None
            remove(path)
        yield


@contextmanager
def _locked_itself(path: Path, mode: str) -> Iterator[None]:
    """Containers that mount only the file share no lock file.

    SQLite would release an ordinary lock along with its own, and on NFS `flock` would block it.
    """
    with ExitStack() as stack:
        if sys.platform == "linux":
            import fcntl

            byte = struct.pack("hhqqi", fcntl.F_WRLCK, 0, _LOCKED_BYTE, 1, 0)
            try:
                fcntl.fcntl(stack.enter_context(path.open(mode)), fcntl.F_OFD_SETLK, byte)
            except BlockingIOError:
                raise
            except OSError:  # It is not there, or the file system has no such locks.
                pass
        yield
