from bot.cog import (
    DIAMOND_OPTIONS,
    N_,
    Card,
    DiamondLayout,
    DiamondRules,
    Variant,
    VariantCog,
    counted,
    weight,
)


class RoyalRules(DiamondRules):
    def cost(self, row: int, card: Card) -> int:
        return row + weight(card)


class RoyalLayout(DiamondLayout):
    def hit_step(self, unit: str) -> str:
        return self.say(
            "J, Q, K and A are hits, and end your turn. A hit costs its row, counted from your "
            "end, **plus** 1, 2, 3 or 4 for the card: a king on row 2 is {amount}.",
            amount=counted(self.say, self.rules.cost(2, "K♠"), unit),
        )


class RoyalDecree(VariantCog):
    layout = RoyalLayout
    variant = Variant(
        key="royal_decree",
        name=N_("Royal Decree"),
        summary=N_("The diamond duel, where a higher card makes a hit cost more."),
        help=N_("A duel for two, with heavier hits. Anyone else queues to play the winner."),
        rules=RoyalRules,
        accepts=DIAMOND_OPTIONS,
        max_players=2,
        position=6,
    )
