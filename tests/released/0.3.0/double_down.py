import discord

from bot.cog import VariantCog
from bot.commands.context import answering
from bot.commands.group import Handler
from bot.rules.events import Call
from bot.rules.line import LineRules
from bot.rules.variant import LINE_OPTIONS, Options, Variant
from bot.tables import turns
from bot.text.marks import N_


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


async def double(interaction: discord.Interaction, call: Call) -> None:
    """After a hit, call a colour or take it as it is

    Args:
        call: Red or black to double down; take for the plain penalty
    """
    async with answering(interaction) as ctx:
        await ctx.change(turns.play, ctx.user, call)
