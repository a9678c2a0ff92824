from bot.cog import VariantCog
from bot.rules.diamond import DiamondRules
from bot.rules.variant import DIAMOND_OPTIONS, Variant


class CrossTheBridge(VariantCog):
    variant = Variant(
        key="diamond",
        name="Cross the Bridge",
        summary="A duel over a diamond of cards. The further you get, the more a hit costs.",
        help="A duel for two. Anyone else queues to play the winner; alone, you can play the bot.",
        rules=DiamondRules,
        accepts=DIAMOND_OPTIONS,
        max_players=2,
        position=5,
    )
