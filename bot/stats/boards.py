"""The results of finished games, and the figures drawn from them."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from bot.store.database import Database, Statement, in_batches, insert, marks
from bot.tables.endings import dealt_in, is_decided, league, was_played
from bot.tables.gathering import Gathering
from bot.tables.names import own_name
from bot.tables.settings import NIGHT_SECONDS
from bot.tables.table import Table
from bot.text.units import Amount, add

Ranking = Literal["wins", "crossings", "sips", "luck", "gambles", "cups"]
Period = Literal["tonight", "week", "month", "all"]

_HOUR = 3600
_SECONDS = {"tonight": NIGHT_SECONDS, "week": 7 * 24 * _HOUR, "month": 30 * 24 * _HOUR}
LUCK_MIN_FLIPS = 20
_COLUMNS: dict[Ranking, str] = {
    "wins": "won",
    "crossings": "crossings",
    "sips": "sips",
    "luck": "luck",
    "gambles": "gambles_won",
    "cups": "cups_won",
}


class Scope(NamedTuple):
    """Which results count. Solo games count only under their own variant, the bot's never."""

    place_id: int
    since: float = 0.0
    variant: str | None = None
    # Instead, the games that the boards leave out.
    practice: bool = False

    def where(self) -> tuple[str, list[Any]]:
        tests: dict[str, Any] = {"results.place_id = ?": self.place_id}
        if self.since:
            tests["ended_at >= ?"] = self.since
        if self.variant is None:
            leagues = "'solo', 'bot'" if self.practice else "'group'"
        else:
            leagues = "'bot'" if self.practice else "'group', 'solo'"
            tests["variant = ?"] = self.variant
        return " AND ".join((*tests, f"league IN ({leagues})")), list(tests.values())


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
    cups_won: int
    streak: int
    best_streak: int


def start_of(period: Period, now: float) -> float:
    return now - _SECONDS.get(period, now)


async def leaderboard(db: Database, scope: Scope, ranking: Ranking) -> list[Standing]:
    """Best first. Players whose scores read the same share a rank."""
    column = _COLUMNS[ranking]
    where, args = scope.where()
    listed = f"AND {column} > 0 GROUP BY user_id"
    if ranking == "luck":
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


async def names(db: Database, place_id: int, user_ids: Sequence[int]) -> dict[int, str]:
    """What each of these players was called in their latest game here."""
    latest = (
        "SELECT user_id, name FROM (SELECT user_id, name FROM results "
        "WHERE place_id = ? AND user_id = ? ORDER BY ended_at DESC LIMIT 1) AS latest"
    )
    if not user_ids:
        return {}
    args = [value for user_id in user_ids for value in (place_id, user_id)]
    rows = await db.read(" UNION ALL ".join([latest] * len(user_ids)), *args)
    return {row[0]: row[1] for row in rows}


async def rename(db: Database, place_id: int, user_id: int, name: str) -> None:
    sql = "UPDATE results SET name = ? WHERE place_id = ? AND user_id = ?"
    await db.write([(sql, (name, place_id, user_id))])


async def career(db: Database, scope: Scope, user_id: int) -> Career | None:
    where, args = scope.where()
    theirs = f"FROM results WHERE {where} AND user_id = ?"
    [totals] = await db.scan(
        "SELECT COUNT(*), SUM(won), SUM(crossings), SUM(sips), SUM(handed_out), SUM(flips), "
        "SUM(hits), SUM(luck), MAX(best_run), SUM(gambles), SUM(gambles_won), SUM(cups_won) "
        f"{theirs}",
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
        "AND game_id IN (SELECT game_id FROM results WHERE place_id = ? AND user_id = ?)",
        *args,
        user_id,
        scope.place_id,
        rival_id,
    )
    return wins or 0, decided - (wins or 0)


async def games_played(db: Database, scope: Scope, user_id: int) -> int:
    where, args = scope.where()
    sql = f"SELECT COUNT(*) FROM results WHERE {where} AND user_id = ?"
    return int((await db.read(sql, *args, user_id))[0][0])


async def amounts(db: Database, scope: Scope, user_ids: Sequence[int]) -> dict[int, Amount]:
    """What each of these players took, as it was worded at the time."""
    if not user_ids:
        return {}
    where, args = scope.where()
    rows = await db.scan(
        "SELECT results.user_id, unit, SUM(amount) FROM results "
        "JOIN penalties ON penalties.game_id = results.game_id AND penalties.seat = results.seat "
        f"WHERE {where} AND results.user_id IN ({marks(len(user_ids))}) "
        "GROUP BY results.user_id, unit",
        *args,
        *user_ids,
    )
    totals: dict[int, Amount] = {}
    for user_id, unit, number in rows:
        totals[user_id] = add(totals.get(user_id, {}), {unit: number})
    return totals


async def reset(db: Database, place_id: int, user_id: int | None) -> None:
    """Take one player off a place's boards, or everyone. Nights, limits and logs are untouched."""
    whose, args = ("IS NOT NULL", ()) if user_id is None else ("= ?", (user_id,))
    some = f"SELECT game_id, seat FROM results WHERE place_id = ? AND user_id {whose} LIMIT 500"
    change = "UPDATE results SET user_id = NULL, name = '' WHERE (game_id, seat)"
    await in_batches(db, change, some, place_id, *args)


class Result(NamedTuple):
    game_id: int
    seat: int
    place_id: int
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


def statements(old: Gathering, new: Gathering, now: float) -> Iterator[Statement]:
    if old.live and not new.live and isinstance(new, Table):
        yield from (insert("results", Result._fields, result) for result in results(new, now))


def results(table: Table, now: float) -> list[Result]:
    """None at all for a game that ended before anything happened."""
    game = table.game
    if not (game and game.ending and was_played(table)):
        return []
    dealt = dealt_in(table)
    decided, tallies = is_decided(table), game.tallies
    # What was taken in it is part of the night, but it is on nobody's card.
    too_soon = table.state.too_soon
    if not table.rules.has_hits:  # Its cards say nothing about luck or safe runs.
        tallies = tuple(replace(t, flips=0, hits=0, expected_hits=0, best_run=0) for t in tallies)
    return [
        Result(
            game_id=table.id,
            seat=number,
            place_id=table.address.place.id,
            user_id=None if too_soon else seat.person_id,
            name=own_name(seat, table.seats) if seat.person_id and not too_soon else "",
            ended_at=now,
            variant=table.variant.key,
            league=league(table),
            duel=table.mode.rivals,
            decided=decided,
            won=decided and game.ending.winner == number,
            crossings=tally.crossings,
            sips=tally.sips,
            handed_out=tally.handed_out,
            flips=tally.flips,
            hits=tally.hits,
            luck=tally.expected_hits - tally.hits,
            best_run=tally.best_run,
            gambles=tally.gambles,
            gambles_won=tally.gambles_won,
        )
        for number, tally in enumerate(tallies)
        if (seat := dealt.get(number))
    ]
