"""A cog with state and an event of its own: a seven reverses the order of play."""

from typing import ClassVar, Self

from bot.cog import (
    LINE_OPTIONS,
    BaseEvent,
    Deck,
    Line,
    LineLayout,
    LineRules,
    Pick,
    PublicTable,
    Variant,
    VariantCog,
    asdict,
    replace,
)


class Reversed(BaseEvent, frozen=True):
    seat: int


class SevensGame(Line, frozen=True, kw_only=True):
    backwards: bool = False

    def pass_turn(self, to: int | None = None) -> Self:
        if to is None and self.backwards:
            to = max((s for s in self.present if s < self.active), default=self.present[-1])
        return super().pass_turn(to)


class SevensRules(LineRules):
    own_events: ClassVar = (Reversed,)

    def deal(self, deck: Deck, players: int) -> Line:
        return SevensGame(**asdict(super().deal(deck, players)))

    def flip(self, game: Line, pick: Pick | None) -> Line:
        game = super().flip(game, pick)
        assert isinstance(game, SevensGame)
        if game.ending or not game.trail[-1].startswith("7"):
            return game
        return replace(game, backwards=not game.backwards).note(Reversed(game.active))


class SevensLayout(LineLayout):
    def steps(self, unit: str, alone: bool) -> list[str]:
        return [*super().steps(unit, alone), "A seven reverses the order of play."]

    def tell(self, table: PublicTable, event: BaseEvent) -> str:
        return "🔄 The order of play reverses"


class Sevens(VariantCog):
    layout = SevensLayout
    variant = Variant(
        key="sevens",
        name="Sevens",
        summary="The shared bridge, where a seven turns the table around.",
        help="For 2 to 20 players.",
        rules=SevensRules,
        accepts=LINE_OPTIONS,
    )
