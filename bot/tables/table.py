"""A table as it is stored: one game, the seats around it and the message that shows it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar, Self, TypeVar

import msgspec

from bot.rules.base import Rules
from bot.rules.game import Game
from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.tables.gathering import Gathering, PlayMode
from bot.tables.seat import Seat
from bot.tables.state import Entry, State
from bot.text.marks import Label

GROUP = PlayMode()
CLOSED_GROUP = PlayMode(queues=True)
DUEL = PlayMode(queues=True, rivals=True, stand_ins=False)
SOLO = PlayMode("solo", shared=False, stand_ins=False)


class Table(Gathering, frozen=True, kw_only=True):
    kind: ClassVar[str] = "table"
    state_type: ClassVar[type[State]] = State

    variant: Variant
    state: State

    @classmethod
    def read(cls, state: dict[str, Any], variants: Mapping[str, Variant], **columns: Any) -> Self:
        """Only its variant can decode a game, and events of that game's own."""
        variant = variants[state["variant_key"]]
        game, news = state.pop("game", None), state.pop("news", ())
        rest = msgspec.convert(state, cls.state_type, str_keys=True)
        table = cls(variant=variant, state=rest, **columns).with_state(
            game=game and variant.read_game(game),
            news=tuple(variant.read(entry, Entry) for entry in news),
        )
        for number in range(len(table.game.tallies) if table.game else 0):
            table.at(number)
        return table

    @property
    def rules(self) -> Rules[Any]:
        return _rules(self.variant, self.state.options, self.state.card_rules)

    @property
    def mode(self) -> PlayMode:
        if self.variant.solo or self.variant.duel:
            return SOLO if self.variant.solo else DUEL
        return GROUP if self.rules.seats_latecomers else CLOSED_GROUP

    @property
    def room(self) -> int:
        return self.variant.room

    @property
    def game(self) -> Game | None:
        return self.state.game

    @property
    def live(self) -> bool:
        return not (self.state.closed or (self.game and self.game.ending))

    @property
    def active(self) -> Seat:
        return self.at(self.running().active)

    def as_table(self) -> Self:
        return self

    @property
    def allowances(self) -> dict[int, int]:
        """By seat number, how many more it may deal before they are points, if it has a limit."""
        return {}

    def after_a_move(self, before: Game, now: float) -> Self:
        """For a kind that keeps counts of its own. The clock is still that of the wait before."""
        return self

    def running(self) -> Game:
        self.require_live()
        if self.game is None:
            raise Refused(
                "The cards are not dealt yet. Press {deal} when everyone is in.", deal=Label("Deal")
            )
        return self.game

    def require_lobby(self) -> None:
        self.require_live()
        if self.game:
            raise Refused("The cards are already dealt.")


T = TypeVar("T", bound=Table)


def turn_number(table: Gathering) -> int:
    return table.game.turn if table.game else -1


def lineup(seats: list[Seat], variant: Variant) -> list[Seat]:
    """A lobby's seats as they would be dealt. Where some must queue, bots let people by."""
    queued = len(seats) > variant.max_players
    return sorted(seats, key=lambda seat: queued and seat.controller == "bot")


_rules = lru_cache(maxsize=4096)(Variant.build)
