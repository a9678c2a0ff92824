"""Games, with their seats, their moves, and their penalties as they were worded."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from bot.store.database import Conflict, Database, Statement, insert, marks
from bot.tables.messages import Messages
from bot.tables.place import Address, Place
from bot.tables.seat import Seat
from bot.tables.settings import NIGHT_SECONDS
from bot.text.units import POINTS, Amount

# The value of `live` for an unfinished game whose cog is not loaded. Otherwise it is 1 or 0.
ON_HOLD = 2


class GameRow(NamedTuple):
    id: int
    kind: str
    place_id: int
    private: bool
    channel_id: int
    message_id: int | None
    host_id: int | None
    live: int
    version: int
    state: str
    messages: str | None = None
    parent_id: int | None = None
    parent_channel_id: int | None = None


_SEAT_COLUMNS = (
    *("seat_id", "name", "controller", "user_id", "seat"),
    *("status", "misses", "dry", "guess_points"),
)


def create(game: GameRow) -> Statement:
    return insert("games", GameRow._fields, game)


def new_version(game: GameRow, interaction_id: int | None, played: str) -> Iterator[Statement]:
    """Conflicts if this version of the game, or this interaction, is stored already."""
    columns = ("game_id", "number", "interaction_id", "played")
    yield insert("moves", columns, (game.id, game.version, interaction_id, played))
    yield (
        "UPDATE games SET version = ?, state = ?, messages = ? WHERE id = ?",
        (game.version, game.state, game.messages, game.id),
    )


def update_columns(game: GameRow) -> Statement:
    """What an ordinary move leaves alone, and so need not write and index again."""
    return (
        "UPDATE games SET kind = ?, message_id = ?, host_id = ?, live = ? WHERE id = ?",
        (game.kind, game.message_id, game.host_id, game.live, game.id),
    )


def replace_seats(game_id: int, seats: Sequence[Seat]) -> Iterator[Statement]:
    yield "DELETE FROM players WHERE game_id = ?", (game_id,)
    for ordinal, seat in enumerate(seats):
        yield insert("players", ("game_id", "ordinal", *_SEAT_COLUMNS), (game_id, ordinal, *seat))


def ended(game_id: int, counted_at: float | None) -> Statement:
    """A game in which nothing happened has no time of ending, and so belongs to no night."""
    return "UPDATE games SET ended_at = ? WHERE id = ?", (counted_at, game_id)


def unseen_ending(game_id: int) -> Statement:
    return "INSERT INTO unseen_endings (game_id) VALUES (?) ON CONFLICT DO NOTHING", (game_id,)


async def load(db: Database, game_id: int) -> tuple[GameRow, tuple[Seat, ...]] | None:
    rows = await db.read(
        f"SELECT {', '.join(GameRow._fields + _SEAT_COLUMNS)} FROM games "
        "LEFT JOIN players ON game_id = id WHERE id = ? ORDER BY ordinal",
        game_id,
    )
    if not rows:
        return None
    width = len(GameRow._fields)
    seats = tuple(Seat(*row[width:]) for row in rows if row[width] is not None)
    return GameRow(*rows[0][:width]), seats


async def progress(db: Database, game_id: int, interaction_id: int | None) -> tuple[int, bool]:
    """The stored version of a game, and whether this interaction has been applied."""
    [(version, applied)] = await db.read(
        "SELECT (SELECT version FROM games WHERE id = ?), "
        "EXISTS (SELECT 1 FROM moves WHERE interaction_id = ?)",
        game_id,
        interaction_id,
    )
    return version, bool(applied)


async def ended_at(db: Database, game_id: int) -> float | None:
    """A holder's is that of its last table."""
    select = "SELECT MAX(ended_at) FROM games WHERE id = ? OR parent_id = ?"
    latest: float | None = (await db.read(select, game_id, game_id))[0][0]
    return latest


async def live_in_channel(db: Database, channel_id: int) -> int | None:
    """A table comes before its parent."""
    rows = await db.read(
        "SELECT id FROM games WHERE channel_id = ? AND live = 1 ORDER BY parent_id IS NULL",
        channel_id,
    )
    return rows[0][0] if rows else None


async def latest_in_channel(db: Database, channel_id: int) -> int | None:
    rows = await db.read(
        "SELECT id FROM games WHERE channel_id = ? ORDER BY id DESC LIMIT 1", channel_id
    )
    return rows[0][0] if rows else None


async def recent(db: Database, channel_id: int, after: int) -> list[int]:
    """The ids of the channel's latest plain tables since this one, newest first."""
    select = (
        "SELECT id FROM games WHERE channel_id = ? AND id > ? AND kind = 'table' "
        "ORDER BY id DESC LIMIT 30"
    )
    return [game_id for (game_id,) in await db.read(select, channel_id, after)]


async def live_or_unseen(db: Database) -> dict[int, Address]:
    """Where each game is that is unfinished, or whose ending has not been shown."""
    select = "SELECT id, place_id, private, channel_id FROM games WHERE"
    rows = await db.scan(
        f"{select} live = 1 UNION ALL {select} live = {ON_HOLD} "
        f"UNION ALL {select} id IN (SELECT game_id FROM unseen_endings)"
    )
    return {row[0]: Address(Place(row[1], bool(row[2])), row[3]) for row in rows}


async def live_in_place(db: Database, place: Place) -> list[int]:
    rows = await db.scan("SELECT id FROM games WHERE place_id = ? AND live = 1", place.id)
    return [row[0] for row in rows]


async def live_with_player(db: Database, user_id: int) -> list[int]:
    rows = await db.read(
        "SELECT DISTINCT id FROM games JOIN players ON game_id = id WHERE user_id = ? AND live = 1",
        user_id,
    )
    return [row[0] for row in rows]


async def log(db: Database, game_id: int) -> list[str]:
    rows = await db.scan(
        "SELECT played FROM moves WHERE game_id = ? AND played <> '[]' ORDER BY number", game_id
    )
    return [row[0] for row in rows]


async def put_away(db: Database, game_id: int) -> None:
    """Nothing more will be drawn: free the channel, drop the tokens, and keep the other rows."""
    kept = Messages()
    for (stored,) in await db.read("SELECT messages FROM games WHERE id = ?", game_id):
        with suppress(msgspec.DecodeError):
            kept = msgspec.json.decode(stored or "{}", type=Messages).put_away()
    messages = msgspec.json.encode(kept).decode()
    await db.write(
        [
            ("UPDATE games SET live = 0, messages = ? WHERE id = ?", (messages, game_id)),
            ("DELETE FROM unseen_endings WHERE game_id = ?", (game_id,)),
        ]
    )


async def put_on_hold(db: Database, game_id: int) -> None:
    """Free its channel, and keep all else."""
    await db.write([(f"UPDATE games SET live = {ON_HOLD} WHERE id = ? AND live = 1", (game_id,))])


async def take_off_hold(db: Database, game_id: int) -> bool:
    """False while another game has its channel, or its parent's."""
    in_the_way = (
        "SELECT 1 FROM games AS held JOIN games AS other "
        "ON other.channel_id IN (held.channel_id, held.parent_channel_id) AND other.live = 1 "
        "WHERE held.id = ? "
        "AND COALESCE(other.parent_id, other.id) <> COALESCE(held.parent_id, held.id)"
    )
    with suppress(Conflict):
        if not await db.read(in_the_way, game_id):
            sql = f"UPDATE games SET live = 1 WHERE id = ? AND live = {ON_HOLD}"
            await db.write([(sql, (game_id,))])
            return True
    return False


async def delete(db: Database, game_id: int) -> None:
    await db.write([("DELETE FROM games WHERE id = ?", (game_id,))])


def charge(
    game_id: int, seat: int, amount: Amount, place: Place, user_id: int | None, now: float
) -> Iterator[Statement]:
    for unit, number in amount.items():
        yield (
            "INSERT INTO penalties (game_id, seat, unit, amount, place_id, user_id, dealt_at) "
            "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (game_id, seat, unit) DO UPDATE "
            "SET amount = penalties.amount + excluded.amount, dealt_at = excluded.dealt_at",
            (game_id, seat, unit, number, place.id, user_id, now),
        )


async def tonight(
    db: Database, place: Place, user_ids: Sequence[int], now: float
) -> dict[int, int]:
    """What counts towards a limit: all but points, in every game of this place."""
    if not user_ids:
        return {}
    rows = await db.read(
        "SELECT user_id, SUM(amount) FROM penalties WHERE place_id = ? AND dealt_at >= ? "
        f"AND unit <> ? AND user_id IN ({marks(len(user_ids))}) GROUP BY user_id",
        place.id,
        now - NIGHT_SECONDS,
        POINTS,
        *user_ids,
    )
    return {row[0]: row[1] for row in rows}
