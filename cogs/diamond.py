from bot.cog import VariantCog
from bot.rules.diamond import DiamondRules
from bot.rules.variant import DIAMOND_OPTIONS, Variant
from bot.text.marks import N_


class CrossTheBridge(VariantCog):
    variant = Variant(
        key="diamond",
        name=N_("Cross the Bridge"),
        summary=N_("A duel over a diamond of cards. The further you get, the more a hit costs."),
        help=N_("A duel for two. Anyone else queues to play the winner."),
        rules=DiamondRules,
        accepts=DIAMOND_OPTIONS,
        max_players=2,
        position=5,
    )
