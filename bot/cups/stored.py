"""A cup in the database. It follows its heats' stored tables, so no crash leaves the two apart."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, cast

import msgspec
from msgspec.structs import replace

from bot.cups import agreement
from bot.cups.bracket import Heat
from bot.cups.cup import Cup, CupState
from bot.cups.heat import HeatTable
from bot.holders.child_rows import child_rows
from bot.store import games
from bot.store.database import Database, Statement
from bot.store.saving import GameOnHold, NoSuchGame
from bot.store.table_store import TableStore
from bot.tables.gathering import Gathering
from bot.tables.seat import Seat

P = ParamSpec("P")


def record_title(game_id: int) -> Statement:
    """On a game that its champion won, so that whatever befalls results befalls cups too."""
    return "UPDATE results SET cups_won = 1 WHERE game_id = ? AND won = 1", (game_id,)


async def latest_champion(
    db: Database, channel_id: int, first_game_id: int, last_id: int, drawn_by: float
) -> Seat | None:
    """Of the latest cup in this span that was drawn and has ended. It may have had no game."""
    for cup_id, stored in await db.read(
        "SELECT id, state FROM games WHERE channel_id = ? AND kind = 'cup' AND live = 0 AND id "
        "BETWEEN (SELECT COALESCE(parent_id, id) FROM games WHERE id = ?) AND ? ORDER BY id DESC",
        channel_id,
        first_game_id,
        last_id,
    ):
        state = msgspec.json.decode(stored, type=CupState)
        if state.bracket and state.clock.deadline <= drawn_by:
            _, seats = await games.load(db, cup_id) or (None, ())
            return next((seat for seat in seats if seat.id == state.bracket.champion), None)
    return None


def _as_cup(table: Gathering) -> Cup:
    """After its draw, a cup stays one."""
    assert isinstance(table, Cup)
    return table


async def get(tables: TableStore, cup_id: int) -> Cup:
    return _as_cup(await tables.get(cup_id))


async def note(
    tables: TableStore,
    cup_id: int,
    action: Callable[Concatenate[Cup, float, P], Cup],
    *args: P.args,
    **kwargs: P.kwargs,
) -> Cup:
    changed = await tables.note(cup_id, lambda cup, now: action(_as_cup(cup), now, *args, **kwargs))
    return _as_cup(changed)


async def catch_up(db: Database, tables: TableStore, cup: Cup) -> Cup:
    """It is safe to repeat, and returns the cup as it is stored."""
    if not (cup.live and cup.bracket):
        return cup
    return await note(tables, cup.id, agreement.catch_up, await open_heats(db, tables, cup))


async def open_heats(db: Database, tables: TableStore, cup: Cup) -> dict[int, HeatTable | Heat]:
    """Those whose result the bracket lacks. A `Heat` stands in for a table that is gone."""
    if not cup.bracket:
        return {}
    opened = await child_rows(db, cup)
    found: dict[int, HeatTable | Heat] = {}
    for number, heat in enumerate(cup.bracket.heats):
        game_id = cup.table_id(len(cup.bracket.rounds) - 1, number)
        if game_id in opened and not heat.over:
            tables.drop_if_behind(game_id, opened[game_id].version)
            try:
                found[game_id] = cast(HeatTable, await tables.get(game_id))
            except GameOnHold:
                continue
            except NoSuchGame:
                found[game_id] = replace(heat, stage="undecided")
        elif heat.running:  # It was discarded, since it could not be posted.
            found[game_id] = replace(heat, stage="waiting")
    return found
