"""Guessing the next card while it is someone else's turn. It is no part of the rules."""

from bot.rules.refusals import Refused
from bot.tables import access
from bot.tables.table import Table, User

USUAL_FROM_PLAYERS = 5
SAFE_POINTS, HIT_POINTS = 1, 2


def wanted(table: Table) -> bool:
    state = table.state
    if state.options.timer or not table.rules.guesses:
        return False
    if state.guesses_wanted is None:
        return state.guessing or len(table.present) >= USUAL_FROM_PLAYERS
    return state.guesses_wanted


def guess(table: Table, now: float, user: User, hit: bool) -> Table:
    table.running()
    if not table.state.guessing:
        raise Refused("This game has no guesses.")
    if table.active.person_id == user.id:
        raise Refused("It's your turn! Guesses are for the others. Your move is in the top row.")
    access.require_welcome(table, user)
    table, seat = access.with_seat_for(table, user)
    if seat.id in table.state.guesses:
        raise Refused("You have guessed this card already. Wait for it to be turned.")
    return table.with_state(guesses=table.state.guesses | {seat.id: hit})


def settle(table: Table, hit: bool | None) -> Table:
    """Score the open guesses, unless the move has left them open."""
    guesses = table.state.guesses
    if not guesses or hit is None:
        return table
    right = [seat for seat in table.seats if guesses.get(seat.id) == hit]
    for seat in right:
        points = seat.guess_points + (HIT_POINTS if hit else SAFE_POINTS)
        table = table.with_seat(seat._replace(guess_points=points))
    return table.with_state(guesses={}).amended(right=tuple(seat.id for seat in right))
