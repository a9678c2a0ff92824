"""Each place's settings, and erasing a place that the bot has left behind."""

from bot.storage.database import Database, Statement, in_batches, upsert
from bot.tables.place import Place
from bot.tables.settings import Settings

# How long a place without the bot in it is kept after its last game or change of settings.
UNUSED_SECONDS = 180 * 24 * 3600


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
