"""Cross the Bridge: a duel over a diamond of nine cards, one flip to a row."""

from dataclasses import dataclass
from typing import ClassVar

from msgspec.structs import replace

from bot.rules.base import Rules
from bot.rules.cards import Card, Cards, rank, weight
from bot.rules.deck import Deck
from bot.rules.events import Cut, Hit, Move, Pick
from bot.rules.game import Game, Tally, View
from bot.rules.refusals import Refused
from bot.text.marks import Label

# The nine places, from seat 0's end to seat 1's. Left is the same side for both players.
ROWS: tuple[dict[Pick | None, int], ...] = (
    {None: 0},
    {"left": 1, "right": 2},
    {"left": 3, "middle": 4, "right": 5},
    {"left": 6, "right": 7},
    {None: 8},
)
PLACES = 9
CROSSING_SIPS = 5


@dataclass(frozen=True)
class DiamondView(View):
    row: int
    open_places: dict[Pick | None, int]
    trail: dict[int, Card]
    # The trail is the turn before's: those cards have been replaced already.
    trail_is_old: bool


class Diamond(Game, frozen=True, kw_only=True):
    cards: Cards
    path: tuple[int, ...] = ()
    # The latest path with its cards, kept to look at until the next flip.
    trail: tuple[tuple[int, Card], ...] = ()

    @property
    def row(self) -> int:
        """The row to flip in, counted from the active player's own side."""
        return min(len(self.path) + 1, len(ROWS))

    @property
    def open_places(self) -> dict[Pick | None, int]:
        return ROWS[self.row - 1 if self.active == 0 else -self.row]

    @property
    def step(self) -> str:
        return f"{self.turn}.{self.row}"

    def view(self) -> DiamondView:
        return DiamondView(
            **vars(super().view()),
            row=self.row,
            open_places=self.open_places,
            trail=dict(self.trail),
            trail_is_old=not self.path,
        )


@dataclass(frozen=True)
class DiamondRules(Rules[Diamond]):
    duel: ClassVar[bool] = True
    has_hits = True

    crossings: int = 3

    def cost(self, row: int, card: Card) -> int:
        """The drink for a hit on this row, counted from the player's own side."""
        return row

    def deal(self, deck: Deck, players: int) -> Diamond:
        cuts: list[Cut] = []
        lead = 0
        while not lead:
            first, second = deck.cards[:2]
            cuts.append(Cut((first, second)))
            lead = rank(first) - rank(second)
            deck = deck.gathered()
        deck, cards = deck.draw(PLACES)
        return Diamond(
            deck=deck,
            cards=cards,
            tallies=(Tally(), Tally()),
            present=(0, 1),
            active=0 if lead > 0 else 1,
            events=tuple(cuts),
        )

    def choices(self, game: Diamond) -> list[Move]:
        return [Move("flip", game.active, pick) for pick in game.open_places]

    def flip(self, game: Diamond, pick: Pick | None) -> Diamond:
        place, row, seat = self._place(game, pick), game.row, game.active
        card = game.cards[place]
        path = (*game.path, place)
        game = game.turn_over(card, game.deck.risk(card))
        game = replace(game, path=path, trail=tuple((at, game.cards[at]) for at in path))
        if weight(card):
            return self.interrupt(game.note(Hit(seat, card, self.cost(row, card), row=row)))
        if row < len(ROWS):
            return game
        game = game.cross(CROSSING_SIPS)
        if game.tallies[seat].crossings == self.crossings:
            return self.finish(game, "crossed", winner=seat)
        return self.interrupt(game)

    def interrupt(self, game: Diamond) -> Diamond:
        revealed = [game.cards[place] for place in game.path]
        deck, fresh = game.deck.discard(*revealed).draw(len(revealed))
        swap = dict(zip(revealed, fresh, strict=True))
        cards = tuple(swap.get(card, card) for card in game.cards)
        return replace(game, deck=deck, cards=cards, path=()).pass_turn()

    def _place(self, game: Diamond, pick: Pick | None) -> int:
        places = game.open_places
        if None in places:
            if pick in ("left", "right"):
                raise Refused("This row has only one card. Press {flip}.", flip=Label("Flip"))
            return places[None]
        if pick not in places:
            sides = {"left": Label("Left"), "right": Label("Right")}
            if "middle" in places:
                raise Refused(
                    "Pick a card in this row: {left}, {middle} or {right}.",
                    middle=Label("Middle"),
                    **sides,
                )
            raise Refused("Pick a card in this row: {left} or {right}.", **sides)
        return places[pick]
