"""A cog with a whole game of its own: rules, state, event, board, picture and rules page."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from bot.cog import (
    BaseEvent,
    Board,
    Cards,
    Deck,
    Game,
    Hit,
    Layout,
    Move,
    MoveButton,
    Pick,
    PublicTable,
    Rules,
    Tally,
    Variant,
    VariantCog,
    View,
    counted,
    pictures,
    replace,
    weight,
    worded,
)

# The row of each card, from the foot to the top.
ROWS = (1, 1, 1, 1, 2, 2, 2, 3, 3, 4)


class Climbed(BaseEvent, frozen=True):
    row: int


@dataclass(frozen=True)
class PyramidView(View):
    turned: Cards


class PyramidGame(Game, frozen=True, kw_only=True):
    cards: Cards
    turned: int = 0

    def view(self) -> PyramidView:
        return PyramidView(**vars(super().view()), turned=self.cards[: self.turned])


@dataclass(frozen=True)
class PyramidRules(Rules[PyramidGame]):
    own_events: ClassVar = (Climbed,)

    def deal(self, deck: Deck, players: int) -> PyramidGame:
        deck, dealt = deck.draw(len(ROWS))
        seats = tuple(range(players))
        return PyramidGame(
            deck=deck, cards=dealt, tallies=(Tally(),) * players, present=seats, active=0
        )

    def choices(self, game: PyramidGame) -> list[Move]:
        return [Move("flip", game.active)]

    def flip(self, game: PyramidGame, pick: Pick | None) -> PyramidGame:
        card, row = game.cards[game.turned], ROWS[game.turned]
        game = replace(game.turn_over(card, game.deck.risk(card)), turned=game.turned + 1)
        if weight(card):
            game = game.note(Hit(game.active, card, row, row=row))
        if game.turned == len(ROWS):
            return self.finish(game, "crossed", winner=game.active)
        if ROWS[game.turned] > row:
            game = game.note(Climbed(row + 1))
        return game.pass_turn()

    def interrupt(self, game: PyramidGame) -> PyramidGame:
        return game.pass_turn()


class PyramidLayout(Layout[PyramidRules, PyramidView]):
    def steps(self, unit: str, alone: bool) -> list[str]:
        return [
            "Ten cards make a pyramid. Take turns to flip one, from the foot up.",
            f"A hit costs its row, up to {counted(self.say, 4, unit)}. The top card wins.",
        ]

    def board(self, table: PublicTable, view: PyramidView) -> Board:
        row = ROWS[min(len(view.turned), len(ROWS) - 1)]
        cost = worded(self.say, table.would_owe(view.active, row))
        cells = ["✅" if n < len(view.turned) else "🟦" for n in range(len(ROWS))]
        lines = (
            "".join(c for c, r in zip(cells, ROWS, strict=True) if r == n) for n in (4, 3, 2, 1)
        )
        moves = [[MoveButton("Flip", "flip")]]
        return Board("\n".join(lines), f"a hit costs {cost}", moves, partial(draw, view.turned))

    def tell(self, table: PublicTable, event: BaseEvent) -> str:
        assert isinstance(event, Climbed)
        return f"⛰️ Up to row {event.row}"


def draw(turned: Cards) -> bytes:
    picture = pictures.scenery.backdrop((640, 450), 330)
    for place, row in enumerate(ROWS):
        at = 320 + (place - ROWS.index(row) - (4 - row) / 2) * 80, 490 - row * 105
        if place < len(turned):
            pictures.cards.put_face(picture, turned[place], at, 96)
        else:
            pictures.cards.put_back(picture, at, 96)
    return pictures.jpeg.encode(picture)


class Pyramid(VariantCog):
    layout = PyramidLayout
    variant = Variant(
        key="pyramid",
        name="Pyramid",
        summary="Climb ten cards. The higher the row, the dearer the hit.",
        help="For 2 to 20 players.",
        rules=PyramidRules,
        accepts=(),
    )
