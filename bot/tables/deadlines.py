"""How long a table waits, and until when."""

import math

from msgspec.structs import replace

from bot.rules.events import RulePlayed
from bot.tables.gathering import G, Gathering
from bot.tables.state import Clock
from bot.tables.table import T, Table

SOLO_SECONDS = 10 * 60
PAUSE_SECONDS = 15 * 60
# A bot takes longer over its first card, while people read what happened before it, and
# longer still after a card whose line they have to read.
BOT_SECONDS, BOT_FIRST_SECONDS, BOT_LINE_SECONDS = 1.5, 2.5, 5

# A countdown may stand still on a phone, so the table is redrawn this long before it ends.
WARNING_SECONDS = 10
SHORT_CLOCK_SECONDS = 15

# A clock that is resumed has at least this long left, to find the table and press.
RESUME_SECONDS = 5


def new_wait(table: G, now: float, seconds: float | None = None) -> G:
    """Begin waiting for whatever the table needs next, for the usual time unless told."""
    clock = table.state.clock
    start = clock.paused_at or now
    seconds = _usual_seconds(table) if seconds is None else seconds
    # A reminder comes a third of the way in.
    awaited = table.game and table.at(table.game.active).user_id
    remind_at = start + seconds / 3 if awaited else None
    fresh = Clock(seconds, start + seconds, remind_at, None, clock.paused_at, clock.number + 1)
    return table.with_state(clock=fresh)


def afresh(table: G, now: float) -> G:
    """The same wait from its beginning, after a time in which it could not be seen or answered."""
    if not table.live:
        return table
    clock = table.state.clock
    if clock.paused:
        return paused(resumed(table, now), now)
    again = new_wait(table, now).state.clock
    return table.with_state(clock=replace(again, number=clock.number, idle_since=clock.idle_since))


def afresh_if_still(table: G, now: float, number: int) -> G:
    """Unless play has gone past the wait of this number."""
    return afresh(table, now) if table.state.clock.number == number else table


def paused(table: G, now: float) -> G:
    return table.with_state(clock=replace(table.state.clock, paused_at=now, idle_since=None))


def resumed(table: G, now: float) -> G:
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


def with_reminder(table: T) -> T:
    """Have the awaited player pinged, unless they have been already."""
    clock = table.state.clock
    if table.active.controller == "bot":
        return table
    return table.with_state(clock=replace(clock, idle_since=clock.idle_since or table.version))


def overdue(table: T) -> T:
    """The reminder's time has come."""
    return with_reminder(table.with_state(clock=replace(table.state.clock, remind_at=None)))


def without_reminder(table: G) -> G:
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


def shows_countdown(table: Gathering) -> bool:
    if not (isinstance(table, Table) and table.game):
        return table.awaits_players and table.mode.begun
    return table.live and (table.state.clock.paused or on_the_clock(table))


def is_short_countdown(table: Gathering) -> bool:
    """Its warning is drawn so near its end that this shows the table to be in reach."""
    return shows_countdown(table) and table.state.clock.seconds <= SHORT_CLOCK_SECONDS


def is_same_countdown(before: Gathering, after: Gathering) -> bool:
    """Then all that has come due is a reminder, which changes nothing on the table."""
    return shows_countdown(after) and after.state.clock.deadline == before.state.clock.deadline


def warning_seconds(table: Gathering) -> int:
    """A short clock is warned of for its last third."""
    return min(WARNING_SECONDS, math.ceil(table.state.clock.seconds / 3))


def warn_at(table: Gathering) -> float:
    """When a running countdown enters its last seconds."""
    clock = table.state.clock
    running = shows_countdown(table) and not clock.paused
    return clock.deadline - warning_seconds(table) if running else math.inf


def began(table: Gathering) -> float:
    clock = table.state.clock
    return clock.paused_at or clock.deadline - clock.seconds


def seconds_left(table: Gathering, now: float) -> float:
    clock = table.state.clock
    return max(0.0, clock.deadline - (clock.paused_at or now))


def due(table: Gathering) -> float:
    """When the table next needs attention."""
    clock = table.state.clock
    if table.live and not table.awaits_players:
        return math.inf
    if clock.paused_at is None:
        return min(clock.remind_at or clock.deadline, table.messages.last_call)
    longest = min(PAUSE_SECONDS, table.messages.longest_wait)
    return min(clock.paused_at + longest, table.messages.last_call)


def _usual_seconds(table: Gathering) -> float:
    if not (isinstance(table, Table) and table.game):
        return table.wait_seconds
    if table.active.controller == "bot":
        if any(isinstance(event, RulePlayed) for event in table.game.events):
            return BOT_LINE_SECONDS
        return BOT_SECONDS if table.state.pressed_this_turn else BOT_FIRST_SECONDS
    usual = SOLO_SECONDS if table.variant.solo else table.state.idle_seconds
    patience = min(usual * table.rules.patience(table.game), table.messages.longest_wait)
    return table.rules.time_limit(table.game) or patience
