"""A cog as a stranger could write it for release 0.1.0. Never edit it."""

import discord

from bot.cog import VariantCog
from bot.commands.context import answering
from bot.commands.group import Handler
from bot.rules.cards import Card
from bot.rules.diamond import DiamondRules
from bot.rules.events import Call
from bot.rules.line import Line, LineRules
from bot.rules.refusals import Refused
from bot.rules.variant import DIAMOND_OPTIONS, LINE_OPTIONS, Options, Variant
from bot.tables import turns


class StubbornRules(LineRules):
    def cost(self, card: Card) -> int:
        return 7

    def call(self, game: Line, call: Call) -> Line:
        if call == "black":
            raise Refused("Only {red} is lucky here, 100% of the time.")
        return super().call(game, call)


class Stubborn(VariantCog):
    variant = Variant(
        key="stubborn",
        name="Stubborn Bridge",
        summary="Every hit costs 7.",
        help="Every hit costs **7**, and {black} cannot be called.",
        rules=StubbornRules,
        accepts=LINE_OPTIONS,
        defaults=Options(length=5, double_down=True),
    )

    def subcommands(self) -> list[Handler]:
        return [swallow]


class FlatRules(DiamondRules):
    def cost(self, row: int, card: Card) -> int:
        return 9


class Flat(VariantCog):
    variant = Variant(
        "flat", "Flat Duel", "Nine.", "Nine.", FlatRules, DIAMOND_OPTIONS, max_players=2
    )


async def swallow(interaction: discord.Interaction, sure: bool = True) -> None:
    """Take the hit as it is

    Args:
        sure: Whether you mean it
    """
    async with answering(interaction) as ctx:
        if not sure:
            raise Refused("Come back when you are sure.")
        await ctx.change(turns.play, ctx.user, "take")
