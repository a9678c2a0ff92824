"""`bridge-bot restore`: go back to a backup, and keep what it replaces."""

from argparse import Namespace

from bot.config import load_config
from bot.errors import SetupError
from bot.storage.restoring import restore


def main(args: Namespace) -> None:
    config = load_config()
    if config.database_url:
        raise SetupError(
            "DATABASE_URL is set, so the data is in PostgreSQL. Use pg_restore for it."
        )
    kept = restore(args.file, config.database_path)
    print(f"Restored {config.database_path} from {args.file}. You can start the bot.")
    if kept:
        print(f"What it replaced is kept as {kept}. Delete that once all is well.")
