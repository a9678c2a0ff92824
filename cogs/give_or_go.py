from bot.cog import N_, LineRules, Options, Variant, VariantCog


class GiveOrGo(VariantCog):
    variant = Variant(
        key="give_or_go",
        name=N_("Give or Go"),
        summary=N_("Safe cards build a stake. Give it to a friend, or flip for more."),
        help=N_("For 2 to 20 players, with a choice after every safe card."),
        rules=LineRules,
        accepts=("double_down", "give", "timer", "length"),
        defaults=Options(give=True),
        position=7,
    )
