"""Private reading matter: the rules, and a finished game's log."""

import discord

from bot.commands.context import Context, answering
from bot.rules.refusals import Refused
from bot.storage import servers
from bot.tables import saving
from bot.ui.game_log import game_log
from bot.ui.parts import Message
from bot.ui.rulebook import rulebook


async def rules(interaction: discord.Interaction, variant: str | None = None) -> None:
    """Read the rules

    Args:
        variant: Which game (the one in this channel, if you leave it out)
    """
    async with answering(interaction) as ctx:
        if variant is None and (table := await ctx.app.tables.in_channel(ctx.channel_id)):
            variant = table.variant_key
        await ctx.reply.whisper(await rules_page(ctx, variant))


async def rules_page(ctx: Context, key: str | None) -> Message:
    settings = await servers.settings(ctx.app.db, ctx.guild_id)
    variant = ctx.app.variant(key) if key else ctx.app.default_variant(settings.variant)
    return rulebook(variant, ctx.app.variants, settings.unit)


async def log_page(ctx: Context, page: int) -> Message:
    table = await ctx.table()
    if table.game is None or table.live:
        raise Refused("The log opens when the game is over.")
    record = await saving.record(ctx.app.db, table, table.game)
    return game_log(table, table.game.view(), record, max(1, page))
