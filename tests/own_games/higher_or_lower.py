"""A cog with moves of its own: call the next card, and be the first to get five right."""

from dataclasses import dataclass

from bot.cog import BaseEvent, Card, Deck, Game, Move, Rules, Tally, View, rank, replace
from bot.cog import Board, Layout, MoveButton, PublicTable, Variant, VariantCog, cards, counted


class Called(BaseEvent, frozen=True):
    seat: int
    right: bool

    @property
    def penalties(self) -> dict[int, int]:
        return {} if self.right else {self.seat: 2}


@dataclass(frozen=True)
class PileView(View):
    top: Card
    right_by: tuple[int, ...]


class Pile(Game, frozen=True, kw_only=True):
    top: Card
    right_by: tuple[int, ...] = ()  # The seat of each right call.

    def view(self) -> PileView:
        return PileView(**vars(super().view()), top=self.top, right_by=self.right_by)


class PileRules(Rules[Pile]):
    actions = ("higher", "lower")
    own_events = (Called,)

    def deal(self, deck: Deck, players: int) -> Pile:
        (deck, (top,)), seats = deck.draw(1), tuple(range(players))
        return Pile(deck=deck, top=top, tallies=(Tally(),) * players, present=seats, active=0)

    def act(self, game: Pile, move: Move) -> Pile:
        deck, (card,) = game.deck.discard(game.top).draw(1)
        right = (rank(card) - rank(game.top)) * (1 if move.kind == "higher" else -1) > 0
        game = replace(game, deck=deck, top=card, right_by=game.right_by + (move.seat,) * right)
        game = game.turn_over(card).note(Called(move.seat, right))
        won = game.right_by.count(move.seat) == 5
        return self.finish(game, "finished", winner=move.seat) if won else game.pass_turn()


class PileLayout(Layout[PileRules, PileView]):
    def steps(self, unit: str, alone: bool) -> list[str]:
        return ["Aces are high.", f"A wrong call or a tie costs {counted(self.say, 2, unit)}."]

    def board(self, table: PublicTable, view: PileView) -> Board:
        moves = [[MoveButton("Higher", "higher"), MoveButton("Lower", "lower")]]
        return Board(f"# {cards(view.top)}", "Higher or lower?", moves)

    def tell(self, table: PublicTable, event: BaseEvent) -> str:
        return "✅ Right call" if isinstance(event, Called) and event.right else "❌ Wrong call"

    def score(self, view: PileView, number: int) -> str:
        return f"{view.right_by.count(number)}/5"


class HigherOrLower(VariantCog):
    layout = PileLayout
    variant = Variant(
        "higher", "Higher or Lower", "Call the next card.", "Five right calls win.", PileRules, ()
    )
