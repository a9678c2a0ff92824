"""A table as it is stored: one game, the seats around it and the message that shows it."""

from functools import cache
from typing import Any, NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.base import Rules
from bot.rules.game import Game
from bot.rules.refusals import GameOver, Refused
from bot.rules.variant import Variant
from bot.tables.gathering import PlayMode, mode_of
from bot.tables.messages import PendingMessages, Token
from bot.tables.place import Address
from bot.tables.seat import Seat
from bot.tables.state import Entry, Note, State
from bot.text.marks import Label


class User(NamedTuple):
    id: int
    name: str
    moderator: bool = False
    # Someone who may not send messages can still press buttons and fill in forms.
    may_write: bool = True


class Parent(NamedTuple):
    """The cup that a table is a heat of."""

    id: int
    channel_id: int


class Table(Struct, frozen=True, kw_only=True):
    id: int
    version: int = 0
    variant: Variant
    address: Address
    parent: Parent | None = None
    token: Token | None = None
    reminder_id: int | None = None
    pending_messages: PendingMessages = PendingMessages()
    host_id: int | None
    # In joining order. In a lobby the first deals.
    seats: tuple[Seat, ...]
    state: State

    @property
    def rules(self) -> Rules[Any]:
        return _rules(self.variant, self.state.options)

    @property
    def mode(self) -> PlayMode:
        return mode_of(self.variant, self.parent is not None)

    @property
    def room(self) -> int:
        return self.variant.room

    @property
    def home_channel_id(self) -> int:
        """That of its night."""
        return (self.parent or self.address).channel_id

    @property
    def in_thread(self) -> bool:
        """Whether it is a heat that is played away from its cup."""
        return self.home_channel_id != self.address.channel_id

    @property
    def game(self) -> Game | None:
        return self.state.game

    @property
    def live(self) -> bool:
        return not (self.state.closed or (self.game and self.game.ending))

    @property
    def awaits_players(self) -> bool:
        """Whether it has a deadline, and so must be seen."""
        return self.live

    @property
    def tokens(self) -> tuple[Token, ...]:
        """Those that lead to its message, newest first."""
        return tuple(filter(None, (self.token, self.pending_messages.spare_token)))

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.present]

    @property
    def erased_here(self) -> Seat | None:
        return next((s for s in self.present if not s.user_id and s.controller != "bot"), None)

    @property
    def unready(self) -> list[Seat]:
        """Those whom a heat's deal waits for."""
        heat = self.state.heat
        return [seat for seat in self.present if heat and seat.id not in heat.ready]

    @property
    def no_shows(self) -> list[Seat]:
        """Those who missed a heat's roll call."""
        return [
            s for s in self.seats if self.parent and s.status == "unseated" and s.number is None
        ]

    @property
    def nobody_came(self) -> bool:
        return all(seat.status == "watching" or seat in self.no_shows for seat in self.seats)

    @property
    def active(self) -> Seat:
        return self.at(self.running().active)

    def at(self, number: int) -> Seat:
        for seat in self.seats:
            if seat.number == number:
                return seat
        raise LookupError(f"nobody has seat {number}")

    def find(self, user_id: int | None) -> Seat | None:
        """This user's own seat."""
        return next((s for s in self.seats if user_id and s.person_id == user_id), None)

    def guests_here(self, user_id: int | None) -> list[Seat]:
        return [s for s in self.present if s.controller == "guest" and s.user_id == user_id]

    def running(self) -> Game:
        self.require_live()
        if self.game is None and self.parent:
            raise _not_ready()
        if self.game is None:
            raise Refused(
                "The cards are not dealt yet. Press {deal} when everyone is in.", deal=Label("Deal")
            )
        return self.game

    def require_live(self) -> None:
        if not self.live:
            raise GameOver

    def require_lobby(self) -> None:
        self.require_live()
        if self.game:
            raise Refused("The cards are already dealt.")
        if self.parent:
            raise _not_ready()

    def after_departures(self, now: float) -> Self:
        """For what else follows from who is seated."""
        return self

    def with_state(self, **fields: object) -> Self:
        return replace(self, state=replace(self.state, **fields))

    def with_pending_messages(self, **fields: object) -> Self:
        return replace(self, pending_messages=replace(self.pending_messages, **fields))

    def with_seat(self, seat: Seat) -> Self:
        return replace(self, seats=tuple(seat if s.id == seat.id else s for s in self.seats))

    def with_note(self, note: Note, by: Seat | None = None, about: Seat | None = None) -> Self:
        table = self.with_state(news=(*self.state.news, Entry(None, ())))
        return table.explained(note, by, about)

    def explained(
        self, note: Note | None = None, by: Seat | None = None, about: Seat | None = None
    ) -> Self:
        """Say of the latest entry why it happened, who did it, and to whom."""
        return self.amended(note=note, by=by and by.id, about=about and about.id)

    def amended(self, **fields: object) -> Self:
        *earlier, latest = self.state.news
        return self.with_state(news=(*earlier, replace(latest, **fields)))


AnyTable = TypeVar("AnyTable", bound=Table)


def _not_ready() -> Refused:
    return Refused("This heat deals when its players have pressed {ready}.", ready=Label("Ready"))


def lineup(seats: list[Seat], variant: Variant) -> list[Seat]:
    """A lobby's seats as they would be dealt. Where some must queue, bots let people by."""
    queued = len(seats) > variant.max_players
    return sorted(seats, key=lambda seat: queued and seat.controller == "bot")


_rules = cache(Variant.build)


def turn_number(table: Table) -> int:
    return table.game.turn if table.game else -1
