"""A night: one channel's games in the twelve hours up to its latest one. Solo is no part of it."""

from collections import defaultdict
from collections.abc import Callable
from itertools import starmap

from bot.cups.stored import latest_champion
from bot.stats.standings import Appearance, Night, count_up
from bot.store import games
from bot.store.database import Database
from bot.tables.gathering import Gathering
from bot.tables.seat import Seat
from bot.tables.settings import NIGHT_SECONDS
from bot.text.units import Amount

_FIGURES = ", ".join(
    f"COALESCE({name}, 0)" for name in ("won", "luck", "best_run", "gambles", "cups_won")
)
_SO_FAR = (
    "COALESCE(parent_channel_id, channel_id) = ? AND games.ended_at <= ? "
    "AND NOT EXISTS (SELECT 1 FROM results WHERE game_id = games.id AND league = 'solo')"
)
_LATEST = f"SELECT ended_at FROM games WHERE {_SO_FAR} ORDER BY ended_at DESC LIMIT 1"
_SINCE = "id >= (SELECT COALESCE(parent_id, id) FROM games WHERE id = ?)"
_IN_THE_NIGHT = f"{_SO_FAR} AND games.ended_at >= ({_LATEST}) - {NIGHT_SECONDS}"
# `LastNights` counts all anew this often, which also drops the lobbies that are gone.
SECONDS = 10 * 60


async def read_night(
    db: Database, channel_id: int, until: float, last_cup_id: int | None = None
) -> Night | None:
    """The night whose latest game is the last to have ended by `until`.

    Given an id, it also has the champion of its latest cup up to that one.
    """
    window = (channel_id, until) * 2
    rows = await db.read(
        "SELECT games.id, games.ended_at, players.name, controller, players.user_id, guess_points, "
        f"results.seat, {_FIGURES}, alias, players.seat FROM games "
        "JOIN players ON players.game_id = games.id "
        "LEFT JOIN results ON results.game_id = games.id AND results.seat = players.seat "
        f"WHERE {_IN_THE_NIGHT} AND (players.seat IS NOT NULL OR guess_points > 0) "
        "ORDER BY games.ended_at, games.id, ordinal",
        *window,
    )
    if not rows:
        return None
    taken: dict[tuple[int, int | None], Amount] = defaultdict(dict)
    for game_id, seat, unit, number in await db.read(
        "SELECT game_id, seat, unit, amount FROM games JOIN penalties ON game_id = id "
        f"WHERE {_IN_THE_NIGHT}",
        *window,
    ):
        taken[game_id, seat][unit] = number
    # A latecomer who never played has no result, but may have been dealt something.
    seen = [Appearance._make((*row[:-1], taken[row[0], row[-1]])) for row in rows]
    first = seen[0].game_id
    drawn_by, champion = seen[-1].ended_at + NIGHT_SECONDS, None
    if last_cup_id:
        champion = await latest_champion(db, channel_id, first, last_cup_id, drawn_by)
    any_guests = any(each and each.controller == "guest" for each in (*seen, champion))
    return count_up(seen, await _kicked(db, channel_id, first) if any_guests else (), champion)


async def _kicked(db: Database, channel_id: int, first_game_id: int) -> list[Seat]:
    rows = await db.read(
        "SELECT seat_id, name, controller, user_id FROM games JOIN players ON game_id = id "
        f"WHERE channel_id = ? AND {_SINCE} AND status = 'kicked' AND user_id IS NOT NULL",
        channel_id,
        first_game_id,
    )
    return list(starmap(Seat, rows))


async def night_of(
    db: Database, table: Gathering, now: float, last_cup_id: int | None = None
) -> Night | None:
    """The night as it stood when this game ended, or as it stands."""
    ended_at = None if table.live else await games.ended_at(db, table.id)
    return await read_night(db, table.home_channel_id, ended_at or now, last_cup_id)


class LastNights:
    """The latest night of each lobby, counted once instead of at every Join."""

    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self._db, self._now = db, now
        self.clear()

    async def before(self, lobby: Gathering) -> Night | None:
        """Its channel's latest night, with only the champions in its standings."""
        if (now := self._now()) - self._since > SECONDS:
            self.clear()
        kept = self._kept  # So a count that an erasure overtakes fills a cache that is gone.
        # A kick may hide a guest's name.
        key = lobby.id, *(seat.id for seat in lobby.seats if seat.status == "kicked")
        counted_for, night = kept.get(lobby.home_channel_id, (None, None))
        if counted_for != key:
            night = await read_night(self._db, lobby.home_channel_id, now)
            night = night and night._replace(standings=night.champions, awards=[])
            kept[lobby.home_channel_id] = key, night
        return night

    def clear(self) -> None:
        # By channel, so that each lobby takes the place of the one before.
        self._kept: dict[int, tuple[object, Night | None]] = {}
        self._since = self._now()
