from bot.cog import N_, LineRules, Options, Variant, VariantCog


class Solo(VariantCog):
    variant = Variant(
        key="solo",
        name=N_("Solo Bridge"),
        summary=N_("Just you. Every hit sends you back to the first card."),
        help=N_("For one player, while the channel watches the attempts add up."),
        rules=LineRules,
        accepts=("double_down", "restart", "timer", "length"),
        defaults=Options(restart="shuffle"),
        min_players=1,
        max_players=1,
        position=2,
    )
