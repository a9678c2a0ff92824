"""A gathering is an id, seats, a host and a message.

It is a `Table` or a `Holder`, and a feature may subclass either. Every kind has the same store,
writer, seating and erasure, whose code calls it `table` too.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.events import Exit
from bot.rules.game import Game
from bot.rules.refusals import GameOver, Refused
from bot.rules.variant import Variant
from bot.tables.messages import Messages
from bot.tables.place import Address
from bot.tables.seat import Seat
from bot.tables.state import Entry, Note, SharedState
from bot.text.marks import N_, Label, Name

if TYPE_CHECKING:
    from bot.tables.table import Table

Offer = Literal["join", "resume", "down", "visit"]
LOBBY_SECONDS = 10 * 60


class PlayMode(NamedTuple):
    """How people share a game. Seating and screens ask this, and never which game it is."""

    league: Literal["group", "solo"] = "group"
    # Others can join, so it begins with a lobby.
    shared: bool = True
    # Latecomers wait for the next game, instead of taking a seat in this one.
    queues: bool = False
    # One player's loss is another's win, so nobody may kick or skip their way to it.
    rivals: bool = False
    # Others may flip for someone who is idle.
    stand_ins: bool = True
    # More than one game waits on it, so its host alone starts, pauses and stops it.
    organised: bool = False
    # It has no lobby any more, even while no cards are dealt.
    begun: bool = False
    # A draw has settled who plays, so nobody else can join.
    drawn: bool = False


class Parent(NamedTuple):
    """The `Holder` that opened a table."""

    id: int
    channel_id: int


class RollCall(NamedTuple):
    """Where players are called to a deal, instead of joining a lobby."""

    unready: list[Seat]
    no_shows: list[Seat]
    # The sentence that calls `{mentions}`, and the one that tells `{names}` that they missed it.
    call: str
    missed: str


class Gathering(Struct, frozen=True, kw_only=True):
    # Stored with it, to find its class again.
    kind: ClassVar[str]
    link_label: ClassVar[str] = N_("Go to the table")

    id: int
    version: int = 0
    address: Address
    parent: Parent | None = None
    host_id: int | None
    # In joining order. In a lobby the first deals.
    seats: tuple[Seat, ...]
    messages: Messages = Messages()
    state: SharedState

    # Each kind has its own of these four.

    @classmethod
    def read(cls, state: dict[str, Any], variants: Mapping[str, Variant], **columns: Any) -> Self:
        """From its stored JSON, and its other fields."""
        raise NotImplementedError

    @property
    def mode(self) -> PlayMode:
        raise NotImplementedError

    @property
    def room(self) -> int:
        raise NotImplementedError

    def as_table(self) -> "Table":
        """What its screens and Next game are made from."""
        raise NotImplementedError

    # It may override these.

    @property
    def game(self) -> Game | None:
        return None

    @property
    def live(self) -> bool:
        return not self.state.closed

    @property
    def awaits_players(self) -> bool:
        """Whether it has a deadline, and so must be seen."""
        return self.live

    @property
    def wait_seconds(self) -> int:
        """How long it awaits them while it has no game."""
        return LOBBY_SECONDS

    @property
    def roll_call(self) -> RollCall | None:
        return None

    def after_the_wait(self, now: float) -> Self | None:
        """If it goes ahead with those who have come, rather than closing."""
        return None

    def after_departures(self, now: float) -> Self:
        """For what else follows from who is seated."""
        return self

    def ruled_on(self, by: Seat, exits: Mapping[Seat, Exit]) -> Self:
        """Someone is about to remove these seats or, given none, to stop it."""
        return self

    def require_live(self) -> None:
        if not self.live:
            raise GameOver

    def in_the_way(self) -> Refused:
        """For whoever would open another in its channel."""
        return Redirect(
            "There is already a game in this channel. To end it, its host, {host}, "
            "can press {more} and then {stop}, or use /bridge stop.",
            self,
            "down",
            host=self.host_name,
            more=Label("More"),
            stop="Stop",
        )

    def no_way_back(self) -> Refused:
        """For someone who was kicked."""
        return Refused(
            "You were removed from this game and its next ones. /bridge start begins afresh."
        )

    def no_way_in(self, seat: Seat | None) -> Refused:
        """For someone whom a draw leaves out."""
        return Refused("This table is full.")

    # The rest is the same for all.

    @property
    def home_channel_id(self) -> int:
        """That of its night."""
        return (self.parent or self.address).channel_id

    @property
    def in_thread(self) -> bool:
        """Whether it is played away from its parent."""
        return self.home_channel_id != self.address.channel_id

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.present]

    @property
    def erased_here(self) -> Seat | None:
        return next((s for s in self.present if not s.user_id and s.controller != "bot"), None)

    @property
    def host_name(self) -> Name:
        host = self.find(self.host_id)
        return Name(host.name if host else "")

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

    def with_state(self, **fields: object) -> Self:
        return replace(self, state=replace(self.state, **fields))

    def with_messages(self, **fields: object) -> Self:
        return replace(self, messages=replace(self.messages, **fields))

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


G = TypeVar("G", bound=Gathering)


class Redirect(Refused):
    """A refusal with a button that does what the user should do instead."""

    def __init__(self, sentence: str, table: Gathering, offer: Offer, /, **values: object) -> None:
        super().__init__(sentence, **values)
        self.game_id, self.address, self.offer = table.id, table.address, offer
        self.link_label = table.link_label
