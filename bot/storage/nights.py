"""A night: one channel's games in the twelve hours up to its latest one."""

from bot.storage import games
from bot.storage.database import Database
from bot.tables.night import NIGHT_SECONDS, Appearance, Night, count_up
from bot.tables.table import Table

_FIGURES = ", ".join(f"COALESCE(results.{name}, 0)" for name in Appearance._fields[7:])


async def read_night(db: Database, channel_id: int, until: float) -> Night | None:
    """The night whose latest game is the last to have ended by `until`."""
    rows = await db.read(
        "SELECT games.id, games.ended_at, players.name, controller, players.user_id, guess_points, "
        f"results.seat, {_FIGURES} FROM games "
        "JOIN players ON players.game_id = games.id "
        "LEFT JOIN results ON results.game_id = games.id AND results.seat = players.seat "
        "WHERE channel_id = ? AND games.ended_at <= ? AND games.ended_at >= "
        "(SELECT MAX(ended_at) FROM games WHERE channel_id = ? AND ended_at <= ?) - ? "
        "AND (results.seat IS NOT NULL OR guess_points > 0) "
        "ORDER BY games.ended_at, games.id, ordinal",
        *(channel_id, until) * 2,
        NIGHT_SECONDS,
    )
    return count_up([Appearance(*row) for row in rows]) if rows else None


async def night_of(db: Database, table: Table, now: float) -> Night | None:
    """The night as it stood when this game ended, or as it stands."""
    ended_at = None if table.live else await games.ended_at(db, table.id)
    return await read_night(db, table.address.channel_id, ended_at or now)
