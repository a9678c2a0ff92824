"""The state that all games share: the deck, the seats, the turn and everyone's tally."""

from dataclasses import dataclass
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.cards import Card, weight
from bot.rules.deck import Deck, fingerprint
from bot.rules.events import BaseEvent, Crossed, Ended, Event, Flipped, Gave


class Tally(Struct, frozen=True, omit_defaults=True):
    sips: int = 0
    handed_out: int = 0
    crossings: int = 0
    flips: int = 0
    hits: int = 0
    expected_hits: float = 0.0
    safe_run: int = 0
    best_run: int = 0
    gambles: int = 0
    gambles_won: int = 0
    # How often they took one of the rules' own `actions`, gave or picked.
    actions: int = 0
    # The cards with a rule that they turned.
    lines: int = 0

    @property
    def has_played(self) -> bool:
        return bool(self.flips or self.actions)


@dataclass(frozen=True)
class View:
    """What anyone at the table may see. Each game adds its board; none adds a face-down card."""

    active: int
    step: str
    tallies: tuple[Tally, ...]
    ending: Ended | None
    fingerprint: str
    # Only once the game is over, when it is public.
    seed: str | None

    @property
    def menu_step(self) -> str:
        """Flips may be tapped ahead, but a pick is only for the cards that its player saw."""
        return f"{self.step}.{self.tallies[self.active].flips}"


class Game(Struct, frozen=True, kw_only=True, tag_field="game", tag=str.lower):
    """A variant may subclass this, or `Line` or `Diamond`, to keep more. It is stored as JSON."""

    deck: Deck
    tallies: tuple[Tally, ...]
    present: tuple[int, ...]
    active: int
    previous: int | None = None
    turn: int = 1
    # Seats that left on their own turn since anyone last played.
    walked_out: tuple[int, ...] = ()
    events: tuple[Event, ...] = ()
    ending: Ended | None = None

    @property
    def step(self) -> str:
        """Names the decision that is open now, so that a late press cannot land on another.

        A card's line opens a new one, or a flip that was tapped ahead would wipe it out unread.
        """
        steps = sum(tally.actions + tally.lines for tally in self.tallies)
        return f"{self.turn}.{steps}" if steps else str(self.turn)

    @property
    def others(self) -> tuple[int, ...]:
        """Everyone who is playing but the active player."""
        return tuple(seat for seat in self.present if seat != self.active)

    def view(self) -> View:
        seed = self.deck.seed
        return View(
            active=self.active,
            step=self.step,
            tallies=self.tallies,
            ending=self.ending,
            fingerprint=fingerprint(seed),
            seed=seed if self.ending else None,
        )

    def note(self, event: BaseEvent) -> Self:
        """Add an event to this move's, and charge what it deals out."""
        game = replace(self, events=(*self.events, event))
        for seat, sips in event.penalties.items():
            game = game.count(seat, sips=sips)
        return game

    def count(self, seat: int, **more: int) -> Self:
        tally = self.tallies[seat]
        sums = {name: getattr(tally, name) + amount for name, amount in more.items()}
        return self._with_tally(seat, replace(tally, **sums))

    def turn_over(self, card: Card, risk: float = 0.0) -> Self:
        """The active player shows a card. In a game of hits, it had this chance of being one."""
        tally = self.tallies[self.active]
        run = 0 if weight(card) else tally.safe_run + 1
        tally = replace(
            tally,
            flips=tally.flips + 1,
            hits=tally.hits + (run == 0),
            expected_hits=tally.expected_hits + risk,
            safe_run=run,
            best_run=max(run, tally.best_run),
        )
        game = replace(self._with_tally(self.active, tally), deck=self.deck.reveal(card))
        return game.note(Flipped(self.active, card))

    def cross(self, sips: int) -> Self:
        """The active player reaches the far side, and everyone else drinks."""
        game = self.count(self.active, crossings=1, handed_out=sips * len(self.others))
        return game.note(Crossed(self.active, self.others, sips))

    def hand_out(self, target: int, sips: int) -> Self:
        """The active player gives a penalty to this seat."""
        return self.count(self.active, handed_out=sips).note(Gave(self.active, target, sips))

    def pass_turn(self, to: int | None = None) -> Self:
        if to is None:
            to = next((seat for seat in self.present if seat > self.active), self.present[0])
        return replace(self, previous=self.active, active=to, turn=self.turn + 1)

    def _with_tally(self, seat: int, tally: Tally) -> Self:
        return replace(self, tallies=(*self.tallies[:seat], tally, *self.tallies[seat + 1 :]))
