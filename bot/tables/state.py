"""The part of a table that is stored as JSON. No Discord id and no name belongs here.

Fields at their default are not stored, so a default must never change.
"""

from typing import Literal

from msgspec import Struct, field

from bot.rules.events import Played
from bot.rules.game import Game
from bot.rules.house_rules import Options
from bot.text.units import Amount

FORMAT = 2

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
    # Only 0.2.0 wrote this: the seat ids of those who guessed its first card right.
    right: tuple[int, ...] | None = None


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


class HeatState(Struct, frozen=True, omit_defaults=True):
    """All that a table knows of being a heat. Rounds and heats count from 0."""

    round: int
    number: int
    final: bool
    # For the deal, which a time-out may bring about.
    seed: str
    # Seat ids.
    ready: frozenset[int] = frozenset()
    # It ended because its cup did.
    called_off: bool = False


class State(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    variant_key: str
    options: Options
    # The house rules that the host asked for, which outlast a look at another variant.
    chosen: Options = Options()
    # That of whoever opened it.
    language: str | None = None
    # Which game of its night this is.
    game_number: int = 1
    heat: HeatState | None = None
    game: Game | None = None
    # That of the release that dealt it.
    rules_version: int = 1
    # How many seats there were at the deal, where that is known.
    dealt: int | None = None
    # Why a lobby ended without a deal.
    closed: Closure | None = None
    # The latest entries, and the latest with a penalty. The whole log is in `moves`.
    news: tuple[Entry, ...] = ()
    moves: int = 0
    # Each seat's total as it was worded, by seat number.
    taken: dict[int, Amount] = field(default_factory=dict)
    # Marks for kicked players who have since been forgotten.
    barred: tuple[str, ...] = ()
    # After a draw, the seat ids of those who have kicked someone or stopped a game.
    intervened: frozenset[int] = frozenset()
    # After a draw, by seat id: that of whoever removed them.
    removed_by: dict[int, int] = field(default_factory=dict)
    # In a lobby, when its host last did something.
    host_heard_at: float = 0.0

    clock: Clock
    idle_seconds: int = 90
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
    # The `clock.idle_since` that the posted reminder is about.
    reminder_for: int | None = None

    # If it came by Next game: the one that began the series.
    first_game_id: int | None = None
    # The seat ids of those who missed their last turn, but have pressed something since.
    heard_since_a_miss: frozenset[int] = frozenset()
    # None leaves it to the size of the table.
    guesses_wanted: bool | None = None
    guessing: bool = False
    # Each only if someone has guessed: before its first card, during its turn, and after it.
    open_question: Question | None = None
    closed_question: Question | None = None
    past_question: Question | None = None
    # Guesses on the next card that 0.2.0 left open. By seat id: True for a hit.
    guesses: dict[int, bool] = field(default_factory=dict)

    text_only: bool = False
    # The turn in which AutoMod refused the table. From then on it shows no names.
    names_hidden_in: int | None = None
    # The bot's own token cannot draw here.
    token_only: bool = False
