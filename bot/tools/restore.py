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
    kept, erased_again, complete = restore(args.file, config.database_path)
    print(f"Restored {config.database_path} from {args.file}. You can start the bot.")
    if erased_again:
        print(f"People who had erased their data since, and are erased again: {erased_again}.")
    if not complete:
        print(
            "The earlier database is missing or unreadable, or lacks some of this backup's games. "
            "So people who erased their data may be back: ask them to use /bridge forget again."
        )
    if kept:
        print(f"What it replaced is kept as {kept}. Delete that once all is well.")
