"""Clearing the second `/bridge` that a change of DEV_GUILD_ID leaves behind."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.delivery.failures import FAILURES, reason
from bot.ops.config import Config

log = logging.getLogger(__name__)

LISTED_TWICE = (
    "/bridge is listed twice in the server in DEV_GUILD_ID. The global one stays, because other "
    "servers or people may be using it. Unset DEV_GUILD_ID, or test with an app of its own."
)
# Looking costs a request for each server. In a larger bot, a copy is cleared when it is used.
MOST_SERVERS_SEARCHED = 100
_SECONDS_BETWEEN_SERVERS = 0.2


async def registered_copy(
    tree: app_commands.CommandTree[Any], guild_id: int | None
) -> app_commands.AppCommand | None:
    """The `/bridge` that Discord has for this one server, or with None for everywhere."""
    with suppress(discord.Forbidden, discord.NotFound):
        for command in await tree.fetch_commands(
            guild=discord.Object(guild_id) if guild_id else None
        ):
            if (command.name, command.guild_id) == ("bridge", guild_id):
                return command
    return None


def is_used_elsewhere(client: discord.Client, guild_ids: Collection[int], config: Config) -> bool:
    """Whether anyone outside DEV_GUILD_ID's server could miss the global command."""
    installs = client.application and client.application.approximate_user_install_count
    sees_every_server = len(config.shard_ids or ()) in (0, config.shard_count)
    return bool(installs) or not sees_every_server or set(guild_ids) != {config.dev_guild_id}


class Duplicates:
    """A run with DEV_GUILD_ID and one without each register `/bridge`, and Discord lists both."""

    def __init__(
        self, client: discord.Client, tree: app_commands.CommandTree[Any], config: Config
    ) -> None:
        self._client, self._tree, self._config = client, tree, config

    async def clear(self) -> None:
        guild_ids = [guild.id for guild in self._client.guilds]
        if self._config.dev_guild_id:
            if self._config.dev_guild_id in guild_ids:
                await self._clear(None)
        elif len(guild_ids) <= MOST_SERVERS_SEARCHED:
            for guild_id in guild_ids:
                await self._clear(guild_id)
                await asyncio.sleep(_SECONDS_BETWEEN_SERVERS)

    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        if not self._config.dev_guild_id and "guild_id" in (interaction.data or {}):
            await self._clear(interaction.guild_id)

    async def _clear(self, guild_id: int | None) -> None:
        """Never the only copy, as when Discord has just refused the new one."""
        try:
            stale = await registered_copy(self._tree, guild_id)
            if not (stale and await registered_copy(self._tree, self._config.dev_guild_id)):
                return
            guild_ids = [guild.id for guild in self._client.guilds]
            if guild_id:
                await stale.delete()
                log.info("Removed the /bridge that DEV_GUILD_ID left in server %d", guild_id)
            elif is_used_elsewhere(self._client, guild_ids, self._config):
                log.warning(LISTED_TWICE)
            else:
                await stale.delete()
                log.warning(
                    "Removed the global /bridge, as the bot is only in the server in DEV_GUILD_ID. "
                    "A start without DEV_GUILD_ID brings it back."
                )
        except FAILURES as error:
            log.warning("Could not clear a second /bridge (%s). Restart to retry.", reason(error))
