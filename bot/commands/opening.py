"""Opening a table, by `/bridge start` or by Rematch."""

import discord
from discord.app_commands import Range
from msgspec.structs import replace

from bot.commands.context import Context, answering
from bot.commands.permissions import require_posting
from bot.rules.line import Restart
from bot.rules.variant import Options
from bot.storage import servers
from bot.tables import lobby
from bot.tables.alarms import now
from bot.tables.table import Table


async def start(
    interaction: discord.Interaction,
    variant: str | None = None,
    double_down: bool | None = None,
    restart: Restart | None = None,
    timer: Range[int, 5, 120] | None = None,
    length: Range[int, 3, 20] | None = None,
    crossings: Range[int, 1, 5] | None = None,
) -> None:
    """Open a game in this channel

    Args:
        variant: Which game to play
        double_down: After a hit, call red or black: half or double
        restart: A hit sends the next attempt back to the first card
        timer: Seconds for each turn
        length: Cards in the first bridge (usually 10)
        crossings: Crossings to win a diamond duel (usually 3)
    """
    async with answering(interaction) as ctx:
        if variant is None:
            chosen = ctx.app.default_variant(
                (await servers.settings(ctx.app.db, ctx.guild_id)).variant
            )
        else:
            chosen = ctx.app.variant(variant)
        table = lobby.new_table(
            now(),
            game_id=interaction.id,
            guild_id=ctx.guild_id,
            channel_id=ctx.channel_id,
            host=ctx.user,
            variant=chosen,
            options=Options(double_down, restart, timer, length, crossings),
        )
        await _open(ctx, table)


async def rematch(ctx: Context) -> None:
    await _open(ctx, lobby.rematch(await ctx.table(), now(), ctx.user, ctx.interaction.id))


async def _open(ctx: Context, table: Table) -> None:
    require_posting(ctx.interaction)
    table = replace(table, text_only=not ctx.interaction.app_permissions.attach_files)
    if table.variant.solo:
        table = lobby.deal(table, now(), ctx.user, ctx.app.new_seed())
    table = await ctx.app.tables.open(table)
    await ctx.show(table.id, repost=True)
    if table.text_only and table.settings.pictures:
        await ctx.reply.whisper("I lack **Attach Files** here, so this game has no pictures.")
