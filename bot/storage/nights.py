"""A night: one channel's games in the twelve hours up to its latest one."""

from typing import NamedTuple

from bot.storage.database import Database
from bot.storage.games import Controller
from bot.storage.stats import NIGHT_SECONDS


class Appearance(NamedTuple):
    """One seat in one game. Someone who only guessed has no figures."""

    game_id: int
    ended_at: float
    name: str
    controller: Controller
    user_id: int | None
    guess_points: int
    seat: int | None
    won: bool
    sips: int
    luck: float
    best_run: int
    gambles: int


_FIGURES = ", ".join(f"COALESCE(results.{name}, 0)" for name in Appearance._fields[7:])


async def appearances(db: Database, channel_id: int, until: float) -> list[Appearance]:
    """Oldest first, for the night whose latest game is the last to have ended by `until`."""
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
    return [Appearance(*row) for row in rows]
