"""`bridge-bot backup`: a consistent copy of the SQLite database."""

from argparse import Namespace

from bot.config import load_config
from bot.errors import SetupError
from bot.storage.sqlite_file import backup


def main(args: Namespace) -> None:
    config = load_config()
    if config.database_url:
        raise SetupError("DATABASE_URL is set, so the data is in PostgreSQL. Use pg_dump for it.")
    backup(config.database_path, args.file)
    print(f"Copied {config.database_path} to {args.file}.")
