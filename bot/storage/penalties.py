"""Each seat's penalties as they were worded when dealt."""

from collections.abc import Iterator, Sequence

from bot.storage.database import Database, Statement, marks
from bot.tables.night import NIGHT_SECONDS
from bot.tables.place import Place
from bot.text.units import POINTS, Amount, add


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


async def in_game(db: Database, game_id: int) -> dict[int, Amount]:
    totals: dict[int, Amount] = {}
    sql = "SELECT seat, unit, amount FROM penalties WHERE game_id = ?"
    for seat, unit, number in await db.read(sql, game_id):
        totals[seat] = add(totals.get(seat, {}), {unit: number})
    return totals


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
