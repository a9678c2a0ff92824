"""Registering `/bridge` with Discord."""

import logging
from typing import Any

import discord
from discord import app_commands

from bot.config import Config
from bot.delivery.failures import reason

log = logging.getLogger(__name__)


async def register_commands(
    tree: app_commands.CommandTree[Any], bridge: app_commands.Group, config: Config
) -> None:
    """Of several processes, the one with shard 0, or with DEV_GUILD_ID's, does it for all."""
    guild = discord.Object(config.dev_guild_id) if config.dev_guild_id else None
    tree.add_command(bridge, guild=guild, override=True)
    if not config.serves(config.dev_guild_id):
        return
    try:
        await _sync(tree, bridge, guild)
    except discord.HTTPException as error:
        remedy = "Restart to try again."
        if guild and error.status in (403, 404):
            remedy = "Invite the bot to the server in DEV_GUILD_ID, or check that id."
        log.warning("Discord did not take the commands (%s). %s", reason(error), remedy)


async def _sync(
    tree: app_commands.CommandTree[Any], bridge: app_commands.Group, guild: discord.Object | None
) -> None:
    if guild is None:
        try:
            await tree.sync()
        except discord.HTTPException as error:
            if error.status != 400:
                raise
        else:
            return
    bridge.allowed_installs = app_commands.AppInstallationType(guild=True)
    bridge.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=guild is None)
    await tree.sync(guild=guild)
    if guild is None:
        log.warning(
            "/bridge works in servers only. To play in any chat, tick User Install on the "
            "Installation page of Discord's Developer Portal, and restart."
        )
