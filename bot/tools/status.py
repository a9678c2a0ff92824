"""`bridge-bot status`: whether the bot is up and connected. It asks nothing of Discord."""

import shutil
import time
from argparse import Namespace
from datetime import timedelta
from pathlib import Path

from babel.dates import format_timedelta

from bot.config import Config, load_config
from bot.errors import SetupError
from bot.hosting import status_file
from bot.storage.backups import Backups

LEAST_ROOM_BYTES = 200_000


def main(args: Namespace) -> None:
    config = load_config()
    if _is_full(folder := config.database_path.absolute().parent):
        raise SetupError(
            f"The disk of {folder} is full, so the bot can save nothing there, not even its "
            "status. Free some space, and it goes on by itself."
        )
    running = status_file.read_all(config)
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
