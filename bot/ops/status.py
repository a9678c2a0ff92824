"""What each running bot says of itself in a file, and `bridge-bot status`, which reads those."""

import glob
import shutil
import time
from argparse import Namespace
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

import msgspec
from babel.dates import format_timedelta

from bot.errors import SetupError
from bot.ops.backup import Backups
from bot.ops.config import Config, load_config

# A process that was killed cannot delete its file, so it shows only by the file's age.
RENEW_SECONDS, SILENT_SECONDS = 5, 20
# In a container, every process has the id 1.
_THIS_PROCESS = uuid4().hex[:8]
LEAST_ROOM_BYTES = 200_000


class Report(msgspec.Struct, frozen=True, kw_only=True):
    version: str
    started_at: float
    shards: tuple[int, ...] | None
    connected: bool = False
    database_error: str | None = None
    servers: int = 0
    live_games: int = 0
    errors: int = 0
    last_error_at: float = 0.0
    written_at: float = 0.0

    @property
    def is_stale(self) -> bool:
        return time.time() - self.written_at > SILENT_SECONDS

    def trouble(self) -> str | None:
        if self.is_stale:
            silence = time.time() - self.written_at
            return f"The bot has not responded for {silence:.0f} seconds. It hangs or was killed."
        if not self.connected:
            return "The bot is running, but is not connected to Discord."
        if self.database_error:
            return (
                "The bot is connected, but its database does not answer or cannot save "
                f"({self.database_error})."
            )
        return None


def write(config: Config, report: Report) -> None:
    path = _path(config)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    draft.write_bytes(msgspec.json.encode(report))
    draft.replace(path)


def delete(config: Config) -> None:
    with suppress(OSError):
        _path(config).unlink()


def delete_leftovers(config: Config) -> None:
    """The files of killed processes."""
    with suppress(OSError):
        for path, report in _found(config).items():
            if report.is_stale:
                path.unlink()


def read_all(config: Config) -> list[Report]:
    """The latest for each set of shards on this machine. With SHARD_IDS, only for those."""
    try:
        reports = sorted(_found(config).values(), key=lambda report: report.written_at)
    except OSError as error:
        raise SetupError(
            f"Cannot read the bot's status in {_path(config).parent}: {error.strerror}. "
            "Run this as the user that runs the bot."
        ) from None
    latest = {
        each.shards or (): each for each in reports if config.shard_ids in (None, each.shards)
    }
    return [latest[shards] for shards in sorted(latest)]


def _path(config: Config) -> Path:
    return Path(f"{config.database_path.absolute()}-status-{_THIS_PROCESS}.json")


def _found(config: Config) -> dict[Path, Report]:
    database, found = config.database_path.absolute(), {}
    for path in sorted(database.parent.glob(f"{glob.escape(database.name)}-status-*.json")):
        with suppress(FileNotFoundError, msgspec.DecodeError):
            found[path] = msgspec.json.decode(path.read_bytes(), type=Report)
    return found


def main(args: Namespace) -> None:
    config = load_config()
    if _is_full(folder := config.database_path.absolute().parent):
        raise SetupError(
            f"The disk of {folder} is full, so the bot can save nothing there, not even its "
            "status. Free some space, and it goes on by itself."
        )
    running = read_all(config)
    for report in running:
        print(report.trouble() or "The bot is up and connected.")
        print(f"Version: {report.version}, started {_ago(report.started_at)}")
        if report.shards:
            print(f"Shards: {', '.join(map(str, report.shards))}")
        print(f"Servers: {report.servers}")
        print(f"Live games: {report.live_games}")
        latest = report.errors and f", the latest {_ago(report.last_error_at)}. See the log."
        print(f"Errors in the last hour: {report.errors}{latest or ''}")
    if not running:
        print("The bot is not running.")
    print(f"Last backup: {_last_backup(config)}", flush=True)
    if not running:
        raise SetupError("Start it, or run this in the folder and with the settings that it has.")
    if any(report.trouble() for report in running):
        raise SetupError("If this lasts, read the log and restart the bot.")


def _is_full(folder: Path) -> bool:
    return folder.is_dir() and shutil.disk_usage(folder).free < LEAST_ROOM_BYTES


def _last_backup(config: Config) -> str:
    if config.database_url:
        return "up to your PostgreSQL host"
    if listed := Backups.of(config).listed():
        return f"{_ago(listed[-1].made_at)}, {listed[-1].path}"
    return "none yet" if config.backup_keep else "none, as BACKUP_KEEP is 0"


def _ago(moment: float) -> str:
    return f"{format_timedelta(timedelta(seconds=time.time() - moment), locale='en')} ago"
