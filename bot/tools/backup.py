"""`bridge-bot backup`: a consistent copy of the SQLite database."""

from argparse import Namespace

from bot import config
from bot.errors import SetupError
from bot.storage.sqlite_file import backup


def main(args: Namespace) -> None:
    settings = config.load()
    if settings.database_url:
        raise SetupError("DATABASE_URL is set, so the data is in PostgreSQL. Use pg_dump for it.")
    backup(settings.database_path, args.file)
    print(f"Copied {settings.database_path} to {args.file}.")
