"""A place's settings and its players' preferences, and the unit that they give a penalty."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.card_rules import CardRules
from bot.rules.house_rules import Options
from bot.rules.variant import Variant
from bot.tables.seat import Seat
from bot.text.units import POINTS, SIPS, Amount, apart_from_points

# Tonight is the last twelve hours, so that midnight does not cut a party in two.
NIGHT_SECONDS = 12 * 3600
OFFER_POINTS_AFTER = 20
# More than a table has room for.
ANY_NUMBER_OF_GUESTS = 20


class UsualGame(NamedTuple):
    """What opens when no variant is named."""

    variant: str | None = None
    options: Options = Options()
    # None leaves it to the size of the table.
    guesses: bool | None = None

    def of(self, variant: Variant) -> "UsualGame":
        """Its house rules hold only for its own variant, and not for one that stands in."""
        return self if self.variant == variant.key else UsualGame()


class Settings(NamedTuple):
    unit: str = SIPS
    pictures: bool = True
    usual: UsualGame = UsualGame()
    idle: int = 90
    language: str | None = None
    guests: int = ANY_NUMBER_OF_GUESTS
    card_rules: CardRules = ()


class Preferences(NamedTuple):
    dry: bool = False
    limit: int = 0  # None at all.
    pings: bool = True
    language: str | None = None
    # When they were last offered points.
    offered_at: float = 0.0


_NO_PREFERENCES = Preferences()


@dataclass(frozen=True, slots=True)
class SettingsInForce:
    """A place's settings and its players' wishes, as they stand for one table."""

    settings: Settings = field(default_factory=Settings)
    preferences: dict[int, Preferences] = field(default_factory=dict)
    # What counts towards each user's limit so far.
    tonight: dict[int, int] = field(default_factory=dict)

    def of(self, user_id: int | None) -> Preferences:
        return self.preferences.get(user_id or 0, _NO_PREFERENCES)

    def only_for(self, user_ids: Sequence[int]) -> "SettingsInForce":
        wishes = {each: self.preferences[each] for each in user_ids if each in self.preferences}
        return SettingsInForce(
            self.settings, wishes, {each: self.tonight[each] for each in user_ids}
        )

    def amount(self, user_id: int | None, sips: int, allowance: int | None = None) -> Amount:
        """How a penalty would be worded for this user now. Zero still has a unit."""
        wishes, unit = self.of(user_id), self.settings.unit
        room = wishes.limit - self.tonight.get(user_id or 0, 0) if wishes.limit else sips + 1
        room = room if allowance is None else min(room, allowance)
        if wishes.dry or room <= 0 or unit == POINTS:
            return {POINTS: sips}
        return {unit: sips} if room >= sips else {unit: room, POINTS: sips - room}

    def amount_for(self, seat: Seat, sips: int, allowance: int | None = None) -> Amount:
        if seat.dry or seat.controller == "bot":
            return {POINTS: sips}
        return self.amount(seat.person_id, sips, allowance)

    def after(self, seat: Seat, amount: Amount) -> "SettingsInForce":
        counted = apart_from_points(amount)
        if not (counted and seat.person_id):
            return self
        total = self.tonight.get(seat.person_id, 0) + counted
        return SettingsInForce(
            self.settings, self.preferences, self.tonight | {seat.person_id: total}
        )

    def may_offer_points(self, user_id: int, now: float) -> bool:
        """Once a night, to someone who has taken many sips and has set no limit."""
        wishes = self.of(user_id)
        settled = wishes.dry or wishes.limit or now - wishes.offered_at < NIGHT_SECONDS
        many = self.tonight.get(user_id, 0) > OFFER_POINTS_AFTER
        return many and self.settings.unit == SIPS and not settled
