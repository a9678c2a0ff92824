"""A public server's night, stored as if it had been played."""

from bot.stats.boards import Result
from bot.store import games
from bot.store.database import insert
from bot.tables.seat import Seat

PLAYERS = 4


def busy_night(place, channel_id, ended_at, *, games_played, people):
    """Statements for games of four. Names are long, and half of them are one and the same."""
    for game_id in range(1, games_played + 1):
        at = ended_at - (games_played - game_id)
        users = [1000 + (PLAYERS * game_id + n) % people for n in range(PLAYERS)]
        names = [f"{user} Longfellow-Smythe" if user % 2 else "Alexandria Smith" for user in users]
        yield (
            "INSERT INTO games (id, place_id, channel_id, live, version, state, ended_at) "
            "VALUES (?, ?, ?, 0, 0, '{}', ?)",
            (game_id, place.id, channel_id, at),
        )
        seats = [Seat(n, names[n], "person", users[n], n) for n in range(PLAYERS)]
        yield from games.replace_seats(game_id, seats)
        for n, user in enumerate(users):
            who, won = (game_id, n, place.id, user, names[n], at), n == game_id % PLAYERS
            result = Result(*who, "classic", "group", False, True, won, *[1] * 9)
            yield insert("results", Result._fields, result)
            yield from games.charge(game_id, n, {"sips": 1}, place, user, at)
