"""The rules that all games share: whose move it is, and who comes and goes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar, get_args

from msgspec.structs import replace

from bot.rules.deck import Deck
from bot.rules.events import (
    Aimed,
    BaseEvent,
    Call,
    Ended,
    Exit,
    Joined,
    Left,
    Move,
    Outcome,
    Pick,
    Press,
    Skipped,
)
from bot.rules.game import Game, Tally
from bot.rules.refusals import GameOver, NoSuchMove, NotNow, NotYourTurn, Refused

G = TypeVar("G", bound=Game)

PRESSES, AIMED = get_args(Press), get_args(Aimed)
# A long duel has some 300. This bounds a game's log and its record.
MAX_MOVES = 5000
# The one target of a plain move.
_NOBODY: Sequence[int | None] = (None,)


@dataclass(frozen=True)
class Rules(ABC, Generic[G]):
    """A variant overrides what it changes in `LineRules` or `DiamondRules`, or starts here."""

    # Two fixed seats: latecomers queue for the next game, and leaving forfeits.
    duel: ClassVar[bool] = False
    # Whether someone who comes after the deal gets a seat, rather than a place in the queue.
    seats_latecomers: ClassVar[bool] = True
    own_events: ClassVar[tuple[type[BaseEvent], ...]] = ()
    # The names of a game's own moves, which `act` plays.
    actions: ClassVar[tuple[str, ...]] = ()

    @property
    def has_hits(self) -> bool:
        """Whether a J, Q, K or A is a hit and a number is safe, on screen and in the stats."""
        return not self.actions

    @property
    def guesses(self) -> bool:
        """Whether others may guess how far a turn gets. Set `guesses = True` to ask for that."""
        return self.has_hits

    @abstractmethod
    def deal(self, deck: Deck, players: int) -> G:
        """Lay out a game from a shuffled deck. Seat 0 is the dealer."""

    def flip(self, game: G, pick: Pick | None) -> G:
        """Turn one card for the active player."""
        raise NoSuchMove

    def act(self, game: G, move: Move) -> G:
        """Play the one of `actions` that `move.kind` names, for the active player."""
        raise NoSuchMove

    def targets(self, game: G, action: str) -> Sequence[int | None]:
        """The seats that this move may name now, with None for Nobody. A plain move has none."""
        return ()

    def interrupt(self, game: G) -> G:
        """End a turn that its player did not finish."""
        return game.pass_turn()

    def choices(self, game: G) -> list[Move]:
        """What the active player may press now, one card at a time."""
        allowed = []
        for move in self.moves(game, self.actions):
            with suppress(Refused):
                self.act(game, move)
                allowed.append(move)
        return allowed

    def bot_choices(self, game: G) -> list[Move]:
        """Those that a bot picks among, blindly."""
        return self.choices(game)

    def moves(self, game: G, actions: Sequence[str]) -> list[Move]:
        """One for each of these, or for each seat that it may name."""
        return [
            Move(action, game.active, target=target)
            for action in actions
            for target in self.targets(game, action) or _NOBODY
        ]

    def is_open(self, game: G, kind: str) -> bool:
        """False for a move that belongs to another step of the turn."""
        return True

    def is_press(self, kind: str) -> bool:
        """Whether a player makes this move, rather than the table."""
        return kind in self.actions or kind in PRESSES

    def start(self, seed: str, players: int) -> G:
        return self.deal(Deck(seed).gathered(), players)

    def play(self, game: G, move: Move) -> G:
        """The game after a move, with that move's events; or a `Refused`."""
        if game.ending:
            raise GameOver
        game = replace(game, events=())
        match move.kind:
            case "join":
                return self.join(game, move.seat)
            case "leave" | "kick" | "unseat":
                return self.leave(game, move.seat, move.kind)
            case "stop":
                return self.finish(game, "stopped")
            case "abandon":
                return self.finish(game, "abandoned")
        if move.seat != game.active:
            raise NotYourTurn
        game = replace(game, walked_out=())
        match move.kind:
            case "timeout":
                return self.time_out(game)
            case "skip":
                return self.interrupt(game.note(Skipped(move.seat)))
        if not self.is_open(game, move.kind):
            raise NotNow
        self._check_target(game, move)
        return self.press(game, move)

    def press(self, game: G, move: Move) -> G:
        """A move that the active player makes."""
        if move.kind in self.actions:
            return self.act(game.count(move.seat, actions=1), move)
        match move.kind:
            case "flip":
                return self.flip(game, move.pick)
            case "run":
                return self.run(game)
            case "give" if move.target is not None:
                return self.give_to(game.count(move.seat, actions=1), move.target)
            case "pick-player":
                return self.pick_player(game.count(move.seat, actions=1), move.target)
            case "red" | "black" | "take":
                return self.call(game, move.kind)
        raise NoSuchMove

    def _check_target(self, game: G, move: Move) -> None:
        may_aim = move.kind in self.actions or move.kind in AIMED
        if move.target in ((may_aim and self.targets(game, move.kind)) or _NOBODY):
            return
        if move.target is None:
            raise Refused("Pick a player from the menu.")
        if move.target not in game.present:
            raise Refused("That player has left the game. Pick someone else.")
        raise Refused("That player cannot be picked now.")

    def give_to(self, game: G, target: int) -> G:
        raise NoSuchMove

    def pick_player(self, game: G, target: int | None) -> G:
        raise NoSuchMove

    def run(self, game: G) -> G:
        raise Refused("This game is played one card at a time.")

    def call(self, game: G, call: Call) -> G:
        raise Refused("There is nothing to call. A call follows a hit when Double Down is on.")

    def time_limit(self, game: G) -> int | None:
        """The seconds that the rules allow for what is awaited now, if they set a limit."""
        return None

    def patience(self, game: G) -> int:
        """How many of its usual waits a table allows for what is awaited now."""
        return 1

    def clock_runs_on(self, before: G, game: G) -> bool:
        """Whether a move that keeps the turn leaves its clock running, as a flip does."""
        return self.choices(game) == self.choices(before)

    def time_out(self, game: G) -> G:
        if not self.time_limit(game):
            raise Refused("This game has no clock.")
        return self.interrupt(game.note(Skipped(game.active)))

    def join(self, game: G, seat: int) -> G:
        seats = range(len(game.tallies) + self.seats_latecomers)
        if self.duel or seat in game.present or seat not in seats:
            raise Refused("That seat is not free.")
        if seat == len(game.tallies):
            game = replace(game, tallies=(*game.tallies, Tally()))
        game = replace(game, present=tuple(sorted((*game.present, seat))))
        if seat not in game.walked_out:
            return game.note(Joined(seat))
        # Stepping out and back in dodges nothing: the card they left is still theirs.
        game = replace(game, walked_out=game.walked_out[: game.walked_out.index(seat)])
        return game.pass_turn(to=seat).note(Joined(seat, resumes_turn=True))

    def leave(self, game: G, seat: int, how: Exit) -> G:
        if seat not in game.present:
            raise Refused("That seat is empty.")
        present = tuple(other for other in game.present if other != seat)
        game = replace(game, present=present).note(Left(seat, how))
        if self.duel and any(tally.has_played for tally in game.tallies):
            return self.finish(game, "forfeit", winner=present[0])
        if len(present) < 2:
            return self.finish(game, "gave_up" if how == "leave" and not present else "abandoned")
        if seat != game.active:
            return game
        game = self.interrupt(game)
        if how == "leave" and not any(event.penalties for event in game.events):
            game = replace(game, walked_out=(*game.walked_out, seat))
        return game

    def finish(self, game: G, outcome: Outcome, winner: int | None = None) -> G:
        ending = Ended(outcome, winner)
        return replace(game, ending=ending).note(ending)
