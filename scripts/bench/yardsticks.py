"""Bots to measure against. Run as `python -m scripts.bench.yardsticks floor|text|picture`."""

import asyncio
import sys
from collections.abc import Callable, Coroutine
from itertools import count
from typing import Any

import aiosqlite
import discord
from discord.ext import commands

from tests.support.standin.payloads import TOKEN

# The handler of `/bridge start`.
Start = Callable[[discord.Interaction[Any]], Coroutine[Any, Any, None]]


def floor(bot: commands.Bot, db: aiosqlite.Connection) -> Start:
    """The least that a durable bot can do: one synced write, and a one-line V2 edit."""
    presses, writing = count(), asyncio.Lock()

    def view(number: int) -> discord.ui.LayoutView:
        layout = discord.ui.LayoutView(timeout=None)
        layout.add_item(discord.ui.TextDisplay(f"Press {number}"))
        layout.add_item(discord.ui.ActionRow(discord.ui.Button(label="Flip", custom_id="flip")))
        layout.stop()
        return layout

    @bot.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        number = next(presses)
        if interaction.message:
            async with writing:
                await db.execute("INSERT INTO presses VALUES (?)", (number,))
                await db.commit()
            await interaction.response.edit_message(view=view(number))

    async def start(interaction: discord.Interaction) -> None:
        await interaction.response.send_message(view=view(0))

    return start


def peer(picture: bool) -> Start:
    """The discord-games package's 2048 with buttons. It saves nothing."""
    from discord_games.button_games import BetaTwenty48

    async def start(interaction: discord.Interaction[commands.Bot]) -> None:
        context = await commands.Context.from_interaction(interaction)
        await BetaTwenty48(render_image=picture).start(context)

    return start


async def main(kind: str) -> None:
    intents = discord.Intents(guilds=True)
    bot = commands.Bot("!", intents=intents, max_messages=None, guild_ready_timeout=0.1)
    async with aiosqlite.connect("floor.db") as db, bot:
        await db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE presses (number)"
        )
        group = discord.app_commands.Group(name="bridge", description="A yardstick")
        group.command()(floor(bot, db) if kind == "floor" else peer(kind == "picture"))
        bot.tree.add_command(group)

        @bot.event
        async def on_ready() -> None:
            print("Ready as", kind, flush=True)

        await bot.start(TOKEN)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
