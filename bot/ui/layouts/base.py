"""What a game tells the screens about itself."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from discord import ButtonStyle

from bot.rules.base import Rules
from bot.rules.cards import Card, Cards
from bot.rules.events import BaseEvent
from bot.rules.game import View
from bot.tables.public import PublicTable
from bot.tables.state import Entry
from bot.text.language import Language
from bot.text.units import Amount
from bot.ui import markup

R = TypeVar("R", bound=Rules[Any])
V = TypeVar("V", bound=View)


class MoveButton(NamedTuple):
    label: str
    # One of the rules' `actions`, a `Press` or a `Pick`.
    action: str
    applies: bool = True
    style: ButtonStyle = ButtonStyle.primary


class PlayerMenu(NamedTuple):
    """A row with the seats that the rules' `targets` gives for this action, disabled if none."""

    placeholder: str
    action: str


class Board(NamedTuple):
    """The cards on the table, and what can be done with them."""

    # The cards in text, for where there is no picture.
    sketch: str
    # A few words under the name of whoever is on turn.
    status: str
    # Rows of buttons, and a menu. Each keeps its place and label, so that no tap lands on another.
    moves: Sequence[Sequence[MoveButton] | PlayerMenu]
    # Draws the picture, as a JPEG.
    draw: Callable[[], bytes] | None = None
    # The last few cards turned, oldest first.
    trail: Cards = ()
    # A penalty that has been turned up but not yet settled.
    pending: str = ""

    @property
    def pending_with_its_card(self) -> str:
        return self.pending and markup.dotted(markup.cards(*self.trail[-1:]), self.pending)

    @property
    def rows(self) -> list[Sequence[MoveButton | PlayerMenu]]:
        """The moves, with each menu in a row of its own."""
        return [[each] if isinstance(each, PlayerMenu) else each for each in self.moves]


class Moment(NamedTuple):
    """What makes a move special. The table adds who owes what."""

    headline: str = ""
    remark: str = ""


class News(NamedTuple):
    headline: str
    details: list[str]


class Layout(ABC, Generic[R, V]):
    def __init__(self, rules: R, say: Language) -> None:
        self.rules = rules
        self.say = say

    def name(self, table: PublicTable, number: int) -> str:
        """What the player in this seat is called, safe to put in a sentence."""
        return markup.name(self.say, table.at(number))

    @abstractmethod
    def steps(self, unit: str, alone: bool) -> list[str]:
        """How to play by these very rules, in a few sentences. Penalties are in `unit`."""

    @abstractmethod
    def board(self, table: PublicTable, view: V) -> Board: ...

    def rulings(self) -> list[str]:
        """Where the published game is silent."""
        return []

    def moment(self, table: PublicTable, view: V, latest: Entry) -> Moment:
        return Moment()

    def tell(self, table: PublicTable, event: BaseEvent) -> str:
        """A sentence for one of the rules' `own_events`, on the table and in the log."""
        return ""

    def mark(self, number: int) -> str:
        """What stands before a seat's name, where the picture tells seats apart."""
        return ""

    def score(self, view: V, number: int) -> str:
        """A seat's progress, where there is more to it than penalties."""
        return ""

    def merit(self, view: V, number: int) -> tuple[int, ...]:
        """What ranks a seat at the end, after the winner and before the least taken."""
        return (view.tallies[number].crossings,)

    # The rest is for a family of games with words of its own, as `HitLayout` is.

    def move_news(
        self, table: PublicTable, view: V, latest: Entry, moment: Moment, trail: Cards
    ) -> News | None:
        """Instead of the table's own wording, without who owes what. An ending uses its details."""
        return None

    def penalty_sentence(
        self, table: PublicTable, event: BaseEvent, owed: dict[int, Amount]
    ) -> str:
        """Instead of the log's own sentence, with the amounts in it."""
        return ""

    def is_plain_card(self, card: Card) -> bool:
        """Whether the log lists it when it is turned. Any other has a sentence of its own."""
        return True

    def common_rulings(self, alone: bool) -> list[str]:
        say = self.say
        return [
            say("An empty deck is refilled from the discards. With none, fewer cards are dealt.")
        ]


AnyLayout = Layout[Any, Any]
