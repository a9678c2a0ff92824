"""Which tables a holder has opened, without loading them."""

from typing import NamedTuple

from bot.store.database import Database
from bot.tables.holder import Holder
from bot.tables.place import Address


class ChildRow(NamedTuple):
    address: Address
    live: bool
    version: int


async def child_rows(db: Database, holder: Holder) -> dict[int, ChildRow]:
    """By their ids."""
    select = "SELECT id, channel_id, message_id, live, version FROM games WHERE parent_id = ?"
    place = holder.address.place
    return {
        game_id: ChildRow(Address(place, channel_id, message_id), bool(live), version)
        for game_id, channel_id, message_id, live, version in await db.read(select, holder.id)
    }
