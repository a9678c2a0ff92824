"""Each person's preferences, which follow them to every place, and forgetting a person."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence

from bot.store.database import Database, Row, Statement, marks, upsert
from bot.tables.settings import Preferences

SEATS_TO_TAG = (
    "SELECT game_id, ordinal, COALESCE(parent_channel_id, channel_id), "
    "CASE WHEN controller = 'guest' THEN name END "
    "FROM players JOIN games ON id = game_id WHERE user_id = ? AND ended_at IS NOT NULL"
)
# The subquery only leads each update to an index.
_THEIR_GAMES = "IN (SELECT game_id FROM players WHERE user_id = ?)"
# A restore runs these too, on a backup of any released schema.
ERASURE = (
    f"UPDATE penalties SET user_id = NULL WHERE user_id = ? AND game_id {_THEIR_GAMES}",
    # A guest stays one while the game runs, since its results will count the users in it.
    "UPDATE players SET controller = 'erased' WHERE user_id = ? AND "
    "(controller <> 'guest' OR (SELECT live FROM games WHERE id = game_id) = 0)",
    f"UPDATE games SET host_id = NULL WHERE host_id = ? AND id {_THEIR_GAMES}",
    f"UPDATE results SET user_id = NULL, name = '' WHERE user_id = ? AND game_id {_THEIR_GAMES}",
    "UPDATE players SET user_id = NULL, name = '' WHERE user_id = ?",
    "DELETE FROM preferences WHERE user_id = ?",
)


async def preferences(db: Database, user_ids: Sequence[int]) -> dict[int, Preferences]:
    """For those who have set any."""
    if not user_ids:
        return {}
    rows = await db.read(
        "SELECT user_id, dry, sip_limit, pings, language, offered_at FROM preferences "
        f"WHERE user_id IN ({marks(len(user_ids))})",
        *user_ids,
    )
    return {
        user_id: Preferences(bool(dry), limit or 0, pings != 0, language or None, offered_at or 0.0)
        for user_id, dry, limit, pings, language, offered_at in rows
    }


async def preferences_of(db: Database, user_id: int) -> Preferences:
    return (await preferences(db, [user_id])).get(user_id, Preferences())


async def update_preferences(
    db: Database,
    user_id: int,
    *,
    dry: bool | None = None,
    limit: int | None = None,
    pings: bool | None = None,
    language: str | None = None,
    offered_at: float | None = None,
) -> None:
    """Set those that are given, and keep the rest. An empty language unsets it."""
    given = {"dry": dry, "sip_limit": limit, "pings": pings, "language": language}
    await db.write([upsert("preferences", "user_id", user_id, given | {"offered_at": offered_at})])


async def forget(db: Database, user_id: int) -> None:
    await db.write(erasure(user_id, await db.scan(SEATS_TO_TAG, user_id), ERASURE))
    await db.wipe_deleted()


def erasure(user_id: int, seats: Sequence[Row], steps: Iterable[str]) -> list[Statement]:
    """Their guests go with them."""
    return [*_tags(seats), *((sql, (user_id,) * sql.count("?")) for sql in steps)]


def _tags(seats: Sequence[Row]) -> list[Statement]:
    """One for the person and one for each guest, in each channel. None leads back to them."""
    aliases: dict[object, str] = defaultdict(lambda: secrets.token_hex(4))
    sql = "UPDATE players SET alias = ? WHERE game_id = ? AND ordinal = ?"
    return [(sql, (aliases[row[2], row[3]], row[0], row[1])) for row in seats]
