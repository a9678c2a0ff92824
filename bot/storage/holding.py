"""Having the SQLite database to oneself. The system lets go of the locks when the process dies."""

import struct
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import SetupError
from bot.storage import spare_links
from bot.storage.sqlite_file import explained

# Far beyond the bytes that SQLite locks.
_LOCKED_BYTE = 2**62


@contextmanager
def held(path: Path, *, create: bool = False) -> Iterator[None]:
    """Keep other bots off this file, and begin where the last one left it."""
    with ExitStack() as stack:
        with explained(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            path = path.resolve()
            try:
                stack.enter_context(FileLock(f"{path}.lock", blocking=False))
                spare_links.put_back_after_a_crash(path)
                stack.enter_context(_locked_itself(path, "ab" if create else "r+b"))
            except (Timeout, BlockingIOError):
                raise SetupError(f"A bot is already running on {path}. Stop it first.") from None
            spare_links.remove(path)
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
