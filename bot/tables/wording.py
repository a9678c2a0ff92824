"""How each penalty is worded for its player. That is settled once, when it is dealt."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.events import BaseEvent
from bot.tables.settings import SettingsInForce
from bot.tables.state import Entry
from bot.tables.table import Table
from bot.text.units import Amount, add, portion


def owed_by_seat(events: Sequence[BaseEvent]) -> dict[int, int]:
    owed: dict[int, int] = {}
    for event in events:
        for number, sips in event.penalties.items():
            owed[number] = owed.get(number, 0) + sips
    return owed


def word(
    table: Table, entry: Entry, in_force: SettingsInForce
) -> tuple[Table, Entry, SettingsInForce]:
    """Word a new entry's penalties, and add them to the totals and to the night's count."""
    owed, taken = {}, dict(table.state.taken)
    for number, sips in owed_by_seat(entry.events).items():
        seat = table.at(number)
        owed[number] = in_force.amount_for(seat, sips, table.allowances.get(number))
        taken[number] = add(taken.get(number, {}), owed[number])
        in_force = in_force.after(seat, owed[number])
    return table.with_state(taken=taken), replace(entry, owed=owed), in_force


def share_out(
    totals: dict[int, Amount], events: Sequence[BaseEvent], before: dict[int, int]
) -> dict[int, Amount]:
    """The part of each worded total that these events make up. It counts `before` on."""
    shares = {}
    for number, sips in owed_by_seat(events).items():
        shares[number] = portion(totals.get(number, {}), before.get(number, 0), sips)
        before[number] = before.get(number, 0) + sips
    return shares
