"""Seats with no account of their own: guests and bots."""

import re

from bot.rules.events import Exit
from bot.rules.refusals import Refused
from bot.tables import access, names, seating
from bot.tables.gathering import G, Gathering
from bot.tables.names import BOT_NAMES
from bot.tables.seat import Seat, User
from bot.tables.settings import ANY_NUMBER_OF_GUESTS
from bot.tables.table import Table
from bot.text.escaping import likeness, visible
from bot.text.marks import Name

GUEST_NAME_LENGTH = 20
_BETWEEN_NAMES = re.compile(r"[,;\n，、]")


def add_guest(
    table: G,
    now: float,
    user: User,
    typed: str,
    dry: bool | None = None,
    most: int = ANY_NUMBER_OF_GUESTS,
) -> G:
    """One who has left gets their seat and total back. One who is here can switch to points."""
    access.require_present(table, user)
    name = visible(" ".join(typed.split()))
    if not name or len(name) > GUEST_NAME_LENGTH:
        raise Refused("A guest's name has 1 to {most} characters.", most=GUEST_NAME_LENGTH)
    theirs = guests_of(table, user)
    seat = next((s for s in theirs if likeness(s.name) == likeness(name)), None)
    if seat and seat.present and dry not in (None, seat.dry):
        return table.with_seat(seat._replace(dry=bool(dry)))
    if table.mode.drawn and not (seat and seat.status == "unseated"):
        raise Refused("The draw is made, so no guest can be added.")
    others = [s.name for s in names.in_use(table.seats) if s is not seat or s.present]
    if names.is_taken(name, others):
        raise Refused("There is already a {name} here. Pick another name.", name=Name(name))
    if sum(guest.present for guest in theirs) >= most:
        raise too_many_guests(most)
    if seat is None:
        access.require_may_write(user)
        table, seat = access.add_seat(table, name, "guest", user.id, "left")
    elif seat.status == "kicked":
        raise Refused("{name} was removed from this game.", name=Name(name))
    return seating.sit_down(table, now, seat if dry is None else seat._replace(dry=dry))


def add_guests(
    table: G, now: float, user: User, typed: str, dry: bool | None, most: int
) -> tuple[G, dict[str, Refused]]:
    """All who can be, and why each of the others cannot."""
    access.require_present(table, user)
    listed = {likeness(name): name for name in _BETWEEN_NAMES.split(typed) if visible(name)}
    if len(listed) < 2:
        return add_guest(table, now, user, "".join(listed.values()), dry, most), {}
    refused = {}
    for name in listed.values():
        try:
            table = add_guest(table, now, user, name, dry, most)
        except Refused as refusal:
            refused[name] = refusal
    return table, refused


def guests_of(table: Gathering, user: User) -> list[Seat]:
    return [seat for seat in table.seats if seat.controller == "guest" and seat.user_id == user.id]


def too_many_guests(most: int) -> Refused:
    if not most:
        return Refused("Guests are switched off here. Your friend can join with their own account.")
    return Refused("You have as many guests as one person may bring here: {most}.", most=most)


def add_bot(table: Table, now: float, user: User) -> Table:
    access.require_present(table, user)
    table.require_lobby()
    seated = {seat.name for seat in table.present if seat.controller == "bot"}
    name = next((name for name in BOT_NAMES if name not in seated), None)
    if name is None:
        raise Refused("That's all the bots I have.")
    table, seat = access.add_seat(table, name, "bot", None, "left")
    return seating.sit_down(table, now, seat)


def removable(table: Gathering, user: User) -> list[Seat]:
    """Anyone else, for those in charge. Otherwise their own guests, and in a lobby the bots."""
    own = table.find(user.id)
    in_lobby = own is not None and own.present and not (table.game or table.mode.begun)
    return [
        seat
        for seat in table.present
        if seat is not own
        and (
            access.in_charge(table, user)
            or seat.user_id == user.id
            or (in_lobby and seat.controller == "bot")
        )
    ]


def remove(table: G, now: float, user: User, seat_id: int) -> G:
    """Taking away one's own guest or a bot is never a kick."""
    table.require_live()
    seat = next((seat for seat in table.present if seat.id == seat_id), None)
    if seat is None:
        raise Refused("They have already gone.")
    if seat not in removable(table, user):
        access.require_charge(table, user)
        raise seating.cannot_kick_oneself()
    table, by = access.with_seat_for(table, user)
    how: Exit = "leave" if seat.user_id in (None, user.id) else "kick"
    return seating.remove(table, now, seat, how, by)
