"""Seats in words: who they are, and what they have taken."""

from bot.rules.game import View
from bot.tables.public import PublicTable
from bot.tables.seat import Seat
from bot.text.language import Language
from bot.text.units import worded
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import dotted, name


def seat_label(layout: AnyLayout, seat: Seat) -> str:
    """A seat's mark and name, and why it is empty if it is."""
    say, who = layout.say, name(layout.say, seat)
    if seat.status == "kicked":
        who = say("{name} (removed)", name=who)
    elif seat.status == "unseated":
        who = say("{name} (away)", name=who)
    elif not seat.present:
        who = say("{name} (left)", name=who)
    return who if seat.number is None else f"{layout.mark(seat.number)} {who}".lstrip()


def total(table: PublicTable, say: Language, number: int) -> str:
    """Nothing for someone who has taken nothing."""
    return worded(say, table.taken.get(number, {}))


def totals(table: PublicTable, view: View, layout: AnyLayout) -> str:
    """Everyone who has taken something, or has a score, in one run."""
    each = [
        " ".join(filter(None, (seat_label(layout, table.at(number)), *facts)))
        for number in range(len(view.tallies))
        if any(facts := (layout.score(view, number), total(table, layout.say, number)))
    ]
    return layout.say("Total: {totals}", totals=dotted(*each)) if each else ""


def sponsor(table: PublicTable, guest: Seat) -> Seat:
    return next((seat for seat in table.seats if seat.person_id == guest.user_id), guest)
