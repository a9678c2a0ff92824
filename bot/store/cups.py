"""A bracket follows its heats' stored tables, so no crash can leave the two apart."""

from msgspec.structs import replace

from bot.cups import heats
from bot.cups.bracket import Heat
from bot.cups.cup import Cup
from bot.storage import games
from bot.storage.database import Database
from bot.store.tables import NoSuchGame, TableStore
from bot.tables.table import Table


async def catch_up(db: Database, tables: TableStore, cup: Cup) -> Cup:
    """It is safe to repeat, and returns the cup as it is stored."""
    if not (cup.live and cup.bracket):
        return cup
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
    new = await tables.note(cup.id, heats.catch_up, found)
    assert isinstance(new, Cup)
    return new
