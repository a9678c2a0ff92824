"""A bracket follows its heats' stored tables, so no crash can leave the two apart."""

from typing import ParamSpec

from msgspec.structs import replace

from bot.cups import heats
from bot.cups.bracket import Heat
from bot.cups.cup import Cup
from bot.store import games
from bot.store.database import Database
from bot.store.table_store import Action, NoSuchGame, TableStore
from bot.tables.table import Table

P = ParamSpec("P")


async def get(tables: TableStore, cup_id: int) -> Cup:
    """After its draw, a cup stays one."""
    cup = await tables.get(cup_id)
    assert isinstance(cup, Cup)
    return cup


async def note(
    tables: TableStore, cup_id: int, action: Action[P], *args: P.args, **kwargs: P.kwargs
) -> Cup:
    cup = await tables.note(cup_id, action, *args, **kwargs)
    assert isinstance(cup, Cup)
    return cup


async def catch_up(db: Database, tables: TableStore, cup: Cup) -> Cup:
    """It is safe to repeat, and returns the cup as it is stored."""
    if not (cup.live and cup.bracket):
        return cup
    return await note(tables, cup.id, heats.catch_up, await open_heats(db, tables, cup))


async def open_heats(db: Database, tables: TableStore, cup: Cup) -> dict[int, Table | Heat]:
    """Those whose result the bracket lacks. A `Heat` stands in for a table that is gone."""
    if not cup.bracket:
        return {}
    opened = await games.heats(db, cup.id, cup.address.place)
    found: dict[int, Table | Heat] = {}
    for number, heat in enumerate(cup.bracket.heats):
        game_id = cup.table_id(len(cup.bracket.rounds) - 1, number)
        if game_id in opened and not heat.over:
            tables.drop_if_behind(game_id, opened[game_id].version)
            try:
                found[game_id] = await tables.get(game_id)
            except NoSuchGame:
                found[game_id] = replace(heat, stage="undecided")
        elif heat.running:  # It was discarded, since it could not be posted.
            found[game_id] = replace(heat, stage="waiting")
    return found
