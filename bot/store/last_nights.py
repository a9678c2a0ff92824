"""The latest night of each lobby, counted once instead of at every Join."""

from collections.abc import Callable

from bot.storage import nights
from bot.storage.database import Database
from bot.tables.night import Night
from bot.tables.table import Table

# All is counted anew this often, which also drops the lobbies that are gone.
SECONDS = 10 * 60


class LastNights:
    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self._db, self._now = db, now
        self.clear()

    async def before(self, lobby: Table) -> Night | None:
        """Its channel's latest night, with only the champions in its standings."""
        if (now := self._now()) - self._since > SECONDS:
            self.clear()
        kept = self._kept  # So a count that an erasure overtakes fills a cache that is gone.
        # A kick may hide a guest's name.
        key = lobby.id, *(seat.id for seat in lobby.seats if seat.status == "kicked")
        if key not in kept:
            night = await nights.read_night(self._db, lobby.home_channel_id, now)
            kept[key] = night and night._replace(standings=night.champions, awards=[])
        return kept[key]

    def clear(self) -> None:
        self._kept: dict[tuple[int, ...], Night | None] = {}
        self._since = self._now()
