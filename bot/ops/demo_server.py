"""The demo's server, players and clock. All use of SimCord's private API is here, hence its pin."""

import asyncio
import re
import time
import webbrowser
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import discord
import simcord
from discord import AppCommandOptionType, app_commands
from simcord.preview import Preview

from bot.client import BridgeBot
from bot.ops import installed
from bot.ops.config import Config
from bot.ops.databases import open_database
from bot.ops.run import cancel_when_told_to_stop
from bot.store import games, people
from bot.store.database import Database
from bot.tables.guessing import USUAL_FROM_PLAYERS
from bot.ui.components import ButtonId

PLAYERS = ("ana", "ben", "cy", "dee", "eli", "flo", "gus", "hana", "ivo", "jo")
TICK_SECONDS = 0.25
# The fewest for two heats of a line game.
CUP_ENTRANTS = 7
PARTY_SIZE = 6
SWITCH = 'You play for everyone: switch players under "Viewing as", at the top.'
_COMMAND = re.compile(r"/bridge +(\w+)(.*)", re.DOTALL)


@dataclass
class Pages:
    """A preview shows one channel, so each channel and each thread has its own."""

    env: simcord.Env
    players: Sequence[Any]
    stack: AsyncExitStack
    previews: list[Preview] = field(default_factory=list)

    async def add(self, channel: Any) -> str:
        """Returns a link to it."""
        self.env._preview = None  # SimCord expects only one.
        preview = self.env.preview(channel, viewers=self.players, layout="channel")
        self.previews.append(await self.stack.enter_async_context(preview))
        return f"[#{channel.name}]({preview.url})"

    async def add_new_threads(self) -> list[Preview]:
        """The bot's own links are to Discord, so the first player posts some that work here."""
        known, count = {preview.channel.id for preview in self.previews}, len(self.previews)
        for parent in self.previews[:count]:
            links = [await self.add(t) for t in parent.channel.threads if t.id not in known]
            if links:
                await self.players[0].send(parent.channel, f"In the demo: {', '.join(links)}")
        return self.previews[count:]


async def serve_demo(language: str | None, *, open_browser: bool) -> None:
    async def sleep(seconds: float) -> None:
        await env.external_wait(asyncio.sleep(seconds), reason="a table's deadline")

    cancel_when_told_to_stop()
    with suppress(asyncio.CancelledError), TemporaryDirectory(prefix="bridge-demo-") as folder:
        config = Config(database_path=Path(folder, "demo.db"))
        async with open_database(config) as db, AsyncExitStack() as stack:
            env = simcord.Env(
                BridgeBot(config, db, cogs_dir=installed.cogs_dir(), sleep=sleep), settle_timeout=30
            )
            env.backend.bot_user.name = "Bridge"
            await env.start()
            stack.push_async_callback(env.shutdown)
            pages = await _set_the_scene(env, db, language, stack)
            lobby, free, *_ = pages.previews
            await stack.enter_async_context(_ticking(env, pages))
            print(f"The demo is at {lobby.url}")
            print(f"A free channel, for /bridge start, is at {free.url}")
            print('Switch players under "Viewing as". Ctrl+C stops it.', flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, lobby.url)
            closings = [asyncio.create_task(preview.wait_closed()) for preview in pages.previews]
            await asyncio.wait(closings, return_when=asyncio.FIRST_COMPLETED)


async def _set_the_scene(
    env: simcord.Env, db: Database, language: str | None, stack: AsyncExitStack
) -> Pages:
    """A lobby, a free channel, a party and two cups. The first player is a moderator."""
    guild = env.create_guild("Game night")
    names = ("bridge", "free", "party", "cup")
    bridge, free, party, cup = map(guild.create_text_channel, names)
    denied = discord.PermissionOverwrite(create_public_threads=False)
    plain_cup = guild.create_text_channel("no-threads", overwrites={guild.default_role: denied})
    powers = discord.Permissions(manage_guild=True, manage_messages=True)
    moderators = guild.create_role("Moderators", permissions=powers)
    players = [
        guild.add_member(env.create_user(name), roles=[moderators] if name == PLAYERS[0] else [])
        for name in PLAYERS
    ]
    host, *others = players
    for player in players:
        await people.update_preferences(db, player.id, language=language)
    await env.settle()

    pages = Pages(env, players, stack)
    links = [await pages.add(channel) for channel in (bridge, free, party, cup, plain_cup)]
    elsewhere = f"Commands: {links[1]}. A party: {links[2]}. Cups: {links[3]}, {links[4]}."
    await host.send(bridge, f"Press Deal. {SWITCH} {elsewhere}")
    await host.send(free, f"Type `/bridge start` here, or go back to {links[0]}.")
    await host.send(party, f"Press Start, and the games follow by themselves. {SWITCH}")
    for channel in (cup, plain_cup):
        await host.send(channel, f"Press Start, then Ready for each player. {SWITCH}")

    for channel, command, size in (
        (bridge, "start", USUAL_FROM_PLAYERS),
        (party, "party", PARTY_SIZE),
        (cup, "cup", CUP_ENTRANTS),
        (plain_cup, "cup", CUP_ENTRANTS),
    ):
        lobby = (await host.slash(channel, f"bridge {command}")).response
        game_id = await games.live_in_channel(db, channel.id)
        assert lobby and game_id
        for player in others[: size - 1]:
            await player.click(lobby, custom_id=str(ButtonId(game_id, "join")))
    return pages


@asynccontextmanager
async def _ticking(env: simcord.Env, pages: Pages) -> AsyncIterator[None]:
    """Move the simulated clock with the real one. SimCord does one thing at a time."""
    turn, bridge = asyncio.Lock(), cast(BridgeBot, env.bot).bridge

    async def act_in_turn(
        preview: Preview, context_id: str | None, body: Mapping[str, Any]
    ) -> dict[str, Any]:
        async with turn:
            env._preview, requests = preview, len(env.http_requests)
            # A tick may have republished the page since the browser last looked.
            revision = preview._get_page(context_id).revision
            preview._advance_presentation_time()  # Or countdowns would be read off an old clock.
            body = {**body, "published_revision": revision}
            result = await Preview._action(preview, context_id, body)
            if body.get("kind") == "send_message":
                player, typed = preview._get_page(context_id).viewer, str(body.get("content"))
                await run_typed(bridge, preview, player, typed)
                publish()
            elif len(env.http_requests) > requests:
                publish(but=context_id)
            return result

    def publish(but: str | None = None) -> None:
        """SimCord itself renews only the tab that acted."""
        for preview in pages.previews:
            preview._advance_presentation_time()
            for page in tuple(preview._pages.values()):
                if page.id != but and page.id in preview._pages and page is not preview._python:
                    preview._publish(page, reason="refresh")

    async def tick() -> None:
        last = time.perf_counter()
        while True:
            await asyncio.sleep(TICK_SECONDS)
            async with turn:
                requests, elapsed = len(env.http_requests), time.perf_counter() - last
                last += elapsed
                await env.advance_time(elapsed)
                take_turns(new := await pages.add_new_threads())
                if new or len(env.http_requests) > requests:
                    publish()

    def take_turns(previews: list[Preview]) -> None:
        for preview in previews:
            preview._action = partial(act_in_turn, preview)  # type: ignore[method-assign]

    take_turns(pages.previews)
    ticker = asyncio.create_task(tick())
    try:
        yield
    finally:
        ticker.cancel()
        with suppress(asyncio.CancelledError, simcord.SetupError):
            await ticker


async def run_typed(bridge: app_commands.Group, preview: Preview, player: Any, typed: str) -> None:
    """Any other message is only chat."""
    found = _COMMAND.fullmatch(typed.strip())
    if found is None:
        return
    name, (stray, *pairs) = found[1], re.split(r"\s(\w+):", found[2])
    try:
        command = bridge.get_command(name)
        if stray.strip() or not isinstance(command, app_commands.Command):
            raise ValueError("write it like `/bridge start variant:solo`")
        options = {
            option: _value(command.get_parameter(option), value.strip(), preview.viewers)
            for option, value in zip(pairs[::2], pairs[1::2], strict=True)
        }
        await player.slash(preview.channel, f"bridge {name}", **options)
    except (ValueError, simcord.SetupError) as error:
        await player.send(preview.channel, f"That did not run: {error}"[:300])


def _value(option: app_commands.Parameter | None, typed: str, players: Sequence[Any]) -> Any:
    """What does not convert is left as typed, for SimCord to refuse with the reason."""
    match option and option.type:
        case AppCommandOptionType.boolean:
            return {"true": True, "false": False}.get(typed.lower(), typed)
        case AppCommandOptionType.integer if typed.isdecimal():
            return int(typed)
        case AppCommandOptionType.user:
            return next((each for each in players if each.name == typed.lstrip("@")), typed)
    return typed
