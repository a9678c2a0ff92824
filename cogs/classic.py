from bot.cog import VariantCog
from bot.rules.line import LineRules
from bot.rules.variant import LINE_OPTIONS, Variant


class Classic(VariantCog):
    variant = Variant(
        key="classic",
        name="Across the Bridge",
        summary="Flip your way along one shared bridge. Every hit makes it longer.",
        help="The original, for 2 to 20 players. Be the one who turns the last card.",
        rules=LineRules,
        accepts=LINE_OPTIONS,
        position=1,
    )
