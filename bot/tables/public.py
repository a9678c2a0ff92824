"""What anyone at a table may see. Screens get this, and never the table itself."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from bot.rules.base import AIMED, Rules
from bot.rules.card_rules import CardRules
from bot.rules.game import Game, View
from bot.rules.house_rules import Options
from bot.rules.variant import Variant
from bot.tables import deadlines, endings, guessing, lobby, names, next_game, timeouts, turns
from bot.tables.gathering import Gathering, PlayMode
from bot.tables.place import Address
from bot.tables.seat import Seat
from bot.tables.settings import SettingsInForce
from bot.tables.state import Closure, Entry, Question
from bot.tables.table import lineup, turn_number
from bot.text.units import Amount

_COMING_SHOWN = 3
_NOBODY = Seat(-1, "", "erased", None, status="left")


class PublicTable(Struct, frozen=True, kw_only=True):
    id: int
    address: Address
    variant: Variant
    mode: PlayMode
    options: Options
    rules: Rules[Any]
    # Without any line that AutoMod has refused. The table says so until the next move.
    card_rules: CardRules
    line_just_hidden: bool
    game_number: int
    in_force: SettingsInForce
    room: int

    seats: tuple[Seat, ...]
    # In a lobby, everyone. After the deal, the queue.
    waiting: list[Seat]
    host: Seat | None

    live: bool
    closed: Closure | None
    # None before the deal.
    view: View | None
    # Oldest first. The last is what just happened.
    news: tuple[Entry, ...]
    taken: dict[int, Amount]
    guessing: bool
    # What can be guessed now, the guesses on the turn under way, and the last that were settled.
    question: Question | None = None
    closed_question: Question | None = None
    past_question: Question | None = None
    # AutoMod refused a name, so seats go by letter. The table says so in the turn when it happened.
    names_hidden: bool = False
    names_just_hidden: bool = False

    # In a lobby, who would start, unless the cards decide.
    starter: Seat | None = None
    # The players after the one on turn, in order.
    coming: Sequence[Seat] = ()
    # By seat number, what is left of the table's own limit.
    allowances: Mapping[int, int] = {}
    # The seats that each move may name now.
    targets: Mapping[str, Sequence[int | None]] = {}
    # After a duel with a queue, who play the next.
    next_pair: Sequence[Seat] = ()
    turn: int = 0
    # The safe cards in a row that the active player has turned in this turn.
    safe_this_turn: int = 0
    # Whether the game's winner, if it has one, counts in the stats.
    ranked: bool = True
    open_to_stand_ins: bool = False
    paused_by: int | None = None
    # Unix times.
    paused_until: float | None = None
    clock_ends: float | None = None
    # The whole length of the wait that is counted down, and of its last stretch once that has come.
    clock_seconds: float = 0.0
    last_seconds: int | None = None

    @property
    def has_room(self) -> bool:
        return sum(seat.present for seat in self.seats) < self.room and not self.mode.drawn

    def at(self, number: int) -> Seat:
        return next(seat for seat in self.seats if seat.number == number)

    def seat(self, seat_id: int | None) -> Seat:
        return next((seat for seat in self.seats if seat.id == seat_id), _NOBODY)

    def would_owe(self, number: int, sips: int) -> Amount:
        return self.in_force.amount_for(self.at(number), sips, self.allowances.get(number))


def public(
    gathering: Gathering, in_force: SettingsInForce, skew: float = 0.0, now: float = 0.0
) -> PublicTable:
    """`skew` is how far the table's times are ahead of everyone's wall clock."""
    table = gathering.as_table()
    hidden_in, hidden_lines = table.messages.names_hidden_in, table.messages.hidden_lines
    if hidden_lines:
        shown = (r.without_line() if r.rank in hidden_lines else r for r in table.state.card_rules)
        table = table.with_state(card_rules=tuple(shown))
    state, game = table.state, table.game
    progress: dict[str, Any] = {}
    safe = 0
    if game:
        tally = game.tallies[game.active]
        safe = min(tally.safe_run, tally.flips - state.flips_before_turn)
    if game is None:
        progress = {"starter": None if gathering.mode.organised else lobby.starter(table)}
    elif game.ending:
        following = lineup(next_game.next_order(table), table.variant)
        queued = table.mode.rivals and any(seat.number is None for seat in following)
        progress = {"ranked": endings.is_decided(table), "next_pair": following[: 2 * queued]}
    else:
        progress = {
            "coming": [table.at(number) for number in _after_the_active(game)],
            "targets": _targets(table.rules, game),
            "question": guessing.open_question(table) if state.guessing else None,
            "paused_by": state.paused_by,
            "open_to_stand_ins": turns.open_to_stand_ins(table),
            "allowances": table.allowances,
        }
    if deadlines.shows_countdown(gathering) and state.clock.paused:
        progress["paused_until"] = deadlines.due(gathering) - skew
    elif deadlines.shows_countdown(gathering):
        warned = now >= deadlines.warn_at(gathering) - timeouts.EARLY_SECONDS
        progress |= {
            "clock_ends": state.clock.deadline - skew,
            "clock_seconds": state.clock.seconds,
            "last_seconds": deadlines.warning_seconds(table) if warned else None,
        }
    return PublicTable(
        id=table.id,
        address=table.address,
        variant=table.variant,
        mode=gathering.mode,
        options=state.options,
        card_rules=state.card_rules,
        line_just_hidden=state.moves in hidden_lines.values(),
        rules=table.rules,
        game_number=state.game_number,
        in_force=in_force,
        room=gathering.room,
        seats=names.without_barred_guests(table.seats),
        waiting=[s for s in table.present if s.number is None]
        if game
        else lineup(table.present, table.variant),
        host=table.find(table.host_id),
        live=gathering.live,
        closed=state.closed,
        view=game.view() if game else None,
        news=state.news,
        safe_this_turn=safe,
        taken=state.taken,
        guessing=state.guessing if game else guessing.wanted(gathering),
        closed_question=state.closed_question,
        past_question=state.past_question,
        turn=game.turn if game else 0,
        names_hidden=hidden_in is not None,
        names_just_hidden=hidden_in == turn_number(table),
        **progress,
    )


def _targets(rules: Rules[Any], game: Game) -> dict[str, Sequence[int | None]]:
    kinds = (*AIMED, *rules.actions)
    return {kind: rules.targets(game, kind) for kind in kinds if rules.is_open(game, kind)}


def _after_the_active(game: Game) -> list[int]:
    """By the game's own order of play."""
    numbers = [game.active]
    while len(numbers) <= _COMING_SHOWN and (game := game.pass_turn()).active not in numbers:
        numbers.append(game.active)
    return numbers[1:]
