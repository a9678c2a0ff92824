"""Keeping settings, preferences and tonight's totals at hand, once for all of a place's tables."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from bot.store import games, people, places
from bot.store.database import Database, Statement
from bot.tables.gathering import Gathering
from bot.tables.place import Address
from bot.tables.settings import SettingsInForce

# All is looked up anew this often, since old penalties drop out of tonight, and beyond this size.
SECONDS, MOST_PEOPLE = 10 * 60, 20_000


class SettingsCache:
    """Settings and preferences are saved through this, so that it is never out of date."""

    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self._db, self._now = db, now
        self.clear()

    async def set_preferences(self, user_id: int, **given: Any) -> None:
        await self._save(people.update_preferences(self._db, user_id, **given))

    async def set_for_place(self, *changes: Statement) -> None:
        await self._save(self._db.write(changes))

    async def forget(self, user_id: int) -> None:
        await self._save(people.forget(self._db, user_id))

    async def at(self, table: Gathering, *, fresh: bool = False) -> SettingsInForce:
        now, place = self._now(), table.address.place.id
        if now - self._since > SECONDS or self._people > MOST_PEOPLE:
            self.clear()
        users = [user_id for seat in table.seats if (user_id := seat.person_id)]
        kept = self._kept  # So a look-up that a change overtakes fills a cache that is gone.
        known = kept.get(place)
        if known and not fresh and all(user_id in known.tonight for user_id in users):
            return known.only_for(users)

        found = await look_up(self._db, table.address, users, now)
        known = kept.setdefault(place, SettingsInForce(found.settings))
        self._people += sum(user_id not in known.tonight for user_id in users)
        known.preferences.update(found.preferences)
        known.tonight.update(found.tonight)
        return found

    def charged(self, table: Gathering, user_id: int, tonight: int) -> None:
        """Their other tables see the new total too."""
        known = self._kept.get(table.address.place.id)
        if known and user_id in known.tonight:
            known.tonight[user_id] = tonight

    def clear(self) -> None:
        # By place. `tonight` has an entry for everyone who has been looked up.
        self._kept: dict[int, SettingsInForce] = {}
        self._since, self._people = self._now(), 0

    async def _save(self, writing: Awaitable[None]) -> None:
        try:
            await writing
        finally:  # One that failed may have gone through all the same.
            self.clear()


async def look_up(
    db: Database, address: Address, user_ids: Sequence[int], now: float
) -> SettingsInForce:
    return SettingsInForce(
        await places.settings(db, address.place),
        await people.preferences(db, user_ids),
        dict.fromkeys(user_ids, 0) | await games.tonight(db, address.place, user_ids, now),
    )
