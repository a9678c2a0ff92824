"""Finding out whether a move could be saved."""

from secrets import token_urlsafe

from bot.storage.database import Database

# More than any move writes, and random so that PostgreSQL cannot compress it.
_BYTES = 100_000


async def try_saving(db: Database) -> None:
    """Raise what a move would, and leave nothing behind. A full disk can still be read."""
    await db.write(
        [
            ("INSERT INTO places (id, unit) VALUES (0, ?)", (token_urlsafe(_BYTES),)),
            ("DELETE FROM places WHERE id = 0", ()),
        ]
    )
