"""Each person's preferences, which follow them to every place, and forgetting a person."""

import secrets
from collections import defaultdict
from collections.abc import Sequence

from bot.storage.database import Database, Statement, marks, upsert
from bot.tables.settings import Preferences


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
    """Their guests go with them."""
    # The subqueries only lead each update to an index.
    their_games = "id IN (SELECT game_id FROM players WHERE user_id = ?)"
    theirs = "user_id = ? AND place_id IN (SELECT id FROM places)"
    erased = "user_id = NULL, name = '', controller = 'erased'"
    await db.write(
        [
            *await _aliases(db, user_id),
            (
                f"UPDATE games SET host_id = NULL WHERE host_id = ? AND {their_games}",
                (user_id,) * 2,
            ),
            (f"UPDATE results SET user_id = NULL, name = '' WHERE {theirs}", (user_id,)),
            (f"UPDATE penalties SET user_id = NULL WHERE {theirs}", (user_id,)),
            (f"UPDATE players SET {erased} WHERE user_id = ?", (user_id,)),
            ("DELETE FROM preferences WHERE user_id = ?", (user_id,)),
        ]
    )


async def _aliases(db: Database, user_id: int) -> list[Statement]:
    """One for the person and one for each guest, in each channel. None leads back to them."""
    seats = await db.scan(
        "SELECT game_id, ordinal, COALESCE(cup_channel_id, channel_id), "
        "CASE WHEN controller = 'guest' THEN name END "
        "FROM players JOIN games ON id = game_id WHERE user_id = ? AND ended_at IS NOT NULL",
        user_id,
    )
    aliases: dict[object, str] = defaultdict(lambda: secrets.token_hex(4))
    sql = "UPDATE players SET alias = ? WHERE game_id = ? AND ordinal = ?"
    return [(sql, (aliases[row[2], row[3]], row[0], row[1])) for row in seats]
