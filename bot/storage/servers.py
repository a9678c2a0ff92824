"""Each server's settings, and erasing a server that removed the bot."""

from typing import NamedTuple

from bot.storage.database import Database


class Settings(NamedTuple):
    unit: str = "sips"
    pictures: bool = True
    variant: str | None = None
    idle: int = 90


async def settings(db: Database, guild_id: int) -> Settings:
    rows = await db.read(
        "SELECT unit, pictures, variant, idle FROM servers WHERE guild_id = ?", guild_id
    )
    unit, pictures, variant, idle = rows[0] if rows else (None,) * 4
    usual = Settings()
    return Settings(unit or usual.unit, pictures != 0, variant, idle or usual.idle)


async def change_settings(
    db: Database,
    guild_id: int,
    *,
    unit: str | None = None,
    pictures: bool | None = None,
    variant: str | None = None,
    idle: int | None = None,
) -> None:
    """Set those that are given, and keep the rest."""
    sql = (
        "INSERT INTO servers (guild_id, unit, pictures, variant, idle) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (guild_id) DO UPDATE SET "
        "unit = COALESCE(excluded.unit, servers.unit), "
        "pictures = COALESCE(excluded.pictures, servers.pictures), "
        "variant = COALESCE(excluded.variant, servers.variant), "
        "idle = COALESCE(excluded.idle, servers.idle)"
    )
    await db.write([(sql, (guild_id, unit, pictures, variant, idle))])


async def removal_times(db: Database) -> dict[int, float | None]:
    """Every server with anything stored, and when it removed the bot, if it has."""
    return {row[0]: row[1] for row in await db.scan("SELECT guild_id, removed_at FROM servers")}


async def set_removed(db: Database, guild_id: int, at: float | None) -> None:
    await db.write([("UPDATE servers SET removed_at = ? WHERE guild_id = ?", (at, guild_id))])


async def erase_if_removed(db: Database, guild_id: int, before: float) -> None:
    """Players, moves and results go with their games."""
    removed = "SELECT guild_id FROM servers WHERE guild_id = ? AND removed_at <= ?"
    await db.write(
        (f"DELETE FROM {table} WHERE guild_id IN ({removed})", (guild_id, before))
        for table in ("games", "servers")
    )
