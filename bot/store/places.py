"""Each place's settings, and erasing a place that the bot has left behind."""

import logging
from collections.abc import Callable, Collection

from bot.store.database import Database, Statement, StorageError, in_batches, upsert
from bot.tables.place import Audience, Place
from bot.tables.settings import Settings

log = logging.getLogger(__name__)

# How long a place without the bot in it is kept after its last game or change of settings.
UNUSED_SECONDS = 180 * 24 * 3600
REMOVED_SECONDS = 30 * 24 * 3600
SWEEP_SECONDS, RETRY_SECONDS = 24 * 3600, 3600


async def settings(db: Database, place: Place) -> Settings:
    rows = await db.read(
        "SELECT unit, pictures, variant, idle, language, guests FROM places WHERE id = ?", place.id
    )
    unit, pictures, variant, idle, language, guests = rows[0] if rows else (None,) * 6
    usual = Settings()
    return Settings(
        unit or usual.unit,
        pictures != 0,
        variant,
        idle or usual.idle,
        language or None,
        usual.guests if guests is None else guests,
    )


async def update_settings(
    db: Database,
    place: Place,
    *,
    unit: str | None = None,
    pictures: bool | None = None,
    variant: str | None = None,
    idle: int | None = None,
    language: str | None = None,
    guests: int | None = None,
) -> None:
    """Set those that are given, and keep the rest. An empty language unsets it."""
    given = {"unit": unit, "pictures": pictures, "variant": variant, "idle": idle}
    given |= {"language": language, "guests": guests}
    await db.write([upsert("places", "id", place.id, given)])


def used(place: Place, now: float, *, joined: bool) -> Statement:
    return (
        "INSERT INTO places (id, erase_at) VALUES (?, ?) "
        "ON CONFLICT (id) DO UPDATE SET erase_at = excluded.erase_at",
        (place.id, None if joined else now + UNUSED_SECONDS),
    )


async def first_greeting(db: Database, place: Place) -> bool:
    """True only the first time that it is asked of a place."""
    if await db.read("SELECT id FROM places WHERE id = ? AND greeted = 1", place.id):
        return False
    await db.write([upsert("places", "id", place.id, {"greeted": True})])
    return True


async def erasure_times(db: Database) -> dict[int, float | None]:
    """Every place with anything stored, and when it is to be erased, if it is."""
    return {row[0]: row[1] for row in await db.scan("SELECT id, erase_at FROM places")}


async def set_erasure(db: Database, place_id: int, at: float | None) -> None:
    await db.write([("UPDATE places SET erase_at = ? WHERE id = ?", (at, place_id))])


async def erase_if_due(db: Database, place_id: int, now: float) -> None:
    """Players, moves, results and penalties go with their games. A return stops it part-way."""
    due = "SELECT id FROM places WHERE id = ? AND erase_at <= ?"
    some = f"SELECT id FROM games WHERE place_id = ({due}) LIMIT 100"
    await in_batches(db, "DELETE FROM games WHERE id", some, place_id, now)
    await db.write([("DELETE FROM places WHERE id = ? AND erase_at <= ?", (place_id, now))])
    await db.wipe_deleted()


class Retention:
    """Erases a place that has removed the bot, or that never had it and has stopped playing."""

    def __init__(self, audience: Audience, db: Database, now: Callable[[], float]) -> None:
        self._audience = audience
        self._db = db
        self._now = now

    async def reconcile(self, joined: Collection[int]) -> None:
        """Catch up with removals and returns. A server in an outage still counts as joined."""
        for place_id, erase_at in (await erasure_times(self._db)).items():
            if place_id in joined and erase_at is not None:
                await self.returned(place_id)
            elif place_id not in joined and erase_at is None and self._audience.serves(place_id):
                await self.removed(place_id)

    async def removed(self, guild_id: int) -> None:
        await set_erasure(self._db, guild_id, self._now() + REMOVED_SECONDS)

    async def returned(self, guild_id: int) -> None:
        await set_erasure(self._db, guild_id, None)

    async def sweep(self) -> float:
        """Erase what is due, and say when to come back. New dates are always over a day away."""
        now = self._now()
        again = now + SWEEP_SECONDS
        try:
            for place_id, erase_at in (await erasure_times(self._db)).items():
                if erase_at is None or not self._audience.serves(place_id):
                    continue
                if erase_at <= now:
                    await erase_if_due(self._db, place_id, now)
                else:
                    again = min(again, erase_at + 1)
        except StorageError as error:
            log.warning("Erasing old data waits for the database: %s", error)
            again = now + RETRY_SECONDS
        return again
