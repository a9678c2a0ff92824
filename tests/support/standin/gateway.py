"""The stand-in's gateway: identify, heartbeat, dispatch, member queries and resume."""

import asyncio
import json
from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.support.standin import payloads
from tests.support.standin.places import KINDS

GUILD_MESSAGES = 1 << 9
HEARTBEAT, QUERY_MEMBERS = 1, 8


@dataclass
class Session:
    socket: web.WebSocketResponse
    shard: list
    intents: int
    sequence: int = 0
    sent: deque = field(default_factory=lambda: deque(maxlen=100))
    # Nothing gets through either way, and the connection stays open. Resuming ends it.
    silent: bool = False

    def serves(self, guild_id):
        """What happens outside any server goes to shard 0."""
        return ((guild_id or 0) >> 22) % self.shard[1] == self.shard[0]

    async def dispatch(self, name, data):
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": name, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        if not (self.socket.closed or self.silent):
            with suppress(ConnectionError):
                await self.socket.send_str(frame)


class Gateway:
    def __init__(self, places):
        self._places = places
        self.guilds = [payloads.GUILD_ID]
        self.unavailable = set()
        self.sessions = []
        self.identified = []
        self.resumes = 0
        self.refusing = False
        # The opcodes that bots have sent, and those that get no answer.
        self.received, self.ignored = Counter(), set()
        self._pings = {}  # By socket, what its next pong or its closing sets.

    async def dispatch(self, guild_id, name, data, intent=0):
        for session in self.sessions:
            if session.serves(guild_id) and session.intents & intent == intent:
                await session.dispatch(name, data)

    async def make_unavailable(self, guild_id):
        self.unavailable.add(guild_id)
        await self.dispatch(guild_id, "GUILD_DELETE", {"id": str(guild_id), "unavailable": True})

    async def make_available(self, guild_id):
        self.unavailable.discard(guild_id)
        await self.dispatch(guild_id, "GUILD_CREATE", self._guild(guild_id))

    async def drop(self):
        for session in self.sessions:
            await session.socket.close(code=4000)

    async def handle(self, request):
        if self.refusing:
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False, timeout=0.2, autoping=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type == WSMsgType.PONG:
                    self._ponged(socket)
                if frame.type != WSMsgType.TEXT:
                    continue
                sent = json.loads(frame.data)
                self.received[sent["op"]] += 1
                session = next((each for each in self.sessions if each.socket is socket), None)
                if sent["op"] in self.ignored or (session and session.silent):
                    continue
                if sent["op"] == HEARTBEAT:
                    await socket.send_json({"op": 11})
                elif sent["op"] == QUERY_MEMBERS:
                    await self._query_members(session, sent["d"])
                elif sent["op"] == 2:
                    await self._identify(socket, sent["d"], f"ws://{request.host}/gateway")
                elif sent["op"] == 6:
                    await self._resume(socket, sent["d"])
        self._ponged(socket)
        return socket

    async def round_trip(self):
        """Returns once the event loop of every connected bot has gone round."""
        for socket in [session.socket for session in self.sessions]:
            if not socket.closed:
                pong = self._pings.setdefault(socket, asyncio.Event())
                with suppress(ConnectionError):
                    await socket.ping()
                    await pong.wait()

    def _guild(self, guild_id):
        """With the text channels that were declared, and the bot's open threads."""
        declared = [p for p in self._places.values() if p.declared and p.kind == KINDS["text"]]
        channels, threads = (
            [place.channel_payload() for place in places if place.guild_id == guild_id]
            for places in (declared, self._places.threads(archived=False))
        )
        return payloads.guild(guild_id, channels, threads)

    def _ponged(self, socket):
        if pong := self._pings.pop(socket, None):
            pong.set()

    async def _identify(self, socket, data, url):
        session = Session(socket, data.get("shard", [0, 1]), data.get("intents", 0))
        guilds = [guild_id for guild_id in self.guilds if session.serves(guild_id)]
        ready = {
            "user": payloads.user(payloads.APP_ID),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in guilds],
            "session_id": str(len(self.sessions)),
            "resume_gateway_url": url,
            "shard": session.shard,
            "application": {"id": str(payloads.APP_ID), "flags": 0},
        }
        self.sessions.append(session)
        self.identified.append(data)
        await session.dispatch("READY", ready)
        for guild_id in guilds:
            if guild_id not in self.unavailable:
                await session.dispatch("GUILD_CREATE", self._guild(guild_id))

    async def _query_members(self, session, query):
        """Discord says nothing about a server that is not there."""
        if int(query["guild_id"]) in set(self.guilds) - self.unavailable:
            chunk = {"members": [], "chunk_index": 0, "chunk_count": 1, "nonce": query["nonce"]}
            await session.dispatch("GUILD_MEMBERS_CHUNK", chunk | {"guild_id": query["guild_id"]})

    async def _resume(self, socket, data):
        session = self.sessions[int(data["session_id"])]
        session.socket, session.silent = socket, False
        for sequence, frame in list(session.sent):
            if sequence > data["seq"]:
                await socket.send_str(frame)
        await session.dispatch("RESUMED", {})
        self.resumes += 1
