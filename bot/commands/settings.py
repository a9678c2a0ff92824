"""A server's settings."""

import discord
from discord.app_commands import Range

from bot.commands.context import answering
from bot.rules.refusals import Refused
from bot.storage import servers
from bot.ui.parts import Message, text
from bot.ui.words import count, duration, parse_unit


async def settings(
    interaction: discord.Interaction,
    unit: str | None = None,
    pictures: bool | None = None,
    variant: str | None = None,
    idle: Range[int, 15, 600] | None = None,
) -> None:
    """See or change this server's settings (Manage Server)

    Args:
        unit: What penalties are counted in: points, push-ups or any short word
        pictures: Show a picture of the table
        variant: The game that a bare /bridge start opens
        idle: Seconds before an idle player is skipped
    """
    async with answering(interaction) as ctx:
        # Discord can restrict only the whole of /bridge, not one subcommand.
        if not interaction.permissions.manage_guild:
            raise Refused("Settings need **Manage Server**. For your own, use `/bridge me`.")
        if (unit, pictures, variant, idle) != (None, None, None, None):
            await servers.change_settings(
                ctx.app.db,
                ctx.guild_id,
                unit=None if unit is None else parse_unit(unit),
                pictures=pictures,
                variant=variant and ctx.app.variant(variant).key,
                idle=idle,
            )
            await ctx.app.tables.reload(lambda table: table.guild_id == ctx.guild_id)
        current = await servers.settings(ctx.app.db, ctx.guild_id)
        page = text(
            "### This server's settings",
            f"`unit`: **{count(1, current.unit)}, {count(2, current.unit)}**",
            f"`pictures`: **{'on' if current.pictures else 'off'}**",
            f"`variant`: **{ctx.app.default_variant(current.variant).name}**",
            f"`idle`: **{duration(current.idle)}** before a skip, "
            f"with a reminder at {duration(current.idle / 3)}",
            "-# To change one, add it: `/bridge settings unit:points`.",
        )
        await ctx.reply.whisper(Message([page]))
