from bot.cog import VariantCog
from bot.rules.line import LineRules
from bot.rules.variant import LINE_OPTIONS, Options, Variant
from bot.text.marks import N_


class Solo(VariantCog):
    variant = Variant(
        key="solo",
        name=N_("Solo Bridge"),
        summary=N_("Just you. Every hit sends you back to the first card."),
        help=N_("For one player, while the channel watches the attempts add up."),
        rules=LineRules,
        accepts=LINE_OPTIONS,
        defaults=Options(restart="shuffle"),
        min_players=1,
        max_players=1,
        position=2,
    )
