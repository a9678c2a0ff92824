from bot.cog import VariantCog
from bot.rules.line import LineRules
from bot.rules.variant import LINE_OPTIONS, Options, Variant


class Speed(VariantCog):
    variant = Variant(
        key="speed",
        name="Speed Bridge",
        summary="The shared bridge, against the clock.",
        help=(
            "For 2 to 20 players, with `timer` always on: 30 s a turn unless you choose "
            "otherwise. There is no Run, so every card takes a press."
        ),
        rules=LineRules,
        accepts=LINE_OPTIONS,
        defaults=Options(timer=30),
        position=3,
    )
