import asyncio

import aiohttp
import discord as dpy
import pytest
import yarl

from tests.support.standin.payloads import APP_ID, TOKEN
from tests.support.standin.server import Discord


class Http:
    """Plain requests, which no library retries or paces."""

    def __init__(self, session, port):
        self._session, self._base = session, f"http://127.0.0.1:{port}/api/v10"

    async def send(self, method, path, body=None):
        """The reply's JSON, or else its status and error code. `last` keeps the response."""
        async with self._session.request(method, self._base + path, json=body) as self.last:
            self.body = await self.last.json() if self.last.status != 204 else None
        return self.body if self.last.ok else (self.last.status, self.body["code"])

    async def answer(self, sent, kind, **data):
        path = f"/interactions/{sent.id}/{sent.token}/callback"
        return await self.send("POST", path, {"type": kind, "data": data})

    async def follow_up(self, sent, **body):
        return await self.send("POST", f"/webhooks/{APP_ID}/{sent.token}", body)

    async def own(self, method, sent, which="@original", **body):
        return await self.send(method, f"/webhooks/{APP_ID}/{sent.token}/messages/{which}", body)

    async def post(self, channel_id, **body):
        return await self.send("POST", f"/channels/{channel_id}/messages", body)

    async def edit(self, channel_id, message_id, **body):
        return await self.send("PATCH", f"/channels/{channel_id}/messages/{message_id}", body)


class Client(dpy.Client):
    async def hears(self, event, happening):
        heard = asyncio.ensure_future(self.wait_for(event, timeout=20))
        await happening
        return await heard


@pytest.fixture
async def discord():
    async with Discord() as opened:
        yield opened


@pytest.fixture
async def http(discord):
    async with aiohttp.ClientSession() as session:
        yield Http(session, discord.port)


@pytest.fixture
async def client(discord, monkeypatch):
    """discord.py, connected to the stand-in."""
    address = f"127.0.0.1:{discord.port}"
    monkeypatch.setattr(dpy.http.Route, "BASE", f"http://{address}/api/v10")
    gateway = yarl.URL(f"ws://{address}/gateway")
    monkeypatch.setattr(dpy.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    intents = dpy.Intents(guilds=True, guild_messages=True)
    async with Client(intents=intents, guild_ready_timeout=0.02) as client:
        await client.login(TOKEN)
        running = asyncio.create_task(client.connect(reconnect=False))
        await asyncio.wait_for(client.wait_until_ready(), 20)
        yield client
    await running
