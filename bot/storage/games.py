"""Games, their players and their moves."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bot.storage.database import Database, Statement, marks


class GameRow(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    message_id: int | None
    reminder_id: int | None
    host_id: int | None
    live: int
    version: int
    state: str


class Player(NamedTuple):
    user_id: int | None
    name: str
    seat: int | None = None
    status: Literal["here", "left", "kicked", "bot"] = "here"
    # Turns in a row that passed without a press.
    misses: int = 0

    @property
    def present(self) -> bool:
        return self.status in ("here", "bot")


def insert(game: GameRow) -> Iterator[Statement]:
    in_use = "ON CONFLICT (guild_id) DO UPDATE SET removed_at = NULL"
    yield f"INSERT INTO servers (guild_id) VALUES (?) {in_use}", (game.guild_id,)
    yield f"INSERT INTO games VALUES ({marks(len(game))})", game


def update(game: GameRow, interaction_id: int | None, played: str) -> Iterator[Statement]:
    """Conflicts if this version of the game, or this interaction, is stored already."""
    yield "INSERT INTO moves VALUES (?, ?, ?, ?)", (game.id, game.version, interaction_id, played)
    yield (
        "UPDATE games SET version = ?, state = ? WHERE id = ?",
        (game.version, game.state, game.id),
    )


def update_columns(game: GameRow) -> Statement:
    """What an ordinary move leaves alone, and so need not write and index again."""
    return (
        "UPDATE games SET message_id = ?, reminder_id = ?, host_id = ?, live = ? WHERE id = ?",
        (game.message_id, game.reminder_id, game.host_id, game.live, game.id),
    )


def replace_players(game_id: int, players: Sequence[Player]) -> Iterator[Statement]:
    yield "DELETE FROM players WHERE game_id = ?", (game_id,)
    for place, player in enumerate(players):
        yield "INSERT INTO players VALUES (?, ?, ?, ?, ?, ?, ?)", (game_id, place, *player)


async def load(db: Database, game_id: int) -> tuple[GameRow, tuple[Player, ...]] | None:
    rows = await db.read(
        "SELECT games.*, user_id, name, seat, status, misses FROM games "
        "LEFT JOIN players ON game_id = id WHERE id = ? ORDER BY place",
        game_id,
    )
    if not rows:
        return None
    width = len(GameRow._fields)
    players = tuple(Player(*row[width:]) for row in rows if row[-1] is not None)
    return GameRow(*rows[0][:width]), players


async def progress(db: Database, game_id: int, interaction_id: int | None) -> tuple[int, bool]:
    """The stored version of a game, and whether this interaction has been applied."""
    [(version, applied)] = await db.read(
        "SELECT (SELECT version FROM games WHERE id = ?), "
        "EXISTS (SELECT 1 FROM moves WHERE interaction_id = ?)",
        game_id,
        interaction_id,
    )
    return version, bool(applied)


async def live_in_channel(db: Database, channel_id: int) -> int | None:
    rows = await db.read("SELECT id FROM games WHERE channel_id = ? AND live = 1", channel_id)
    return rows[0][0] if rows else None


async def needing_care(db: Database) -> dict[int, int]:
    """The server of each game that is unfinished, or whose ending has not been shown."""
    rows = await db.scan(
        "SELECT id, guild_id FROM games WHERE live = 1 UNION ALL "
        "SELECT id, guild_id FROM games WHERE id IN (SELECT game_id FROM unseen_endings)"
    )
    return {row[0]: row[1] for row in rows}


def ending_unseen(game_id: int) -> Statement:
    return "INSERT INTO unseen_endings VALUES (?)", (game_id,)


async def ending_shown(db: Database, game_id: int) -> None:
    await db.write([("DELETE FROM unseen_endings WHERE game_id = ?", (game_id,))])


async def live_with_player(db: Database, user_id: int) -> list[int]:
    rows = await db.read(
        "SELECT id FROM games JOIN players ON game_id = id WHERE user_id = ? AND live = 1", user_id
    )
    return [row[0] for row in rows]


async def log(db: Database, game_id: int) -> list[str]:
    rows = await db.scan("SELECT played FROM moves WHERE game_id = ? ORDER BY number", game_id)
    return [row[0] for row in rows]


async def shelve(db: Database, game_id: int) -> None:
    """Free a broken game's channel, and keep its rows for whoever wants to look."""
    await db.write([("UPDATE games SET live = 0 WHERE id = ?", (game_id,))])
