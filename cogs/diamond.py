from bot.cog import DIAMOND_OPTIONS, N_, DiamondRules, Variant, VariantCog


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
