"""Each person's preferences, which follow them to every server, and forgetting a person."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.storage.database import Database, marks


class Preferences(NamedTuple):
    dry: bool = False
    limit: int = 0  # None at all.
    pings: bool = True


async def preferences(db: Database, user_ids: Sequence[int]) -> dict[int, Preferences]:
    """For those who have set any."""
    found = {}
    if user_ids:
        sql = f"SELECT * FROM preferences WHERE user_id IN ({marks(len(user_ids))})"
        for user_id, dry, limit, pings in await db.read(sql, *user_ids):
            found[user_id] = Preferences(bool(dry), limit or 0, pings != 0)
    return found


async def preferences_of(db: Database, user_id: int) -> Preferences:
    return (await preferences(db, [user_id])).get(user_id, Preferences())


async def change_preferences(
    db: Database,
    user_id: int,
    *,
    dry: bool | None = None,
    limit: int | None = None,
    pings: bool | None = None,
) -> None:
    """Set those that are given, and keep the rest."""
    sql = (
        "INSERT INTO preferences VALUES (?, ?, ?, ?) ON CONFLICT (user_id) DO UPDATE SET "
        "dry = COALESCE(excluded.dry, preferences.dry), "
        "sip_limit = COALESCE(excluded.sip_limit, preferences.sip_limit), "
        "pings = COALESCE(excluded.pings, preferences.pings)"
    )
    await db.write([(sql, (user_id, dry, limit, pings))])


async def forget(db: Database, user_id: int) -> None:
    anonymous = "SET user_id = NULL, name = '' WHERE user_id = ?"
    # The subqueries only lead each update to an index.
    their_games = "SELECT game_id FROM players WHERE user_id = ?"
    await db.write(
        [
            (
                f"UPDATE games SET host_id = NULL WHERE host_id = ? AND id IN ({their_games})",
                (user_id, user_id),
            ),
            (
                f"UPDATE results {anonymous} AND guild_id IN (SELECT guild_id FROM servers)",
                (user_id,),
            ),
            (f"UPDATE players {anonymous}", (user_id,)),
            ("DELETE FROM preferences WHERE user_id = ?", (user_id,)),
        ]
    )
