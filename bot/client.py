"""The Discord client: it wires the parts together and listens to the gateway."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cog import bridge_command, discover, variants_of
from bot.commands.buttons import on_press
from bot.commands.context import App, apologise
from bot.commands.permissions import invite_link
from bot.config import Config
from bot.storage.database import Database
from bot.tables import seating
from bot.tables.alarms import Sleep
from bot.tables.retention import Retention
from bot.tables.service import Tables
from bot.ui.display import Display
from bot.ui.painter import Painter
from bot.ui.reply import NO_PINGS, Reply, describe

log = logging.getLogger(__name__)

FINISHING_SECONDS = 0.7


def secret_seed() -> str:
    return secrets.token_hex(32)


class _Tree(app_commands.CommandTree[Any]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Reached only before a handler runs, as with a command that has since changed."""
        await apologise(Reply(interaction), error)


class BridgeBot(commands.Bot):
    def __init__(
        self,
        config: Config,
        db: Database,
        *,
        sleep: Sleep = asyncio.sleep,
        new_seed: Callable[[], str] = secret_seed,
        **options: Any,
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=NO_PINGS,
            max_messages=None,
            guild_ready_timeout=0.5,
            **options,
        )
        self.config = config
        self._variant_cogs = discover()
        variants = variants_of(self._variant_cogs)
        tables = Tables(config, db, variants, lambda game: self.app.display.announce(game), sleep)
        display = Display(Painter(self, tables, variants), sleep)
        self.app: App = App(db, tables, display, variants, new_seed)
        self._deadlines = tables.deadlines
        self._retention = Retention(config, db, sleep)
        self._dev_guild = discord.Object(config.dev_guild_id) if config.dev_guild_id else None

    async def setup_hook(self) -> None:
        for cog in self._variant_cogs:
            await self.add_cog(cog)
        self.tree.add_command(
            bridge_command(self._variant_cogs, self.config), guild=self._dev_guild
        )
        await self.app.tables.recover()
        log.info("Invite the bot to a server: %s", invite_link(self.application_id or 0))
        # Of several processes, the one with shard 0 syncs for all.
        if self.config.serves(self.config.dev_guild_id or 0):
            await self._sync_commands()

    async def close(self) -> None:
        if self.app.busy:
            await asyncio.wait(self.app.busy, timeout=FINISHING_SECONDS)
        await self._deadlines.close()
        await self.app.display.close()
        await self._retention.close()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await on_press(interaction)

    async def on_ready(self) -> None:
        log.info("Ready as %r. Servers: %d", str(self.user), len(self.guilds))
        await self.app.tables.recover()  # In a deploy, the old process has been opening games.
        await self.on_resumed()
        await self._retention.reconcile({guild.id for guild in self.guilds})

    async def on_resumed(self) -> None:
        self._deadlines.came_online(0)

    async def on_disconnect(self) -> None:
        self._deadlines.went_offline(0)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._retention.returned(guild.id)
        if guild.id == self.config.dev_guild_id:
            await self._sync_commands()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._retention.removed(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._end_game_in(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._end_game_in(event.thread_id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        state = event.data["thread_metadata"]
        if state.get("archived") or state.get("locked"):
            await self._end_game_in(event.thread_id)

    async def _end_game_in(self, channel_id: int) -> None:
        if table := await self.app.tables.in_channel(channel_id):
            await self.app.tables.change(table.id, None, seating.close, "abandoned")

    async def _sync_commands(self) -> None:
        try:
            await self.tree.sync(guild=self._dev_guild)
        except discord.HTTPException as error:
            remedy = "Restart to try again."
            if self._dev_guild and error.status in (403, 404):
                remedy = "Invite the bot to the server in DEV_GUILD_ID, or check that id."
            log.warning("Discord did not take the commands (%s). %s", describe(error), remedy)


class ShardedBridgeBot(BridgeBot, discord.AutoShardedClient):
    """The same bot on some of Discord's shards, each of which comes and goes by itself."""

    async def setup_hook(self) -> None:
        for shard in self.shard_ids or range(self.shard_count):
            self._deadlines.went_offline(shard)
        await super().setup_hook()

    async def on_resumed(self) -> None:
        self._deadlines.wake()

    async def on_disconnect(self) -> None:
        pass

    async def on_shard_ready(self, shard: int) -> None:
        self._deadlines.came_online(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._deadlines.came_online(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._deadlines.went_offline(shard)


def create_bot(config: Config, db: Database) -> BridgeBot:
    if config.shard_count is None:
        return BridgeBot(config, db)
    return ShardedBridgeBot(config, db, shard_count=config.shard_count, shard_ids=config.shard_ids)
