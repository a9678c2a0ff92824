"""The demo's server, players and clock. All use of SimCord's private API is here, hence its pin."""

import asyncio
import time
import webbrowser
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from simcord.preview import Preview

from bot.client import BridgeBot
from bot.config import Config
from bot.storage import open_database

PLAYERS = ("ana", "ben", "cy", "dee")
SEATED = 3
TICK_SECONDS = 0.25


async def serve_demo(*, open_browser: bool) -> None:
    async def sleep(seconds: float) -> None:
        await env.external_wait(asyncio.sleep(seconds), reason="a table's deadline")

    with TemporaryDirectory(prefix="bridge-demo-") as folder:
        config = Config(database_path=Path(folder, "demo.db"))
        async with open_database(config) as db:
            env = simcord.Env(BridgeBot(config, db, sleep=sleep), settle_timeout=30)
            env.backend.bot_user.name = "Bridge"
            await env.start()
            try:
                async with await _party(env) as preview, _ticking(env, preview):
                    print(f"The demo is at {preview.url}", flush=True)
                    print('Switch players under "Viewing as". Ctrl+C stops it.', flush=True)
                    if open_browser:
                        await asyncio.to_thread(webbrowser.open, preview.url)
                    await preview.wait_closed()
            finally:
                await env.shutdown()


async def _party(env: simcord.Env) -> Preview:
    """A channel with a lobby waiting. The first player may also use the moderators' commands."""
    guild = env.create_guild("Game night")
    channel = guild.create_text_channel("bridge")
    powers = discord.Permissions(manage_guild=True, manage_messages=True)
    moderators = guild.create_role("Moderators", permissions=powers)
    players = [
        guild.add_member(env.create_user(name), roles=[moderators] if name == PLAYERS[0] else [])
        for name in PLAYERS
    ]
    await env.settle()
    lobby = (await players[0].slash(channel, "bridge start")).response
    assert lobby
    for player in players[1:SEATED]:
        await player.click(lobby, label="Join")
    return env.preview(channel, viewers=players, layout="channel")


@asynccontextmanager
async def _ticking(env: simcord.Env, preview: Preview) -> AsyncIterator[None]:
    """Move the simulated clock with the real one. SimCord does one thing at a time."""
    turn = asyncio.Lock()
    act = preview._action

    async def act_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turn:
            # A tick may have republished the page since the browser last looked.
            revision = preview._get_page(context_id).revision
            preview._advance_presentation_time()  # Or countdowns would be read off an old clock.
            return await act(context_id, {**body, "published_revision": revision})

    async def tick() -> None:
        last = time.perf_counter()
        while True:
            await asyncio.sleep(TICK_SECONDS)
            async with turn:
                requests, elapsed = len(env.http_requests), time.perf_counter() - last
                last += elapsed
                await env.advance_time(elapsed)
                if len(env.http_requests) > requests:
                    await preview.refresh()

    preview._action = act_in_turn  # type: ignore[method-assign]
    ticker = asyncio.create_task(tick())
    try:
        yield
    finally:
        ticker.cancel()
        with suppress(asyncio.CancelledError, simcord.SetupError):
            await ticker
