from bot.cog import VariantCog
from bot.rules.cards import Card, weight
from bot.rules.diamond import DiamondRules
from bot.rules.variant import DIAMOND_OPTIONS, Variant


class RoyalRules(DiamondRules):
    def cost(self, row: int, card: Card) -> int:
        return row + weight(card)


class RoyalDecree(VariantCog):
    variant = Variant(
        key="royal_decree",
        name="Royal Decree",
        summary="The diamond duel, where a hit costs its row plus its weight.",
        help="The duel for two, but a hit costs its row **plus** its weight: a king on row 2 is 5.",
        rules=RoyalRules,
        accepts=DIAMOND_OPTIONS,
        max_players=2,
        position=6,
    )
