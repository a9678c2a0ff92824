from bot.cog import N_, LineRules, Options, Variant, VariantCog


class Kings(VariantCog):
    variant = Variant(
        key="kings",
        name=N_("Kings on the Bridge"),
        summary=N_("Number cards have rules: rhymes and categories, or your own."),
        help=N_("For 2 to 20 players who can hear each other."),
        rules=LineRules,
        accepts=("double_down", "cards", "length"),
        defaults=Options(cards="kings"),
        position=8,
    )
