"""Seats in words: who they are, and what they have taken."""

from collections.abc import Iterable

from bot.rules.game import View
from bot.tables.public import PublicTable
from bot.tables.seat import Seat
from bot.text.language import Language
from bot.text.units import worded
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import name, within


def seat_label(table: PublicTable, layout: AnyLayout, seat: Seat) -> str:
    """A seat's mark and name, and why it is empty if it is."""
    say, who = layout.say, name(layout.say, seat)
    if seat.status == "kicked":
        who = say("{name} (removed)", name=who)
    elif seat.status == "unseated":
        who = say("{name} (away)", name=who)
    elif table.mode.shared and not seat.present:
        who = say("{name} (left)", name=who)
    return who if seat.number is None else f"{layout.mark(seat.number)} {who}".lstrip()


def total(table: PublicTable, say: Language, number: int) -> str:
    """Nothing for someone who has taken nothing."""
    return worded(say, table.taken.get(number, {}))


def standing(table: PublicTable, view: View, layout: AnyLayout, number: int) -> list[str]:
    """A seat's label, and then its score and its total if it has any."""
    facts = layout.score(view, number), total(table, layout.say, number)
    return [seat_label(table, layout, table.at(number)), *filter(None, facts)]


def totals(table: PublicTable, view: View, layout: AnyLayout, numbers: Iterable[int]) -> str:
    """Those of these who have taken something, or have a score, in one run."""
    say, standings = layout.say, (standing(table, view, layout, number) for number in numbers)
    each = [f"{label} {', '.join(facts)}" for label, *facts in standings if facts]
    return say("Total: {totals}", totals=within(say, 2500, each, " · ")) if each else ""


def sponsor(table: PublicTable, guest: Seat) -> Seat:
    return next((seat for seat in table.seats if seat.person_id == guest.user_id), guest)
