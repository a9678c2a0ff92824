from bot.cog import VariantCog
from bot.rules.line import LineRules
from bot.rules.variant import LINE_OPTIONS, Options, Variant


class Solo(VariantCog):
    variant = Variant(
        key="solo",
        name="Solo Bridge",
        summary="Just you. Every hit sends you back to the first card.",
        help=(
            "One player, with `restart` always on, while the channel watches the attempts add "
            "up. ⚖️ You may give up."
        ),
        rules=LineRules,
        accepts=LINE_OPTIONS,
        defaults=Options(restart="shuffle"),
        min_players=1,
        max_players=1,
        position=2,
    )
