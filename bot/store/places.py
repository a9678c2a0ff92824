"""Each place's settings and card rules, and erasing a place that the bot has left behind."""

import logging
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

import msgspec

from bot.rules.card_rules import CardRule, CardRules
from bot.rules.house_rules import Options
from bot.store.database import Database, Statement, StorageError, in_batches, insert, upsert
from bot.tables.place import Audience, Place
from bot.tables.settings import Settings, UsualGame

log = logging.getLogger(__name__)

# How long a place without the bot in it is kept after its last game or change of settings.
UNUSED_SECONDS = 180 * 24 * 3600
REMOVED_SECONDS = 30 * 24 * 3600
SWEEP_SECONDS, RETRY_SECONDS = 24 * 3600, 3600


async def settings(db: Database, place: Place) -> Settings:
    rows = await db.read(
        "SELECT unit, pictures, idle, language, guests, variant, house_rules, guesses, "
        "card_rank, effect, line FROM places LEFT JOIN card_rules ON place_id = id "
        "WHERE id = ? ORDER BY card_rank",
        place.id,
    )
    default = Settings()
    if not rows:
        return default
    unit, pictures, idle, language, guests, variant, house_rules, guesses, *_ = rows[0]
    options = msgspec.json.decode(house_rules or "{}", type=Options)
    return Settings(
        unit or default.unit,
        pictures != 0,
        UsualGame(variant, options, None if guesses is None else bool(guesses)),
        idle or default.idle,
        language or None,
        default.guests if guests is None else guests,
        tuple(CardRule(*row[-3:]) for row in rows if row[-1] is not None),
    )


def set_settings(
    place: Place,
    *,
    unit: str | None = None,
    pictures: bool | None = None,
    idle: int | None = None,
    language: str | None = None,
    guests: int | None = None,
) -> Statement:
    """Set those that are given, and keep the rest. An empty language unsets it."""
    given = {"unit": unit, "pictures": pictures, "idle": idle}
    return upsert("places", "id", place.id, given | {"language": language, "guests": guests})


def set_usual(place: Place, usual: UsualGame) -> Statement:
    return (
        "UPDATE places SET variant = ?, house_rules = ?, guesses = ? WHERE id = ?",
        (usual.variant, msgspec.json.encode(usual.options).decode(), usual.guesses, place.id),
    )


def set_card_rules(place: Place, ranks: Iterable[int], rules: CardRules) -> Iterator[Statement]:
    """Each of these ranks gets its rule, or has none. The others are left alone."""
    for rank in ranks:
        yield "DELETE FROM card_rules WHERE place_id = ? AND card_rank = ?", (place.id, rank)
    for rule in rules:
        columns = ("place_id", "card_rank", "effect", "line")
        yield insert("card_rules", columns, (place.id, rule.rank, rule.effect, rule.line))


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


@dataclass(frozen=True)
class Retention:
    """Erases a place that has removed the bot, or that never had it and has stopped playing."""

    _audience: Audience
    _db: Database
    _now: Callable[[], float]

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
