"""How each penalty is worded for its player. That is settled once, when it is dealt."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.rules.events import BaseEvent
from bot.storage import penalties, people, places
from bot.storage.database import Database
from bot.storage.games import Seat
from bot.storage.people import Preferences
from bot.storage.places import Address, Settings
from bot.storage.stats import NIGHT_SECONDS
from bot.tables.state import Entry
from bot.tables.table import Table
from bot.text.units import POINTS, SIPS, Amount, add, portion

OFFER_POINTS_AFTER = 20
_NO_PREFERENCES = Preferences()


@dataclass(frozen=True, slots=True)
class Customs:
    """A place's settings and its players' wishes, as they stand for one table."""

    settings: Settings = field(default_factory=Settings)
    preferences: dict[int, Preferences] = field(default_factory=dict)
    # What counts towards each user's limit so far.
    tonight: dict[int, int] = field(default_factory=dict)

    def of(self, user_id: int | None) -> Preferences:
        return self.preferences.get(user_id or 0, _NO_PREFERENCES)

    def only_for(self, user_ids: Sequence[int]) -> "Customs":
        wishes = {each: self.preferences[each] for each in user_ids if each in self.preferences}
        return Customs(self.settings, wishes, {each: self.tonight[each] for each in user_ids})

    def amount(self, user_id: int | None, sips: int) -> Amount:
        """How a penalty would be worded for this user now. Zero still has a unit."""
        wishes, unit = self.of(user_id), self.settings.unit
        room = wishes.limit - self.tonight.get(user_id or 0, 0) if wishes.limit else sips + 1
        if wishes.dry or room <= 0 or unit == POINTS:
            return {POINTS: sips}
        return {unit: sips} if room >= sips else {unit: room, POINTS: sips - room}

    def amount_for(self, seat: Seat, sips: int) -> Amount:
        if seat.dry or seat.controller == "bot":
            return {POINTS: sips}
        return self.amount(seat.person_id, sips)

    def after(self, seat: Seat, amount: Amount) -> "Customs":
        counted = sum(number for unit, number in amount.items() if unit != POINTS)
        if not (counted and seat.person_id):
            return self
        total = self.tonight.get(seat.person_id, 0) + counted
        return Customs(self.settings, self.preferences, self.tonight | {seat.person_id: total})

    def may_offer_points(self, user_id: int, now: float) -> bool:
        """Once a night, to someone who has taken many sips and has set no limit."""
        wishes = self.of(user_id)
        settled = wishes.dry or wishes.limit or now - wishes.offered_at < NIGHT_SECONDS
        many = self.tonight.get(user_id, 0) > OFFER_POINTS_AFTER
        return many and self.settings.unit == SIPS and not settled


async def look_up(db: Database, address: Address, user_ids: Sequence[int], now: float) -> Customs:
    return Customs(
        await places.settings(db, address.place),
        await people.preferences(db, user_ids),
        dict.fromkeys(user_ids, 0) | await penalties.tonight(db, address.place, user_ids, now),
    )


def owed_by_seat(events: Sequence[BaseEvent]) -> dict[int, int]:
    owed: dict[int, int] = {}
    for event in events:
        for number, sips in event.penalties.items():
            owed[number] = owed.get(number, 0) + sips
    return owed


def word(table: Table, entry: Entry, customs: Customs) -> tuple[Table, Entry, Customs]:
    """Word a new entry's penalties, and add them to the totals and to the night's count."""
    owed, taken = {}, dict(table.state.taken)
    for number, sips in owed_by_seat(entry.events).items():
        seat = table.at(number)
        owed[number] = customs.amount_for(seat, sips)
        taken[number] = add(taken.get(number, {}), owed[number])
        customs = customs.after(seat, owed[number])
    return table.with_state(taken=taken), replace(entry, owed=owed), customs


def share_out(
    totals: dict[int, Amount], events: Sequence[BaseEvent], before: dict[int, int]
) -> dict[int, Amount]:
    """The part of each worded total that these events make up. It counts `before` on."""
    shares = {}
    for number, sips in owed_by_seat(events).items():
        shares[number] = portion(totals.get(number, {}), before.get(number, 0), sips)
        before[number] = before.get(number, 0) + sips
    return shares
