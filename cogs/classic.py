from bot.cog import LINE_OPTIONS, N_, LineRules, Variant, VariantCog


class Classic(VariantCog):
    variant = Variant(
        key="classic",
        name=N_("Across the Bridge"),
        summary=N_("Flip your way along one shared bridge. Every hit makes it longer."),
        help=N_("For 2 to 20 players. Be the one who turns the last card."),
        rules=LineRules,
        accepts=LINE_OPTIONS,
        position=1,
    )
