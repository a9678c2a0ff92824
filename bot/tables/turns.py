"""Taking a turn: whose press counts, and for which seat."""

from bot.rules.events import Move, Pick
from bot.rules.refusals import ExtraTap, GameOver, NoSuchMove, NotNow, NotYourTurn, Refused
from bot.tables import access, deadlines, seating
from bot.tables.moves import advance
from bot.tables.seat import Seat, User
from bot.tables.table import Table

# When a turn passes on one phone, or a game ends, a tap this soon was meant for the move before.
DOUBLE_TAP_SECONDS = 1.2


def press(
    table: Table, now: float, user: User, step: str, kind: str, pick: Pick | None = None
) -> Table:
    """Play from a button, which counts only for the step that it was drawn for."""
    game = table.game
    if not table.rules.is_press(kind):
        raise NoSuchMove
    if game and (step != game.step or game.ending):
        if _had_the_go(table, user, step):
            raise ExtraTap
        if game.ending:
            raise GameOver
        access.require_playing(table, user)
        name = table.active.called
        raise Refused("That button is from an earlier turn. It's {name}'s turn.", name=name)
    if _just_handed_over(table, now, user):
        raise ExtraTap
    try:
        return play(table, now, user, kind, pick)
    except NotNow:
        raise ExtraTap from None


def pick_player(
    table: Table, now: float, user: User, step: str, kind: str, target: int | None
) -> Table:
    """Play from the menu of players. Nobody picks by a slip of the thumb, so it is never silent."""
    if not table.rules.is_press(kind):
        raise NoSuchMove
    if step != table.running().view().menu_step:
        access.require_playing(table, user)
        name = table.active.called
        raise Refused("That menu is from an earlier move. It's {name}'s turn.", name=name)
    return play(table, now, user, kind, target=target)


def play(
    table: Table,
    now: float,
    user: User,
    kind: str,
    pick: Pick | None = None,
    target: int | None = None,
) -> Table:
    move, seat = Move(kind, table.running().active, pick, target), table.active
    presser = seat if user.id == seat.user_id else access.require_playing(table, user)
    if table.state.clock.paused:
        raise access.resume_first(table)
    if table.state.deserted:
        table = table.with_state(deserted=False)
    if presser is not seat:
        return _stand_in(table, now, presser, move)
    if seat.misses:
        table = table.with_seat(seat._replace(misses=0))
    return advance(table, now, move)


def require_ending_seen(table: Table, now: float, ended_at: float | None) -> None:
    """An ending's buttons come up under the finger that made the last move."""
    move = table.state.news[-1].move if table.game else None
    played_out = table.rules.is_press(move.kind) if move else not table.state.closed
    if played_out and ended_at and 0 <= now - ended_at < DOUBLE_TAP_SECONDS:
        raise ExtraTap


def open_to_stand_ins(table: Table) -> bool:
    """Where nothing is at stake but the card, others may flip it for someone who is idle."""
    if not (table.mode.stand_ins and deadlines.is_overdue(table)) or deadlines.on_the_clock(table):
        return False
    return not any(_is_their_own(table, move) for move in table.rules.choices(table.game))


def _is_their_own(table: Table, move: Move) -> bool:
    return move.kind in table.rules.actions or move.target is not None


def _stand_in(table: Table, now: float, presser: Seat, move: Move) -> Table:
    idler, clock = table.active, table.state.clock
    if not open_to_stand_ins(table) or _is_their_own(table, move):
        raise NotYourTurn(idler.called)
    table = advance(seating.count_miss(table), now, move).explained(by=presser)
    if table.live and table.active.id == idler.id:
        if deadlines.on_the_clock(table) or table.rules.patience(table.game) > 1:
            return table  # A call or a pick is theirs alone, and has its own wait.
        # They are still away, so the next card is anyone's too. If it is not, their wait goes on.
        table = deadlines.without_reminder(table)
        return table if open_to_stand_ins(table) else table.with_state(clock=clock)
    return seating.unseat_if_away(table, now, move.seat)


def _had_the_go(table: Table, user: User, step: str) -> bool:
    game = table.game
    assert game
    owners = {str(game.turn): game.active, str(game.turn - 1): game.previous}
    number = owners.get(step.partition(".")[0])
    return number is not None and table.at(number).user_id == user.id


def _just_handed_over(table: Table, now: float, user: User) -> bool:
    game, state = table.running(), table.state
    if game.previous in (None, game.active) or now - state.turn_at >= DOUBLE_TAP_SECONDS:
        return False
    assert game.previous is not None
    return table.at(game.previous).user_id == table.active.user_id == user.id
