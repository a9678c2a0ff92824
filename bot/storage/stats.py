"""The results of finished games, and the figures drawn from them."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from bot.storage.database import Database, Statement, marks

Board = Literal["wins", "crossings", "sips", "luck", "gambles"]
Period = Literal["tonight", "week", "month", "all"]

_HOUR = 3600
# Tonight is the last twelve hours, so that midnight does not cut a party in two.
_SECONDS = {"tonight": 12 * _HOUR, "week": 7 * 24 * _HOUR, "month": 30 * 24 * _HOUR}
LUCK_MIN_FLIPS = 20
_COLUMNS: dict[Board, str] = {
    "wins": "won",
    "crossings": "crossings",
    "sips": "sips",
    "luck": "luck",
    "gambles": "gambles_won",
}


class Result(NamedTuple):
    game_id: int
    seat: int
    guild_id: int
    user_id: int | None
    name: str
    ended_at: float
    variant: str
    league: Literal["group", "solo", "bot"]
    duel: bool
    decided: bool
    won: bool
    crossings: int
    sips: int
    handed_out: int
    flips: int
    hits: int
    luck: float
    best_run: int
    gambles: int
    gambles_won: int


class Scope(NamedTuple):
    """Which results count. Solo games count only under their own variant, the bot's never."""

    guild_id: int
    since: float = 0.0
    variant: str | None = None

    def where(self) -> tuple[str, list[Any]]:
        tests: dict[str, Any] = {"guild_id = ?": self.guild_id}
        if self.since:
            tests["ended_at >= ?"] = self.since
        if self.variant is None:
            tests["league = ?"] = "group"
        else:
            tests |= {"variant = ?": self.variant, "league <> ?": "bot"}
        return " AND ".join(tests), list(tests.values())


class Standing(NamedTuple):
    rank: int
    user_id: int
    score: float


class Career(NamedTuple):
    games: int
    wins: int
    crossings: int
    sips: int
    handed_out: int
    flips: int
    hits: int
    luck: float
    best_run: int
    gambles: int
    gambles_won: int
    streak: int
    best_streak: int


def start_of(period: Period, now: float) -> float:
    return now - _SECONDS.get(period, now)


def insert(result: Result) -> Statement:
    return f"INSERT INTO results VALUES ({marks(len(result))})", result


async def leaderboard(db: Database, scope: Scope, board: Board) -> list[Standing]:
    """Best first. Players whose scores read the same share a rank."""
    column = _COLUMNS[board]
    where, args = scope.where()
    listed = f"AND {column} > 0 GROUP BY user_id"
    if board == "luck":
        listed = f"GROUP BY user_id HAVING SUM(flips) >= {LUCK_MIN_FLIPS}"
    rows = await db.scan(
        f"SELECT user_id, SUM({column}) FROM results "
        f"WHERE user_id IS NOT NULL AND {where} {listed}",
        *args,
    )
    standings: list[Standing] = []
    for place, (lead, user_id) in enumerate(sorted((-round(s, 1), u) for u, s in rows), 1):
        tied = standings and standings[-1].score == -lead
        standings.append(Standing(standings[-1].rank if tied else place, user_id, -lead))
    return standings


async def names(db: Database, guild_id: int, user_ids: Sequence[int]) -> dict[int, str]:
    """What each of these players was called in their latest game here."""
    latest = (
        "SELECT * FROM (SELECT user_id, name FROM results WHERE guild_id = ? AND user_id = ? "
        "ORDER BY ended_at DESC LIMIT 1) AS latest"
    )
    if not user_ids:
        return {}
    args = [value for user_id in user_ids for value in (guild_id, user_id)]
    rows = await db.scan(" UNION ALL ".join([latest] * len(user_ids)), *args)
    return {row[0]: row[1] for row in rows}


async def career(db: Database, scope: Scope, user_id: int) -> Career | None:
    where, args = scope.where()
    theirs = f"FROM results WHERE {where} AND user_id = ?"
    [totals] = await db.scan(
        "SELECT COUNT(*), SUM(won), SUM(crossings), SUM(sips), SUM(handed_out), SUM(flips), "
        f"SUM(hits), SUM(luck), MAX(best_run), SUM(gambles), SUM(gambles_won) {theirs}",
        *args,
        user_id,
    )
    if not totals[0]:
        return None
    streak = best = 0
    in_order = f"SELECT won {theirs} AND decided = 1 ORDER BY ended_at, game_id"
    for (won,) in await db.scan(in_order, *args, user_id):
        streak = streak + 1 if won else 0
        best = max(best, streak)
    return Career._make((*totals, streak, best))


async def duels(db: Database, scope: Scope, user_id: int, rival_id: int) -> tuple[int, int]:
    """How many duels between these two each has won."""
    where, args = scope.where()
    [(wins, decided)] = await db.scan(
        f"SELECT SUM(won), COUNT(*) FROM results WHERE {where} AND user_id = ? "
        "AND duel = 1 AND decided = 1 "
        "AND game_id IN (SELECT game_id FROM results WHERE guild_id = ? AND user_id = ?)",
        *args,
        user_id,
        scope.guild_id,
        rival_id,
    )
    return wins or 0, decided - (wins or 0)


async def sips_tonight(
    db: Database, guild_id: int, user_ids: Sequence[int], now: float, *, before_game: int
) -> dict[int, int]:
    """In this server's other games of every kind: up to now, or to that game's end."""
    if not user_ids:
        return {}
    rows = await db.read(
        "SELECT user_id, SUM(sips) FROM "
        "(SELECT COALESCE(MIN(ended_at), ?) AS until FROM results WHERE game_id = ?) AS night "
        f"CROSS JOIN results WHERE guild_id = ? AND user_id IN ({marks(len(user_ids))}) "
        "AND ended_at BETWEEN until - ? AND until AND game_id <> ? GROUP BY user_id",
        now,
        before_game,
        guild_id,
        *user_ids,
        _SECONDS["tonight"],
        before_game,
    )
    return {row[0]: row[1] for row in rows}
