"""Moves, and the public events that they cause. Both name seats, never people."""

from typing import Literal

from msgspec import Struct

from bot.rules.cards import Card, Cards

Pick = Literal["left", "middle", "right"]
Call = Literal["red", "black", "take"]
# The second answers a card's rule. Its hyphen keeps it apart from a cog's own `pick`.
Aimed = Literal["give", "pick-player"]
Press = Literal["flip", "run", Aimed, Call]
Exit = Literal["leave", "kick", "unseat"]
MoveKind = Literal[Press, Exit, "timeout", "skip", "join", "stop", "abandon"]
Outcome = Literal["crossed", "finished", "bridge_won", "forfeit", "gave_up", "stopped", "abandoned"]


class Move(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # A `MoveKind`, or one of the rules' own `actions`.
    kind: str
    seat: int
    pick: Pick | None = None
    # The seat that it is aimed at: one of the rules' `targets`.
    target: int | None = None


class BaseEvent(
    Struct,
    frozen=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    tag_field="event",
    tag=str.lower,
):
    """A variant's own events subclass this, and are listed in its rules' `own_events`."""

    @property
    def penalties(self) -> dict[int, int]:
        """The sips that this event deals out, by seat."""
        return {}


class Cut(BaseEvent, frozen=True):
    cards: Cards


class Flipped(BaseEvent, frozen=True):
    seat: int
    card: Card


class Hit(BaseEvent, frozen=True):
    seat: int
    card: Card
    sips: int
    added: int = 0
    row: int | None = None
    call: Call | None = None
    drawn: Card | None = None

    @property
    def penalties(self) -> dict[int, int]:
        return {self.seat: self.sips}


class Crossed(BaseEvent, frozen=True):
    seat: int
    others: tuple[int, ...]
    sips: int

    @property
    def penalties(self) -> dict[int, int]:
        return dict.fromkeys(self.others, self.sips) if self.sips else {}


class TimedOut(BaseEvent, frozen=True):
    seat: int
    sips: int

    @property
    def penalties(self) -> dict[int, int]:
        return {self.seat: self.sips}


# These four have tags that no class name gives, since a cog may well have a `Gave` of its own.
class Gave(BaseEvent, frozen=True, tag="gift-given"):
    seat: int
    target: int
    sips: int

    @property
    def penalties(self) -> dict[int, int]:
        return {self.target: self.sips}


class StakeLost(BaseEvent, frozen=True, tag="stake-lost"):
    seat: int
    stake: int


class RulePlayed(BaseEvent, frozen=True, tag="rule-played"):
    seat: int
    card: Card
    takers: tuple[int, ...] = ()

    @property
    def penalties(self) -> dict[int, int]:
        return dict.fromkeys(self.takers, 1)


class Picked(BaseEvent, frozen=True, tag="player-picked"):
    seat: int
    target: int | None

    @property
    def penalties(self) -> dict[int, int]:
        return {} if self.target is None else {self.target: 1}


class Skipped(BaseEvent, frozen=True):
    seat: int


class Joined(BaseEvent, frozen=True):
    seat: int
    resumes_turn: bool = False


class Left(BaseEvent, frozen=True):
    seat: int
    how: Exit


class Ended(BaseEvent, frozen=True):
    outcome: Outcome
    winner: int | None = None


# The events that every variant may cause. `Variant.read` decodes its own as well.
Event = (
    Cut
    | Flipped
    | Hit
    | Crossed
    | TimedOut
    | Gave
    | StakeLost
    | RulePlayed
    | Picked
    | Skipped
    | Joined
    | Left
    | Ended
)


class Played(Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of a game's log. The first is the deal, which is nobody's move."""

    move: Move | None
    events: tuple[Event, ...]
