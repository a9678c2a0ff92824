"""The part of a table that is stored as JSON. No Discord id and no name belongs here.

Fields at their default are not stored, so a default must never change.
"""

from typing import Literal

from msgspec import Struct, field

from bot.rules.card_rules import CardRules
from bot.rules.events import Played
from bot.rules.game import Game
from bot.rules.house_rules import Options
from bot.text.units import Amount

Closure = Literal["stopped", "expired", "abandoned"]
# What befell the table, where the rules' events do not say.
Note = Literal[
    "paused",
    "resumed",
    "queued",
    "left",
    "kicked",
    "barred",
    "hosting",
    "closed",
    "quiet",
    "unreachable",
    "too_long",
]


class Clock(Struct, frozen=True, omit_defaults=True):
    """One wait: for a deal, a move or a call. `deadlines.py` works it."""

    seconds: float
    deadline: float
    remind_at: float | None = None
    # The version of the table at which the awaited player became due a reminder.
    idle_since: int | None = None
    paused_at: float | None = None
    # Counts the waits. A wait that begins again keeps its number.
    number: int = 0
    # It has been given a few more seconds after a pause.
    extended: bool = False

    @property
    def paused(self) -> bool:
        return self.paused_at is not None


class Entry(Played, frozen=True, omit_defaults=True):
    """A move or a note, with what the table knows of it beyond the rules."""

    # Its penalties as they were worded, by seat number.
    owed: dict[int, Amount] = field(default_factory=dict)
    note: Note | None = None
    # Seat ids: who did it, if not the player concerned; whom a note is about; who became host.
    by: int | None = None
    about: int | None = None
    host: int | None = None
    # It came about together with the entry before it.
    joint: bool = False


class Question(Struct, frozen=True, omit_defaults=True):
    """How many safe cards this seat number turns in this turn."""

    turn: int
    seat: int
    # By seat id, the latest last: 0, 1 or 2, for none, a few or many.
    guesses: dict[int, int] = field(default_factory=dict)
    safe_so_far: int = 0
    # Stays None if the turn is cut short.
    answer: int | None = None

    @property
    def step(self) -> str:
        return f"{self.turn}.{self.seat}"


class SharedState(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What every kind of gathering has, which is all that a lobby has."""

    clock: Clock
    idle_seconds: int = 90
    # That of whoever opened it.
    language: str | None = None
    # Why it ended without a deal.
    closed: Closure | None = None
    # The latest entries, and the latest with a penalty. The whole log is in `moves`.
    news: tuple[Entry, ...] = ()
    # Marks for kicked players who have since been forgotten.
    barred: tuple[str, ...] = ()
    # In a lobby, when its host last did something.
    host_heard_at: float = 0.0

    variant_key: str
    options: Options
    # The house rules that the host asked for, which outlast a look at another variant.
    chosen: Options = Options()
    # The set that `options.cards` stood for at the deal, or at the draw.
    card_rules: CardRules = ()
    # None leaves it to the size of the table.
    guesses_wanted: bool | None = None
    # Which game of its night this is.
    game_number: int = 1
    # If it came by Next game: the one that began the series.
    first_game_id: int | None = None


class State(SharedState, frozen=True, kw_only=True):
    game: Game | None = None
    # That of the release that dealt it.
    rules_version: int = 1
    # How many seats there were at the deal.
    dealt: int = 0
    moves: int = 0
    # Each seat's total as it was worded, by seat number.
    taken: dict[int, Amount] = field(default_factory=dict)
    # It was forfeited before each side had finished a turn.
    too_soon: bool = False

    turn_at: float = 0.0
    pressed_this_turn: bool = False
    # How many cards the active player had turned before this turn.
    flips_before_turn: int = 0
    # The seat id of whoever paused it last.
    paused_by: int | None = None
    # A pause ran out and nobody has played since.
    deserted: bool = False
    # What was left of the clock for each seat in `game.walked_out`.
    time_owed: tuple[float, ...] = ()
    # The seat ids of those who missed their last turn, but have pressed something since.
    heard_since_a_miss: frozenset[int] = frozenset()

    guessing: bool = False
    # Each only if someone has guessed: before its first card, during its turn, and after it.
    open_question: Question | None = None
    closed_question: Question | None = None
    past_question: Question | None = None
