"""People coming and going, and tables closing."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from bot.rules.events import Exit, Move
from bot.rules.refusals import Refused
from bot.tables import access, deadlines, hosting, names
from bot.tables.gathering import G, Gathering, Redirect
from bot.tables.holder import Holder
from bot.tables.moves import MOVES_UNTIL_NO_JOINING, advance
from bot.tables.seat import MISSES_TO_UNSEAT, Controller, Seat, Status, User
from bot.tables.state import Closure, Note
from bot.tables.table import T, Table
from bot.text.marks import Label

# A leaver's total stays on the table, and a message has room for only so many.
MAX_SEATS = 25
_STATUS: dict[Exit, Status] = {"leave": "left", "kick": "kicked", "unseat": "unseated"}


def join(table: G, now: float, user: User) -> G:
    """With any guests of theirs who are out for missing turns, as far as there is room."""
    table.require_live()
    access.require_welcome(table, user)
    table, seat = access.with_seat_for(table, user)
    name = access.name_for(table, user)
    theirs = (s for s in table.seats if s.controller == "guest" and s.user_id == user.id)
    guests = [guest for guest in theirs if guest.left_out or access.may_come_back(table, guest)]
    if seat.present and not guests:
        raise Refused("You're already in.")
    first, *others = guests if seat.present else [seat._replace(name=name), *guests]
    table = sit_down(table, now, first)
    for guest in others:
        with suppress(Refused):
            table = sit_down(table, now, guest)
    return table


def sit_down(table: G, now: float, seat: Seat) -> G:
    """Into the lobby, the game or its queue."""
    access.require_way_in(table, seat)
    game, number = table.game, seat.number
    if game and number is None and not table.mode.queues:
        number = len(game.tallies)
    if len(table.present) >= table.room or (game and number == MAX_SEATS):
        raise Refused("This table is full.")
    if isinstance(table, Table) and table.state.moves >= MOVES_UNTIL_NO_JOINING:
        raise Refused("This game has gone on too long to take anyone new. Join the next one.")

    seat = seat._replace(number=number, status="here", misses=0)
    table = replace(table, seats=(*(other for other in table.seats if other.id != seat.id), seat))
    if not (isinstance(table, Table) and game):
        return table if table.mode.begun else deadlines.new_wait(table, now)
    if number is None:
        return table.with_note("queued", about=seat)
    return advance(table, now, Move("join", number))


def leave(table: G, now: float, user: User) -> G:
    seat = access.require_present(table, user)
    return remove_together(table, now, dict.fromkeys((*table.guests_here(user.id), seat), "leave"))


def kick(table: G, now: float, user: User, target: User) -> G:
    """Someone who is not at the table, or has just left it, is barred all the same."""
    table = hosting.taken_over_if_silent(table, now, user)
    access.require_charge(table, user)
    if target.id == user.id:
        raise cannot_kick_oneself()
    table, seat = access.with_seat_for(table, target)
    table, by = access.with_seat_for(table, user)
    return remove(table, now, seat, "kick", by)


def cannot_kick_oneself() -> Refused:
    return Refused(
        "To go yourself, press {more} and then {leave}.", more=Label("More"), leave="Leave"
    )


def remove(table: G, now: float, seat: Seat, how: Exit, by: Seat | None = None) -> G:
    """Their guests go with them, but keep their place in a draw if they only missed their turns."""
    guests = [] if how == "unseat" and table.mode.drawn else table.guests_here(seat.person_id)
    return remove_together(table, now, {**dict.fromkeys(guests, "leave"), seat: how}, by)


def remove_together(table: G, now: float, exits: Mapping[Seat, Exit], by: Seat | None = None) -> G:
    """Every way out. The last seat is the one that it is about. With only bots left, it closes."""
    *guests, seat = exits
    table = table.ruled_on(by, exits) if by else table
    if _breaks_off_a_duel(table, exits, by):
        table = _break_off(table, now, by).explained(_note(seat, exits[seat]), by, seat)
    for guest in guests:
        table = _vacate(table, now, guest, exits[guest], None)
    table = _vacate(table, now, seat, exits[seat], by).after_departures(now)
    if not (table.game or table.mode.begun or by):  # A lobby goes on naming whom `by` removed.
        table = replace(table, seats=names.without_spare_numbers(table.seats, table.seats))
    return _without_host(_closed_if_deserted(table, now), now, seat)


def _breaks_off_a_duel(table: Gathering, exits: Mapping[Seat, Exit], by: Seat | None) -> bool:
    """Rather than forfeiting it, as one side does by going of its own accord."""
    playing = [seat for seat in table.present if seat.number is not None]
    going = [seat for seat in playing if seat in exits]
    if not (table.live and table.mode.rivals and going):
        return False
    if len(going) == len(playing):
        return True
    sides = {seat.user_id for seat in playing if seat not in going}
    return by is not None and (by.user_id in sides or going[0].user_id not in (None, by.user_id))


def _break_off(table: G, now: float, by: Seat | None) -> G:
    """Nobody wins, unless whoever does it has one side of a duel, and is behind."""
    if by and isinstance(table, Table) and table.game and table.mode.rivals:
        crossings = {n: table.game.tallies[n].crossings for n in table.game.present}
        own = [n for n in crossings if table.at(n).user_id == by.user_id]
        if len(own) == 1 and crossings[own[0]] < max(crossings.values()):
            return advance(table, now, Move("leave", own[0]))
    return close(table, now, "stopped")


def _closed_if_deserted(table: G, now: float) -> G:
    """Not a holder after its draw, which its tables bring to an end."""
    playing = any(s.user_id and (s.number is not None or not table.game) for s in table.present)
    plays_on = isinstance(table, Holder) and table.mode.drawn
    return table if playing or plays_on else close(table, now, "abandoned")


def _without_host(table: G, now: float, seat: Seat) -> G:
    """If this seat was the host's. A table with a parent has that one's host."""
    if seat.person_id is None or seat.person_id != table.host_id or table.parent:
        return table
    table = hosting.passed_on(table, now)
    heir = table.find(table.host_id)
    return table.amended(host=heir.id) if heir and table.live else table


def _vacate(table: G, now: float, seat: Seat, how: Exit, by: Seat | None) -> G:
    table = table.with_seat(seat._replace(status=_STATUS[how]))
    if not table.live:
        return table
    if seat.present and seat.number is not None and isinstance(table, Table) and table.game:
        return advance(table, now, Move(how, seat.number)).explained(by=by)
    table = table.with_note(_note(seat, how), by, seat)
    waits_on = table.game or table.mode.begun or not seat.present
    return table if waits_on else deadlines.new_wait(table, now)


def _note(seat: Seat, how: Exit) -> Note:
    if how != "kick":
        return "left"
    return "barred" if seat.status in ("watching", "kicked") else "kicked"


def count_miss(table: T) -> T:
    """Once a turn, and not for a player who has pressed in it."""
    if table.state.pressed_this_turn:
        return table
    seat = table.active
    table = table.with_state(heard_since_a_miss=table.state.heard_since_a_miss - {seat.id})
    return table.with_seat(seat._replace(misses=seat.misses + 1))


def unseat_if_away(table: T, now: float, number: int) -> T:
    if not table.live or table.at(number).misses < MISSES_TO_UNSEAT:
        return table
    both_away = table.mode.rivals and all(table.at(n).misses for n in table.running().present)
    if table.state.deserted or both_away:  # Then nobody forfeits.
        return close(table, now, "expired", "quiet")
    return remove(table, now, table.at(number), "unseat")


def stop(table: G, now: float, user: User) -> G:
    table = hosting.taken_over_if_silent(table, now, user)
    access.require_charge(table, user)
    table, by = access.with_seat_for(table, user)
    return _break_off(table.ruled_on(by, {}), now, by).explained("closed", by)


def close(table: G, now: float, why: Closure, note: Note = "closed") -> G:
    """End it with no winner."""
    if not table.live:
        return table
    if not (isinstance(table, Table) and table.game):
        return table.with_state(closed=why, barred=()).with_note(note)
    move = Move("stop" if why == "stopped" else "abandon", table.game.active)
    return advance(table, now, move).explained(note)


def require_gone(table: Gathering, user_id: int) -> None:
    if table.live and any(seat.user_id == user_id for seat in table.present):
        raise Redirect("You're still seated in a game. Leave it first.", table, "visit")


def without_the_erased(table: G, now: float) -> G:
    """A restored backup may seat someone who has since left and erased their data."""
    table = _closed_if_deserted(table, now)
    while table.live and (seat := table.erased_here):
        table = remove(table, now, seat, "leave")
    return table if table.host_id or table.parent else hosting.passed_on(table, now)


def anonymise(table: G, now: float, user_id: int) -> G:
    """Forget someone who has left a game that is still going, and their guests."""
    require_gone(table, user_id)
    own = table.find(user_id)
    if table.host_id == user_id:  # An organiser need not be playing.
        inherited = table.live and not table.parent
        table = hosting.passed_on(table, now) if inherited else replace(table, host_id=None)
    if own and own.status == "kicked" and table.live:
        table = table.with_state(barred=(*table.state.barred, access.bar_mark(table, user_id)))
    for seat in table.seats:
        if seat.user_id == user_id:
            # A guest stays one, since the results count how many users were dealt in.
            gone: Controller = "guest" if seat.controller == "guest" else "erased"
            table = table.with_seat(seat._replace(name="", controller=gone, user_id=None))
    return table
