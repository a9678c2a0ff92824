"""Where a user stands at a table, and so what they may do there."""

from hashlib import sha256

from msgspec.structs import replace

from bot.rules.refusals import Refused
from bot.tables import names
from bot.tables.gathering import G, Gathering, Redirect
from bot.tables.seat import Controller, Seat, Status, User
from bot.tables.table import Table
from bot.text.marks import Label

# Players, leavers and watchers together.
MAX_NAMES = 100


def bar_mark(table: Gathering, user_id: int) -> str:
    """Lets one game recognise a forgotten user without holding their id."""
    return sha256(f"bridge/barred/{table.id}/{user_id}".encode()).hexdigest()[:8]


def require_welcome(table: Gathering, user: User) -> None:
    seat = table.find(user.id)
    if (seat and seat.status == "kicked") or bar_mark(table, user.id) in table.state.barred:
        raise table.no_way_back()


def require_present(table: Gathering, user: User) -> Seat:
    """The user's seat, in the game, the lobby or the queue; or where they stand instead.

    Only a draw can seat a guest without their sponsor, for whom that seat then does, unless they
    have one of their own to come back to.
    """
    table.require_live()
    seat = table.find(user.id)
    if seat and seat.present:
        return seat
    require_welcome(table, user)
    if (guests := table.guests_here(user.id)) and not may_come_back(table, seat):
        return guests[0]
    require_way_in(table, seat)
    if seat and seat.status == "unseated":
        raise Redirect("You missed two turns, so you lost your seat. Want it back?", table, "join")
    if seat and seat.status == "left":
        raise Redirect("You left this game. Want to come back?", table, "join")
    raise Redirect("You're not in this game. Want to join?", table, "join")


def require_way_in(table: Gathering, seat: Seat | None) -> None:
    """After a draw, only someone who was dealt in and missed their turns can come back."""
    if not table.mode.shared:
        raise Refused("This is a game for one, so you can only watch.")
    if table.mode.drawn and not may_come_back(table, seat):
        raise table.no_way_in(seat)


def may_come_back(table: Gathering, seat: Seat | None) -> bool:
    return bool(seat and table.game and seat.number is not None and seat.status == "unseated")


def require_playing(table: Table, user: User) -> Seat:
    """Their own seat, if they or a guest of theirs were dealt in."""
    seat = require_present(table, user)
    if not any(s.user_id == user.id and s.number is not None for s in table.present):
        if table.mode.rivals:
            raise Refused("You're in the queue. Your duel comes after this one.")
        raise Refused("You're in the queue, and play from the next game.")
    return seat


def has_a_stake(table: Table, user: User) -> bool:
    """Whether the user or a guest of theirs is at the table, or could come back to a seat."""
    return any(s.user_id == user.id and (s.present or s.number is not None) for s in table.seats)


def require_may_write(user: User) -> None:
    """For words that a user types and that everyone would see."""
    if not user.may_write:
        raise Refused(
            "You may not send messages here, so I can't show what you type. Ask someone who may."
        )


def in_charge(table: Gathering, user: User) -> bool:
    return user.id == table.host_id or user.moderator


def require_charge(table: Gathering, user: User) -> None:
    table.require_live()
    if in_charge(table, user):
        return
    if table.game is None and not table.mode.organised:
        raise only_the_host(table)
    if table.address.place.private:
        raise Refused("Only the host, {host}, can do that.", host=table.host_name)
    raise Refused(
        "Only the host, {host}, or someone with Manage Messages can do that.", host=table.host_name
    )


def only_the_host(lobby: Gathering) -> Refused:
    return Refused(
        "Only the host, {host}, can do that. If they are silent for two minutes, anyone "
        "seated can.",
        host=lobby.host_name,
    )


def resume_first(table: Table) -> Refused:
    return Redirect(
        "The game is paused. Press {resume} first.", table, "resume", resume=Label("Resume")
    )


def with_seat_for(table: G, user: User) -> tuple[G, Seat]:
    """The user's seat, made for them if need be, so that the table can say what they did."""
    if seat := table.find(user.id):
        return table, seat
    return add_seat(table, name_for(table, user), "person", user.id, "watching")


def name_for(table: Gathering, user: User) -> str:
    """Theirs, with a number if it looks like that of someone else who is or was playing."""
    others = [seat.name for seat in names.in_use(table.seats) if seat.person_id != user.id]
    return names.distinct(user.name, others)


def add_seat(
    table: G, name: str, controller: Controller, user_id: int | None, status: Status
) -> tuple[G, Seat]:
    seats = table.seats
    if len(seats) >= MAX_NAMES:
        passing = (s for s in seats if s.number is None and s.status in ("left", "watching"))
        dropped = min(passing, key=lambda s: (s.guess_points, s.id), default=None)
        if dropped is None:
            raise Refused("This table is full.")
        seats = tuple(seat for seat in seats if seat is not dropped)
    seat = Seat(max(s.id for s in table.seats) + 1, name, controller, user_id, status=status)
    return replace(table, seats=(*seats, seat)), seat
