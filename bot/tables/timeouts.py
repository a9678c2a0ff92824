"""When a table is kept waiting: skips, pauses, and what happens when its time is up."""

from math import ceil
from random import Random
from typing import Literal

from bot.rules.events import Move
from bot.rules.refusals import Refused
from bot.tables import access, deadlines, seating
from bot.tables.gathering import G, Gathering
from bot.tables.moves import advance
from bot.tables.seat import Seat, User
from bot.tables.table import T, Table

# An alarm this late means that the machine was asleep, not the player.
OVERSLEPT_SECONDS = 20
# Alarms run on another clock than deadlines do, and may ring a moment early.
EARLY_SECONDS = 0.01
# A skip this soon after an automatic one was meant for the player before.
LATE_SKIP_SECONDS = 10


def skip(table: Table, now: float, user: User, turn: int | None = None) -> Table:
    """A button names the turn that it means. A command means the present one."""
    access.require_charge(table, user)
    game, seat, name = table.running(), table.active, table.active.called
    if turn not in (None, game.turn) or _just_passed_over(table, now):
        raise Refused("That turn has already passed. It's {name}'s turn now.", name=name)
    if user.id == seat.user_id:
        raise Refused("Nice try: nobody skips their own turn.")
    if seat.controller == "bot":
        raise Refused("The bot is about to play. Give it a second.")
    table, by = access.with_seat_for(table, user)
    if access.has_a_stake(table, user) and not deadlines.is_idle(table):
        raise _too_soon_to_skip(table, now)
    return _pass_over(table, now, "skip", by)


def _too_soon_to_skip(table: Table, now: float) -> Refused:
    clock, name = table.state.clock, table.active.called
    if clock.paused:
        return access.resume_first(table)
    seconds = max(1, ceil((clock.remind_at or clock.deadline) - now))
    if clock.remind_at is None:
        return Refused(
            "{name} is playing, and has {seconds} s left on the clock.", name=name, seconds=seconds
        )
    return Refused(
        "Give {name} a moment. You can skip them in {seconds} s.", name=name, seconds=seconds
    )


def pause(table: Table, now: float, user: User) -> Table:
    if table.mode.organised:
        access.require_charge(table, user)
    table, by = _pauser(table, user)
    if table.state.clock.paused:
        raise Refused("The game is already paused.")
    # The wait begins anew, except that nobody can pause their own clock to buy time.
    if not (deadlines.on_the_clock(table) and table.active.user_id == user.id):
        table = deadlines.new_wait(table, now)
    return deadlines.paused(table, now).with_state(paused_by=by.id).with_note("paused", by)


def resume(table: Table, now: float, user: User) -> Table:
    table, by = _pauser(table, user)
    if not table.state.clock.paused:
        raise Refused("The game is not paused.")
    table = deadlines.resumed(table, now).with_note("resumed", by)
    own = table.active.user_id == user.id
    if not deadlines.on_the_clock(table):
        table = deadlines.new_wait(table, now)
    elif not (own and table.state.clock.extended):  # Or pausing again and again would buy time.
        table = deadlines.with_time_to_press(table, now)
    return table if own else deadlines.with_reminder(table)


def set_idle_seconds(table: G, now: float, seconds: int) -> G:
    changed = table.live and seconds != table.state.idle_seconds
    return table.with_state(idle_seconds=seconds) if changed else table


def is_due(table: Gathering, now: float) -> bool:
    return table.live and now >= deadlines.due(table) - EARLY_SECONDS


def would_cost_a_turn(table: Gathering) -> bool:
    """Whether someone loses their turn when the time is next up."""
    return isinstance(table, Table) and table.game is not None and deadlines.is_overdue(table)


def would_cost_anything(table: Gathering) -> bool:
    """A turn, a lobby, a roll call or a pause: all but a reminder and a bot's move."""
    return table.game is None or table.state.clock.paused or would_cost_a_turn(table)


def time_up(table: G, now: float) -> G:
    """Settle the table's own deadline, if it has come. A press that got in first has moved it."""
    if not is_due(table, now):
        return table
    if now >= table.messages.last_call - EARLY_SECONDS:
        return seating.close(table, now, "expired", "quiet")
    if now > deadlines.due(table) + OVERSLEPT_SECONDS:
        return deadlines.afresh(table, now)
    if isinstance(table, Table) and table.game:
        return _turn_is_up(table, now)
    return table.after_the_wait(now) or seating.close(table, now, "expired")


def _turn_is_up(table: T, now: float) -> T:
    state, game = table.state, table.running()
    if state.clock.paused:
        table = deadlines.resumed(table, now).with_state(deserted=True).with_note("resumed")
        return deadlines.with_reminder(deadlines.new_wait(table, now))
    if state.clock.remind_at:
        return deadlines.overdue(table)
    if table.active.controller == "bot":
        blind = Random(f"{game.view().fingerprint}/{state.moves}")
        return advance(table, now, blind.choice(table.rules.bot_choices(game)))
    if deadlines.on_the_clock(table):
        return _pass_over(table, now, "skip" if state.deserted else "timeout")
    if len(game.present) == 1:  # There is nobody to pass the turn to.
        return seating.close(table, now, "expired", "quiet")
    return _pass_over(table, now, "skip")


def _pauser(table: Table, user: User) -> tuple[Table, Seat]:
    table.running()
    if not access.in_charge(table, user):
        access.require_playing(table, user)
    return access.with_seat_for(table, user)


def _pass_over(table: T, now: float, kind: Literal["skip", "timeout"], by: Seat | None = None) -> T:
    number = table.running().active
    # Skipping someone who has not yet had the time to be reminded says nothing about them.
    if deadlines.is_overdue(table):
        table = seating.count_miss(table)
    table = advance(table, now, Move(kind, number)).explained(by=by)
    return seating.unseat_if_away(table, now, number)


def _just_passed_over(table: Table, now: float) -> bool:
    state = table.state
    last = next((entry for entry in reversed(state.news) if entry.move), None)
    automatic = last and last.move and last.move.kind in ("skip", "timeout", "unseat")
    return bool(last and automatic and last.by is None and now - state.turn_at < LATE_SKIP_SECONDS)
