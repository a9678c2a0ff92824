"""Applying one move to a table: the rules first, then the clock and the recent events."""

from typing import get_args

from msgspec.structs import replace

from bot.rules.events import Ended, Event, Flipped, Joined, Move, Played, Press
from bot.tables.table import Table

LOBBY_SECONDS = 10 * 60
SOLO_SECONDS = 10 * 60
BOT_SECONDS = 1.5
RECENT_PENALTIES = 3
RECENT_OTHERS = 2
_PRESSES = get_args(Press)


def advance(table: Table, now: float, move: Move) -> Table:
    rules, before = table.rules, table.running()
    game = rules.play(before, move)
    pressed, same_turn = move.kind in _PRESSES, game.turn == before.turn
    owed = (*table.time_owed, table.clock.left(now))
    table = replace(
        table,
        game=game,
        recent=_recent(table.recent + game.events),
        played=(*table.played, Played(move, game.events)),
        pressed_this_turn=same_turn and (pressed or table.pressed_this_turn),
        time_owed=owed[: len(game.walked_out)],
    )
    if game.ending:
        return replace(table, clock=table.clock.without_reminder())
    if Joined(move.seat, resumes_turn=True) in game.events:
        return restart_clock(table, now, owed[len(game.walked_out)])
    if same_turn and not pressed:
        return table
    if same_turn and rules.time_limit(game) and rules.choices(game) == rules.choices(before):
        # Against the clock, a safe flip buys no time.
        return replace(table, clock=table.clock.without_reminder())
    return restart_clock(table, now)


def restart_clock(table: Table, now: float, seconds: float | None = None) -> Table:
    """Begin waiting for whatever the table needs next, for the usual time unless told."""
    remind = True
    if table.game is None:
        usual, remind = float(LOBBY_SECONDS), False
    elif table.active.status == "bot":
        usual, remind = BOT_SECONDS, False
    else:
        patience = SOLO_SECONDS if table.variant.solo else table.settings.idle
        usual = table.rules.time_limit(table.game) or patience
    clock = table.clock.restart(now, usual if seconds is None else seconds, remind=remind)
    return replace(table, clock=clock)


def _recent(events: tuple[Event, ...]) -> tuple[Event, ...]:
    """The news worth keeping on show. Comings and goings never push a drink out of sight."""
    kept: list[Event] = []
    penalties = 0
    for event in reversed(events):
        if penalties == RECENT_PENALTIES:
            break
        if event.penalties:
            penalties += 1
            kept.append(event)
        elif not isinstance(event, Flipped | Ended) and len(kept) - penalties < RECENT_OTHERS:
            kept.append(event)
    return tuple(reversed(kept))
