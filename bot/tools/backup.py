"""`bridge-bot backup`: a checked copy of the SQLite database."""

import os
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from bot.config import load_config
from bot.errors import SetupError
from bot.storage.backups import Backups, copy


def main(args: Namespace) -> None:
    config = load_config()
    if config.database_url:
        raise SetupError("DATABASE_URL is set, so the data is in PostgreSQL. Use pg_dump for it.")
    backups, target = Backups.of(config), Path(args.file or "")
    if args.file is None:
        target = backups.add("manual")
    elif args.file.endswith(("/", "\\")) or os.path.isdir(target):  # noqa: PTH112
        target = replace(backups, folder=target).add("manual")
    else:
        copy(config.database_path, target)
    print(f"Copied {config.database_path} to {target}.")
