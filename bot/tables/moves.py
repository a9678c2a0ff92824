"""Applying one move to a table: the rules first, then the guesses and the clock."""

from bot.rules.events import Joined, Move
from bot.tables import deadlines, guessing
from bot.tables.endings import all_finished_a_turn
from bot.tables.state import Entry
from bot.tables.table import T

# Well short of `MAX_MOVES`, so that coming and going cannot use those up.
MOVES_UNTIL_NO_JOINING = 2000


def advance(table: T, now: float, move: Move) -> T:
    state, rules, before = table.state, table.rules, table.running()
    game = rules.play(before, move)
    pressed, same_turn = rules.is_press(move.kind), game.turn == before.turn
    time_owed = (*state.time_owed, deadlines.seconds_left(table, now))
    table = table.with_state(
        game=game,
        news=(*state.news, Entry(move, game.events)),
        moves=state.moves + 1,
        turn_at=state.turn_at if same_turn else now,
        pressed_this_turn=same_turn and (pressed or state.pressed_this_turn),
        flips_before_turn=state.flips_before_turn if same_turn else game.tallies[game.active].flips,
        time_owed=time_owed[: len(game.walked_out)],
    )
    table = guessing.follow(table, before, move).after_a_move(before, now)

    if game.ending:
        too_soon = game.ending.outcome == "forfeit" and not all_finished_a_turn(game)
        return deadlines.without_reminder(table.with_state(barred=(), too_soon=too_soon))
    if Joined(move.seat, resumes_turn=True) in game.events and deadlines.on_the_clock(table):
        return deadlines.new_wait(table, now, time_owed[len(game.walked_out)])
    if same_turn and not pressed:
        return table
    if same_turn and deadlines.on_the_clock(table) and rules.clock_runs_on(before, game):
        return deadlines.without_reminder(table)  # Against the clock, a safe flip buys no time.
    return deadlines.new_wait(table, now)
