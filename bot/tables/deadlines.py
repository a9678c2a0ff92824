"""How long a table waits, and until when."""

import math

from msgspec.structs import replace

from bot.tables.state import Clock
from bot.tables.table import AnyTable, Table

LOBBY_SECONDS = 10 * 60
READY_SECONDS = 60
SOLO_SECONDS = 10 * 60
PAUSE_SECONDS = 15 * 60
# A bot takes longer over its first card, while people read what happened before it.
BOT_SECONDS, BOT_FIRST_SECONDS = 1.5, 2.5

# A countdown may stand still on a phone, so the table is redrawn this long before it ends.
WARNING_SECONDS = 10

# A clock that is resumed has at least this long left, to find the table and press.
RESUME_SECONDS = 5

TOKEN_SECONDS = 15 * 60
# Where only a token can draw, it is renewed at this age, no wait is longer than ten minutes,
# and a table that nobody presses closes while that can still be shown.
TOKEN_RENEWAL_SECONDS = 4 * 60
TOKEN_ONLY_PAUSE_SECONDS = 10 * 60
LAST_CALL_SECONDS = TOKEN_SECONDS - 30


def new_wait(table: AnyTable, now: float, seconds: float | None = None) -> AnyTable:
    """Begin waiting for whatever the table needs next, for the usual time unless told."""
    clock = table.state.clock
    start = clock.paused_at or now
    seconds = _usual_seconds(table) if seconds is None else seconds
    # A reminder comes a third of the way in.
    remind_at = start + seconds / 3 if table.game and table.active.user_id else None
    fresh = Clock(seconds, start + seconds, remind_at, None, clock.paused_at, clock.number + 1)
    return table.with_state(clock=fresh)


def afresh(table: Table, now: float) -> Table:
    """The same wait from its beginning, after a time in which it could not be seen or answered."""
    if not table.live:
        return table
    clock = table.state.clock
    if clock.paused:
        return paused(resumed(table, now), now)
    again = new_wait(table, now).state.clock
    return table.with_state(clock=replace(again, number=clock.number, idle_since=clock.idle_since))


def afresh_if_still(table: Table, now: float, number: int) -> Table:
    """Unless play has gone past the wait of this number."""
    return afresh(table, now) if table.state.clock.number == number else table


def paused(table: Table, now: float) -> Table:
    return table.with_state(clock=replace(table.state.clock, paused_at=now, idle_since=None))


def resumed(table: Table, now: float) -> Table:
    """With what was left of the wait."""
    clock = table.state.clock
    lost = now - (clock.paused_at or now)
    remind_at = clock.remind_at and clock.remind_at + lost
    clock = replace(clock, deadline=clock.deadline + lost, remind_at=remind_at, paused_at=None)
    return table.with_state(clock=clock)


def with_time_to_press(table: Table, now: float) -> Table:
    clock = table.state.clock
    if clock.deadline >= now + RESUME_SECONDS:
        return table
    return table.with_state(clock=replace(clock, deadline=now + RESUME_SECONDS, extended=True))


def with_reminder(table: Table) -> Table:
    """Have the awaited player pinged, unless they have been already."""
    clock = table.state.clock
    if table.active.controller == "bot":
        return table
    return table.with_state(clock=replace(clock, idle_since=clock.idle_since or table.version))


def overdue(table: Table) -> Table:
    """The reminder's time has come."""
    return with_reminder(table.with_state(clock=replace(table.state.clock, remind_at=None)))


def without_reminder(table: Table) -> Table:
    return table.with_state(clock=replace(table.state.clock, remind_at=None, idle_since=None))


def is_overdue(table: Table) -> bool:
    """Whether the awaited player has had the time to be reminded."""
    clock = table.state.clock
    return clock.remind_at is None and not clock.paused and table.active.user_id is not None


def is_idle(table: Table) -> bool:
    """Against the clock, someone who is flipping is due no reminder, and is not idle either."""
    return is_overdue(table) and not (on_the_clock(table) and table.state.clock.idle_since is None)


def on_the_clock(table: Table) -> bool:
    """Whether the rules set the limit of this wait, rather than the table's patience."""
    return bool(table.rules.time_limit(table.game)) and table.active.controller != "bot"


def shows_countdown(table: Table) -> bool:
    if table.game is None:
        return table.live and table.parent is not None
    return table.live and (table.state.clock.paused or on_the_clock(table))


def warning_seconds(table: Table) -> int:
    """A short clock is warned of for its last third."""
    return min(WARNING_SECONDS, math.ceil(table.state.clock.seconds / 3))


def warn_at(table: Table) -> float:
    """When a running countdown enters its last seconds."""
    clock = table.state.clock
    running = shows_countdown(table) and not clock.paused
    return clock.deadline - warning_seconds(table) if running else math.inf


def began(table: Table) -> float:
    clock = table.state.clock
    return clock.paused_at or clock.deadline - clock.seconds


def seconds_left(table: Table, now: float) -> float:
    clock = table.state.clock
    return max(0.0, clock.deadline - (clock.paused_at or now))


def due(table: Table) -> float:
    """When the table next needs attention."""
    clock = table.state.clock
    if table.live and not table.awaits_players:
        return math.inf
    if clock.paused_at is None:
        return min(clock.remind_at or clock.deadline, last_call(table))
    longest = TOKEN_ONLY_PAUSE_SECONDS if table.state.token_only else PAUSE_SECONDS
    return min(clock.paused_at + longest, last_call(table))


def last_call(table: Table) -> float:
    """The latest time at which an ending could still be drawn."""
    if table.state.token_only and table.token:
        return table.token.issued_at + LAST_CALL_SECONDS
    return math.inf


def needs_new_token(table: Table, now: float) -> bool:
    issued_at = table.token.issued_at if table.token else 0
    return table.live and table.state.token_only and now - issued_at > TOKEN_RENEWAL_SECONDS


def _usual_seconds(table: Table) -> float:
    if table.game is None and table.parent:
        return READY_SECONDS
    if table.game is None:
        return LOBBY_SECONDS
    if table.active.controller == "bot":
        return BOT_SECONDS if table.state.pressed_this_turn else BOT_FIRST_SECONDS
    patience = SOLO_SECONDS if table.variant.solo else table.state.idle_seconds
    return table.rules.time_limit(table.game) or patience
