"""Taking turns: presses, skips, pauses, and what happens when time runs out."""

from random import Random
from typing import Literal

from msgspec.structs import replace

from bot.rules.events import Move, Pick, Press
from bot.rules.refusals import CallFirst, NotYourTurn, Refused, Surplus
from bot.storage.games import Player
from bot.tables import seating
from bot.tables.moves import advance, restart_clock
from bot.tables.table import Table, User, mention

MISSES_TO_UNSEAT = 2
# An alarm this late means that the machine was asleep, not the player.
OVERSLEPT_SECONDS = 20
# Alarms run on another clock than deadlines do, and may ring a moment early.
EARLY_SECONDS = 0.01


class OutOfDate(Refused):
    """The press was on a table that had not caught up."""


def play(table: Table, now: float, user: User, kind: Press, pick: Pick | None = None) -> Table:
    game, player = table.running(), table.active
    if user.id != player.user_id:
        raise NotYourTurn(mention(player))
    if table.clock.paused:
        raise Refused("The game is paused. Press Resume first.")
    if player.misses:
        table = table.with_player(player, player._replace(misses=0))
    return advance(table, now, Move(kind, game.active, pick))


def press(
    table: Table, now: float, user: User, step: str, kind: Press, pick: Pick | None = None
) -> Table:
    """Play from a button, which counts only for the step that it was drawn for."""
    if (table.game and step != table.game.step) or not table.live:
        if _had_the_go(table, user, step):
            raise Surplus
        raise OutOfDate(
            f"That button is from an earlier turn. It's {mention(table.active)}'s turn."
        )
    try:
        return play(table, now, user, kind, pick)
    except CallFirst:
        raise Surplus from None


def _had_the_go(table: Table, user: User, step: str) -> bool:
    game, player = table.game, table.find(user.id)
    if game is None or player is None or player.seat is None:
        return False
    owners = {str(game.turn): game.active, str(game.turn - 1): game.previous}
    return owners.get(step.partition(".")[0]) == player.seat


def skip(table: Table, now: float, user: User) -> Table:
    table.require_host(user, "skip a turn")
    if user.id == table.active.user_id:
        raise Refused("Nice try: nobody skips their own turn.")
    if table.active.status == "bot":
        raise Refused("The bot is about to play. Give it a second.")
    return _pass_over(table, now, "skip")


def pause(table: Table, now: float, user: User) -> Table:
    table.running()
    _require_seat(table.require_player(user))
    if table.clock.paused:
        raise Refused("The game is already paused.")
    return replace(table, clock=table.clock.pause(now))


def resume(table: Table, now: float, user: User) -> Table:
    _require_seat(table.require_player(user))
    if not table.clock.paused:
        raise Refused("The game is not paused.")
    return replace(table, clock=table.clock.resume(now))


def _require_seat(player: Player) -> None:
    if player.seat is None:
        raise Refused("Only those who are playing can pause and resume.")


def start_afresh(table: Table, now: float) -> Table:
    """After a time in which presses could not get through, nobody pays for it."""
    if not table.live:
        return table
    if table.clock.paused:
        return replace(table, clock=table.clock.resume(now).pause(now))
    return restart_clock(table, now)


def pass_time(table: Table, now: float) -> Table:
    """Settle the table's own deadline, if it has come. A press that got in first has moved it."""
    clock, game = table.clock, table.game
    if not table.live or now < clock.due - EARLY_SECONDS:
        return table
    if now > clock.due + OVERSLEPT_SECONDS:
        return start_afresh(table, now)
    if clock.paused:
        return replace(table, clock=clock.resume(now))
    if game is None:
        return seating.close(table, now, "expired")
    if clock.remind_at:
        return replace(table, clock=replace(clock, remind_at=None, idle_since=table.version))
    if table.active.status == "bot":
        blind = Random(f"{game.view().fingerprint}/{game.step}")
        return advance(table, now, blind.choice(table.rules.choices(game)))
    if table.rules.time_limit(game):
        return _pass_over(table, now, "timeout")
    if table.variant.solo:
        return seating.remove(table, now, table.active, "unseat")
    return _pass_over(table, now, "skip")


def _pass_over(table: Table, now: float, kind: Literal["skip", "timeout"]) -> Table:
    seat, player = table.running().active, table.active
    # Skipping someone who has not yet had the time to be reminded says nothing about them.
    if not table.pressed_this_turn and table.clock.remind_at is None:
        table = table.with_player(player, player._replace(misses=player.misses + 1))
    table = advance(table, now, Move(kind, seat))
    if table.live and table.at(seat).misses >= MISSES_TO_UNSEAT:
        return seating.remove(table, now, table.at(seat), "unseat")
    return table
