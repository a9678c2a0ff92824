from bot.cog import N_, LineRules, Options, Variant, VariantCog


class Speed(VariantCog):
    variant = Variant(
        key="speed",
        name=N_("Speed Bridge"),
        summary=N_("The shared bridge, against the clock."),
        help=N_("For 2 to 20 players, against the clock. Every card takes a press."),
        rules=LineRules,
        accepts=("double_down", "give", "restart", "timer", "length"),
        defaults=Options(timer=30),
        position=3,
    )
