"""The commands for a game in progress. Discord shows each docstring as its description."""

import discord

from bot.commands.context import Context, answering
from bot.rules.events import Pick
from bot.tables import seating, turns


async def join(interaction: discord.Interaction) -> None:
    """Take a seat in this channel's game"""
    async with answering(interaction) as ctx:
        await ctx.change(seating.join, ctx.user)


async def leave(interaction: discord.Interaction) -> None:
    """Leave this channel's game"""
    async with answering(interaction) as ctx:
        await ctx.change(seating.leave, ctx.user)


async def flip(interaction: discord.Interaction, card: Pick | None = None) -> None:
    """Turn a card on your turn

    Args:
        card: Which card of the row, in a diamond duel
    """
    async with answering(interaction) as ctx:
        await ctx.change(turns.play, ctx.user, "flip", card)


async def table(interaction: discord.Interaction) -> None:
    """Bring the table down to the bottom of the channel"""
    async with answering(interaction) as ctx:
        await move_down(ctx)


async def move_down(ctx: Context) -> None:
    current = await ctx.table()
    current.require_live()
    await ctx.show(current.id, repost=True)


async def skip(interaction: discord.Interaction) -> None:
    """Skip the player whose turn it is (host or Manage Messages)"""
    async with answering(interaction) as ctx:
        await ctx.change(turns.skip, ctx.user)


async def kick(interaction: discord.Interaction, player: discord.User) -> None:
    """Remove a player from the game (host or Manage Messages)

    Args:
        player: Who to remove
    """
    async with answering(interaction) as ctx:
        await ctx.change(seating.kick, ctx.user, player.id)


async def stop(interaction: discord.Interaction) -> None:
    """End this channel's game (host or Manage Messages)"""
    async with answering(interaction) as ctx:
        await ctx.change(seating.stop, ctx.user)
