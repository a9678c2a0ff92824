"""A stand-in for Discord on loopback, for what SimCord cannot do: races, faults and signals."""

import asyncio
import json
import re
import time
from collections import deque
from dataclasses import dataclass, field
from fnmatch import fnmatch
from itertools import count

from aiohttp import web

from tests.screen import Screen
from tests.standin import payloads
from tests.standin.gateway import Gateway
from tests.standin.payloads import APP_ID, EPHEMERAL, GUILD_ID


class Refusal(Exception):
    """Its arguments are the HTTP status and Discord's error code."""


@dataclass
class Fault:
    route: str  # Such as "POST /interactions/*".
    status: int | None = None
    code: int = 0
    delay: float = 0
    times: int = 1
    # Whether the request takes effect although its reply is an error.
    applied: bool = False


@dataclass
class Interaction:
    id: int
    channel_id: int
    message_id: int | None
    sent_at: float = 0
    answered_at: float | None = None
    # When the first request arrived that changed what the user sees.
    shown_at: float | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    shown: asyncio.Event = field(default_factory=asyncio.Event)
    whispers: list = field(default_factory=list)
    upload_size: int = 0


class Discord:
    def __init__(self):
        self.gateway = Gateway()
        self.messages = {}
        self.commands = []
        self.faults = []
        self.latency = 0
        self.requests = deque(maxlen=10_000)
        self.request_count = 0
        # Called with the id of a public message whenever it is posted or edited.
        self.watcher = lambda message_id: None
        self._interactions = {}
        self._ids = count(int(time.time() * 1000 - 1_420_070_400_000) << 22)

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/gateway", self.gateway.handle)
        app.router.add_route("*", "/api/v10{path:.*}", self._handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def screen(self, message_id):
        message = self.messages[message_id]
        private = bool(message["flags"] & EPHEMERAL)
        return Screen(message_id, message["components"], message["content"], private)

    def channel(self, channel_id):
        """What everyone sees there, oldest first."""
        ids = (key for key, m in self.messages.items() if m["channel_id"] == str(channel_id))
        return [screen for screen in map(self.screen, ids) if not screen.private]

    def post(self, channel_id, body):
        message_id = next(self._ids)
        self.messages[message_id] = payloads.message(message_id, channel_id)
        return self._edit(message_id, body)

    async def command(self, user_id, channel_id, name, guild_id=GUILD_ID, **options):
        return await self._send(guild_id, channel_id, user_id, 2, payloads.command(name, options))

    async def press(self, user_id, message_id, custom_id, guild_id=GUILD_ID, times=1):
        channel_id = int(self.messages[message_id]["channel_id"])
        data = {"component_type": 2, "custom_id": custom_id}
        return await self._send(guild_id, channel_id, user_id, 3, data, message_id, times)

    async def _send(self, guild_id, channel_id, user_id, kind, data, message_id=None, times=1):
        sent = Interaction(next(self._ids), channel_id, message_id)
        payload = payloads.interaction(sent.id, guild_id, channel_id, user_id, kind, data)
        if message_id:
            payload["message"] = self.messages[message_id]
        self._interactions[payload["token"]] = sent
        if len(self._interactions) > 5000:
            del self._interactions[next(iter(self._interactions))]
        sent.sent_at = time.perf_counter()
        for _ in range(times):
            await self.gateway.dispatch(guild_id, "INTERACTION_CREATE", payload)
        return sent

    async def _handle(self, request):
        try:
            raw = await request.read()
        except ConnectionError:  # The bot was killed part-way through.
            return web.Response(status=400)
        arrived = time.perf_counter()
        route = f"{request.method} {request.match_info['path']}"
        self.requests.append((arrived, route))
        self.request_count += 1
        fault = next((f for f in self.faults if f.times and fnmatch(route, f.route)), Fault(""))
        fault.times -= 1
        status, reply = 200, None
        try:
            if request.headers.get("Authorization") not in (None, f"Bot {payloads.TOKEN}"):
                raise Refusal(401, 0)
            if fault.applied or not fault.status:
                reply = self._serve(route, *_parse(raw, request.content_type), arrived)
            if fault.status:
                raise Refusal(fault.status, fault.code)
        except Refusal as refusal:
            status, code = refusal.args
            reply = {"code": code, "message": "refused", "retry_after": 0.3, "global": False}
        body = json.dumps(reply).encode()
        if fault.delay or self.latency:
            await asyncio.sleep(fault.delay + self.latency)
        headers = {"Content-Type": "application/json", "Via": "1.1 google"}
        return web.Response(body=body, status=status, headers=headers)

    def _serve(self, route, body, upload_size, arrived):
        match re.split("[ /]+", route):
            case ["POST", "interactions", _, token, "callback"]:
                return self._callback(self._interactions[token], body, upload_size, arrived)
            case [method, "webhooks", _, token, *original]:
                sent = self._interactions[token]
                if sent.answered_at is None:
                    raise Refusal(404, 10015)
                if method == "GET":
                    return self._edit(sent.message_id, {})
                reply = self._edit(sent.message_id, body) if original else None
                return self._show(sent, reply or self.post(sent.channel_id, body), arrived)
            case ["POST", "channels", channel_id, "messages"]:
                return self.post(int(channel_id), body)
            case ["PATCH", "channels", _, "messages", message_id]:
                return self._edit(int(message_id), body)
            case ["DELETE", "channels", _, "messages", message_id]:
                self._edit(int(message_id), {})
                return self.messages.pop(int(message_id))
            case [method, "applications", *_, "commands"]:
                if method == "PUT":
                    self.commands = [{**c, "id": "1", "application_id": APP_ID} for c in body]
                return self.commands
            case ["GET", "users", "@me"]:
                return payloads.user(APP_ID)
            case ["GET", "oauth2", "applications", "@me"]:
                return payloads.application()
        raise Refusal(404, 0)

    def _callback(self, sent, body, upload_size, arrived):
        if sent.answered_at is not None:
            raise Refusal(400, 40060)
        if arrived - sent.sent_at > 3:
            raise Refusal(404, 10062)
        kind, reply = body["type"], {"interaction": {"id": str(sent.id), "type": 3}}
        if kind in (4, 5):
            sent.message_id = int(self.post(sent.channel_id, body.get("data", {}))["id"])
            reply["interaction"]["response_message_id"] = str(sent.message_id)
        if kind in (4, 7):
            message = self._edit(sent.message_id, body["data"] if kind == 7 else {})
            reply["resource"] = {"type": kind, "message": self._show(sent, message, arrived)}
        sent.answered_at, sent.upload_size = arrived, upload_size
        sent.answered.set()
        return reply

    def _show(self, sent, message, arrived):
        if message["flags"] & EPHEMERAL:
            sent.whispers.append(self.screen(int(message["id"])).text)
        sent.shown_at = sent.shown_at or arrived
        sent.shown.set()
        return message

    def _edit(self, message_id, body):
        if message_id not in self.messages:
            raise Refusal(404, 10008)
        message = self.messages[message_id]
        message["flags"] |= body.get("flags") or 0
        message.update(
            {key: body[key] for key in ("content", "components", "embeds") if body.get(key)}
        )
        if body and not message["flags"] & EPHEMERAL:
            self.watcher(message_id)
        return message


def _parse(raw, content_type):
    """The JSON of a request, and the size of its upload."""
    if content_type != "multipart/form-data":
        return json.loads(raw or "{}"), 0
    boundary = raw[: raw.index(b"\r\n")]
    parts = [part.partition(b"\r\n\r\n")[2][:-2] for part in raw.split(boundary)[1:-1]]
    return json.loads(parts[0]), len(parts[1])
