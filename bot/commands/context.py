"""What a handler works with, and the one place where its errors are answered."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, ParamSpec

import discord

from bot.commands.flood import FloodGuard
from bot.rules.refusals import Refused, Surplus
from bot.rules.variant import Variant
from bot.storage.database import Database, StorageError
from bot.tables.service import Action, AlreadyApplied, Tables
from bot.tables.table import Table, User
from bot.ui.display import Display
from bot.ui.notices import receipt
from bot.ui.reply import Reply

log = logging.getLogger(__name__)
P = ParamSpec("P")

APOLOGY = "Sorry, something went wrong on my side. Your game is safe: check the table and go on."
STORAGE_APOLOGY = (
    "Sorry, I can't reach my notes just now. Your game is safe: try again in a moment."
)


@dataclass(frozen=True)
class App:
    db: Database
    tables: Tables
    display: Display
    variants: Mapping[str, Variant]
    new_seed: Callable[[], str]
    flood: FloodGuard = field(default_factory=FloodGuard)
    # The handlers now running, which a shutdown gives a moment to finish.
    busy: set[asyncio.Task[Any]] = field(default_factory=set)

    def variant(self, key: str) -> Variant:
        if key not in self.variants:
            raise Refused("That game is no longer on offer. Pick another.")
        return self.variants[key]

    def default_variant(self, key: str | None) -> Variant:
        return self.variants.get(key or "") or next(iter(self.variants.values()))


class Context:
    """One command or press."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.app: App = interaction.client.app
        self.interaction = interaction
        self.reply = Reply(interaction)
        self.guild_id: int = interaction.guild_id or 0
        self.channel_id: int = interaction.channel_id or 0
        moderator = interaction.permissions.manage_messages
        self.user = User(interaction.user.id, interaction.user.display_name, moderator)
        # The game that a pressed button names. A command means the channel's game.
        self.game_id: int | None = None
        self.has_drawn = False

    async def table(self) -> Table:
        if self.game_id is None:
            table = await self.app.tables.in_channel(self.channel_id)
        else:
            table = await self.app.tables.get(self.game_id)
        if table is None:
            raise Refused("There is no game in this channel. `/bridge start` begins one.")
        if table.channel_id != self.channel_id:
            raise Refused("That button belongs to a game in another channel.")
        return table

    async def change(self, action: Action[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply an action to the table, and show the result."""
        game_id = (await self.table()).id
        table = await self.app.tables.change(game_id, self.interaction.id, action, *args, **kwargs)
        if self.interaction.message:
            await self.show(game_id)
        else:
            await asyncio.gather(self.reply.whisper(receipt(table)), self.show(game_id))

    async def show(self, game_id: int, *, repost: bool = False) -> None:
        self.has_drawn = True
        reply = self.reply if repost or self.interaction.message else None
        await self.app.display.show(game_id, reply, repost=repost)


@asynccontextmanager
async def answering(interaction: discord.Interaction[Any]) -> AsyncIterator[Context]:
    """Wrap every handler in this: the user gets an answer whatever happens inside."""
    ctx, task = Context(interaction), asyncio.current_task()
    assert task
    ctx.app.busy.add(task)
    try:
        try:
            yield ctx
        except Surplus:
            pass
        except Refused as refusal:
            await ctx.reply.whisper(str(refusal))
        await ctx.reply.finish()
        # Any command brings back a table that was deleted.
        unchecked = interaction.message is None and not ctx.has_drawn
        if unchecked and (table := await ctx.app.tables.in_channel(ctx.channel_id)):
            await ctx.show(table.id)
    except AlreadyApplied:
        pass
    except Exception as error:
        if not interaction.client.is_closed():
            await apologise(ctx.reply, error)
    finally:
        ctx.app.busy.discard(task)
        ctx.reply.stop_watching()


async def apologise(reply: Reply, error: Exception) -> None:
    log.error("Interaction %d failed", reply.interaction.id, exc_info=error)
    with suppress(discord.HTTPException):
        await reply.whisper(STORAGE_APOLOGY if isinstance(error, StorageError) else APOLOGY)
