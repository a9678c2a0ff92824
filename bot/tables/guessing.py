"""Guessing how far the next player gets. It is no part of the rules."""

from typing import Any

from msgspec.structs import replace

from bot.rules.base import Rules
from bot.rules.cards import weight
from bot.rules.events import Crossed, Flipped, Move
from bot.rules.game import Game
from bot.rules.refusals import ExtraTap, Refused
from bot.tables import access
from bot.tables.gathering import Gathering
from bot.tables.seat import User
from bot.tables.state import Question
from bot.tables.table import T, Table

USUAL_FROM_PLAYERS = 5
# No safe card, one or two, and three or more.
NONE, FEW, MANY = range(3)
# In a duel, that makes the three answers about equally likely.
_MANY_FROM = 3


def possible(rules: Rules[Any]) -> bool:
    return rules.guesses and not getattr(rules, "timer", None)


def wanted(table: Gathering) -> bool:
    state = table.state
    if not possible(table.as_table().rules):
        return False
    if state.guesses_wanted is None:
        return table.mode.organised or len(table.present) >= USUAL_FROM_PLAYERS
    return state.guesses_wanted


def open_question(table: Table) -> Question:
    """It is about the player on turn until their first card, and then about the one after."""
    game = table.running()
    coming = game.pass_turn() if table.state.pressed_this_turn else game
    fresh, asked = Question(coming.turn, coming.active), table.state.open_question
    return asked if asked and asked.step == fresh.step else fresh


def guess(table: Table, now: float, user: User, step: str, answer: int) -> Table:
    question = open_question(table)
    if not table.state.guessing:
        raise Refused("This game has no guesses.")
    access.require_welcome(table, user)
    if step != question.step:
        raise Refused("Too late: that question is closed. The table has the next one.")
    if table.at(question.seat).person_id == user.id:
        raise Refused("That guess is about you, so it's for the others.")
    table, seat = access.with_seat_for(table, user)
    if question.guesses.get(seat.id) == answer:
        raise ExtraTap
    earlier = {id_: each for id_, each in question.guesses.items() if id_ != seat.id}
    return table.with_state(open_question=replace(question, guesses=earlier | {seat.id: answer}))


def follow(table: T, before: Game, move: Move) -> T:
    """Close, settle or void the questions, after a move has been made."""
    state, game, pressed = table.state, table.game, table.rules.is_press(move.kind)
    assert game
    if not (state.open_question or state.closed_question):
        return table
    asked, running = state.open_question, state.closed_question
    over = game.turn != before.turn or game.ending is not None
    if asked and asked.turn == before.turn and (pressed or over):
        asked, running = None, asked
    if pressed and running:
        safe, hit = _safe_and_hit(table, game, move)
        running = replace(running, safe_so_far=running.safe_so_far + safe)
        if over or hit:
            running, over = replace(running, answer=_answer(running, game)), True
    table = table.with_state(open_question=asked, closed_question=None if over else running)
    if running and over:
        table = _scored(table, running).with_state(past_question=running)
    if asked and table.live and open_question(table) is not asked:  # Someone else is next now.
        table = table.with_state(open_question=None)
    return table


def _safe_and_hit(table: Table, game: Game, move: Move) -> tuple[int, bool]:
    """In a game with moves of its own, one that costs its player nothing is a safe card."""
    if table.rules.has_hits:
        hits = [weight(event.card) > 0 for event in game.events if isinstance(event, Flipped)]
    else:
        hits = [any(move.seat in event.penalties for event in game.events)]
    return hits.count(False), any(hits)


def _answer(question: Question, game: Game) -> int:
    crossed = any(isinstance(event, Crossed) for event in game.events)
    if crossed or question.safe_so_far >= _MANY_FROM:
        return MANY
    return FEW if question.safe_so_far else NONE


def _scored(table: T, question: Question) -> T:
    right = {seat_id for seat_id, each in question.guesses.items() if each == question.answer}
    for seat in table.seats:
        if seat.id in right:
            table = table.with_seat(seat._replace(guess_points=seat.guess_points + 1))
    return table
