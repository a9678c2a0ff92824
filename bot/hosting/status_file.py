"""What a running bot says of itself, in a file beside DATABASE_PATH, for `status` to read.

Each process holds a lock with its file. The system lets go of that however the process ends.
"""

import glob
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from bot.config import Config
from bot.errors import SetupError

RENEW_SECONDS, HUNG_SECONDS = 10, 45
_MOST_PROCESSES = 100


class Report(msgspec.Struct, frozen=True, kw_only=True):
    version: str
    started_at: float
    shards: tuple[int, ...] | None
    connected: bool = False
    database_answers: bool = True
    servers: int = 0
    live_games: int = 0
    errors: int = 0
    last_error_at: float = 0.0
    written_at: float = 0.0

    def trouble(self) -> str | None:
        if (silence := time.time() - self.written_at) > HUNG_SECONDS:
            return f"The bot is running, but has not responded for {silence:.0f} seconds."
        if not self.connected:
            return "The bot is running, but is not connected to Discord."
        if not self.database_answers:
            return "The bot is connected, but its database does not answer."
        return None


@contextmanager
def claimed(config: Config) -> Iterator[Path | None]:
    """A file that no other process is using, or None if the folder cannot be written to."""
    for number in range(_MOST_PROCESSES):
        path = Path(f"{_prefix(config)}{number}")
        lock = FileLock(f"{path}.lock", blocking=False)
        try:
            lock.acquire()
        except OSError:
            continue
        try:
            _delete(path)  # An earlier process's last words.
            yield path
        finally:
            _delete(path)
            lock.release()
        return
    yield None


def write(path: Path, report: Report) -> None:
    draft = Path(f"{path}.new")
    draft.write_bytes(msgspec.json.encode(report))
    draft.replace(path)


def of_running_bots(config: Config) -> list[Report]:
    """Those on this machine. With SHARD_IDS, only the ones that run those shards."""
    prefix, found = _prefix(config), []
    try:
        for lock in sorted(prefix.parent.glob(f"{glob.escape(prefix.name)}*.lock")):
            with suppress(FileNotFoundError, msgspec.DecodeError):
                report = msgspec.json.decode(lock.with_suffix("").read_bytes(), type=Report)
                if config.shard_ids in (None, report.shards) and _is_held(lock):
                    found.append(report)
    except OSError as error:
        raise SetupError(
            f"Cannot read the bot's status in {prefix.parent}: {error.strerror}. "
            "Run this as the user that runs the bot."
        ) from None
    return found


def _prefix(config: Config) -> Path:
    return Path(f"{config.database_path.absolute()}-status-")


def _is_held(lock: Path) -> bool:
    try:
        with FileLock(lock, timeout=0.1):  # Long enough for another `status` to let go.
            return False
    except Timeout:
        return True


def _delete(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
