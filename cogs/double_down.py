from bot.cog import (
    LINE_OPTIONS,
    N_,
    Call,
    Handler,
    Interaction,
    LineRules,
    Options,
    Variant,
    VariantCog,
    answering,
    turns,
)


class DoubleDown(VariantCog):
    variant = Variant(
        key="double_down",
        name=N_("Double Down"),
        summary=N_("After a hit, call red or black: half or double."),
        help=N_("For 2 to 20 players, with a gamble after every hit."),
        rules=LineRules,
        accepts=LINE_OPTIONS,
        defaults=Options(double_down=True),
        position=4,
    )

    def subcommands(self) -> list[Handler]:
        return [double]


async def double(interaction: Interaction, call: Call) -> None:
    """After a hit, call a colour or take it as it is

    Args:
        call: Red or black to double down; take for the plain penalty
    """
    async with answering(interaction) as ctx:
        await ctx.change(turns.play, ctx.user, call)
