"""A stand-in for Discord on loopback, for what SimCord cannot do: races, faults and limits."""

import asyncio
import time
from collections import deque
from itertools import count

from aiohttp import web

from tests.support.standin import inputs, payloads
from tests.support.standin.faults import Fault, Refusal
from tests.support.standin.gateway import GUILD_MESSAGES, Gateway
from tests.support.standin.inputs import User
from tests.support.standin.interactions import Interaction, Interactions
from tests.support.standin.limits import Limits
from tests.support.standin.messages import Messages
from tests.support.standin.payloads import COMMAND, COMPONENT, EVERYTHING, MODAL_SUBMIT
from tests.support.standin.places import KINDS, Places
from tests.support.standin.rest import Rest

__all__ = ["Discord", "Fault", "User"]

UPLOAD_BYTES = 10 * 2**20


def _forwarded(part, name):
    return property(
        lambda self: getattr(getattr(self, part), name),
        lambda self, value: setattr(getattr(self, part), name, value),
    )


class Discord:
    rate_limits = _forwarded("limits", "enforced")
    global_429s = _forwarded("limits", "global_429s")
    channel_429s = _forwarded("limits", "channel_429s")
    token_life = _forwarded("interactions", "token_life")
    blocked_words = _forwarded("interactions", "blocked_words")
    # With n, every nth interaction can be answered, but its token is unknown after that.
    lose_every_nth_token = _forwarded("interactions", "lose_every")

    def __init__(self):
        self._ids = count(int(time.time() * 1000 - 1_420_070_400_000) << 22)
        self.limits, self.places = Limits(), Places()
        self.gateway = Gateway(self.places)
        self.most_open_threads = 1000
        self.messages = Messages(self._ids, lambda message_id: self.watcher(message_id))
        self.interactions = Interactions(self.messages)
        self.commands = []
        self.faults = []
        self.latency = 0
        self.requests = deque(maxlen=10_000)
        self.request_count = self.request_bytes = self.uploads = 0
        self.under_way = set()  # The task of each request.
        self.refusals = deque(maxlen=10_000)  # The status and the route of each.
        # Given a route that none of `faults` strikes, it may return a fault.
        self.random_fault = lambda route: None
        # Called with the id of a public message whenever it is posted or edited.
        self.watcher = lambda message_id: None
        self.user_installs = True  # The switch in the Developer Portal.
        self.locale = self.guild_locale = "en-US"
        # By user id, for those who differ from `locale` or lack some permission.
        self.locales, self.permissions = {}, {}
        self.nicknames = {}
        self.thread_event_delay = 0

    async def __aenter__(self):
        app = web.Application(client_max_size=UPLOAD_BYTES)
        app.router.add_get("/gateway", self.gateway.handle)
        app.router.add_route("*", "/api/v10{path:/.*}", Rest(self).handle)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        # aiohttp logs an error for a request that ends just as its patience does.
        for task in self.under_way:
            task.cancel()
        await asyncio.gather(*self.under_way, return_exceptions=True)
        await self._runner.cleanup()

    # What can be seen.

    def screen(self, message_id):
        return self.messages.screen(message_id)

    def channel(self, channel_id):
        """What everyone sees there, oldest first."""
        ids = (key for key, m in self.messages.items() if m["channel_id"] == str(channel_id))
        return [screen for screen in map(self.screen, ids) if not screen.private]

    def pinged(self, channel_id):
        """Whom new messages there have notified, oldest first."""
        return [ping.who for ping in self.messages.pings if ping.channel_id == channel_id]

    # What people do. `guild_id` puts a channel that was never declared in that server.

    async def command(self, user_id, channel_id, name, guild_id=None, **options):
        place = self._place(channel_id, guild_id)
        data = inputs.command(name, options, in_server=place.guild_id is not None)
        return await self._send(place, user_id, COMMAND, data)

    async def press(self, user_id, message_id, custom_id, guild_id=None, times=1):
        place = self._place(int(self.messages[message_id]["channel_id"]), guild_id)
        data = {"component_type": 2, "custom_id": custom_id}
        return await self._send(place, user_id, COMPONENT, data, message_id, times)

    async def pick(self, user_id, message_id, custom_id, *values):
        place = self.places[int(self.messages[message_id]["channel_id"])]
        data = inputs.pick(custom_id, values, in_server=place.guild_id is not None)
        return await self._send(place, user_id, COMPONENT, data, message_id)

    async def submit(self, opened, values):
        """Fill in, by custom id, the modal that answered the interaction `opened`."""
        data = inputs.submission(opened.modal, values)
        return await self._send(opened.place, opened.user_id, MODAL_SUBMIT, data, opened.message_id)

    async def delete_message(self, message_id):
        place = self.places[int(self.messages.pop(message_id)["channel_id"])]
        if place.guild_id and place.kind.bot_has_access:
            ids = {"id": message_id, "channel_id": place.channel_id, "guild_id": place.guild_id}
            event = {key: str(value) for key, value in ids.items()}
            await self.gateway.dispatch(place.guild_id, "MESSAGE_DELETE", event, GUILD_MESSAGES)

    async def update_thread(self, channel_id, *, locked=None, archived=None, tokens_fail=None):
        place = self.places[channel_id]
        assert place.kind in (KINDS["thread"], KINDS["private_thread"]), "declare it a thread"
        changes = {"locked": locked, "archived": archived, "tokens_fail": tokens_fail}
        vars(place).update({name: value for name, value in changes.items() if value is not None})
        if place.kind.bot_has_access:
            await self.gateway.dispatch(place.guild_id, "THREAD_UPDATE", place.channel_payload())

    async def delete_thread(self, channel_id):
        place = self.places[channel_id]
        place.deleted = True
        await self.gateway.dispatch(place.guild_id, "THREAD_DELETE", place.channel_payload())

    # What Discord is like, and what befalls it.

    def declare(self, channel_id, kind="text", *, guild_id=None, **details):
        """`kind` is one of `places.KINDS`, and `details` are fields of `Place`."""
        place = self.places.declare(channel_id, KINDS[kind], guild_id, details)
        assert place.kind.has_bot_user or place.guild_id not in self.gateway.guilds
        return place

    def post(self, channel_id, body):
        """Post as the bot's token does."""
        return self.messages.post(channel_id, body, parsed=("users", "roles", "everyone"))

    async def make_thread(self, parent, body):
        """As the bot's token does. Discord says so in the channel."""
        parent.check_bot_token(posting=True)
        if parent.kind != KINDS["text"] or body.get("type") != 11:
            raise Refusal(400, 50024)
        if len(self.places.threads(archived=False)) >= self.most_open_threads:
            raise Refusal(400, 160006)
        where = {"guild_id": parent.guild_id, "parent_id": parent.channel_id}
        thread = self.declare(next(self._ids), "thread", **where).channel_payload()
        self.post(parent.channel_id, {"content": f"Bridge started a thread: {body['name']}"})
        created = thread | {"newly_created": True}
        announcing = self._announce_thread(parent.guild_id, created)
        if self.thread_event_delay:
            self.under_way.add(task := asyncio.create_task(announcing))
            task.add_done_callback(self.under_way.discard)
        else:
            await announcing
        return thread

    async def _announce_thread(self, guild_id, thread):
        await asyncio.sleep(self.thread_event_delay)
        await self.gateway.dispatch(guild_id, "THREAD_CREATE", thread)

    def expire_tokens(self):
        self.interactions.expire_all()

    async def begin_outage(self, guild_id=payloads.GUILD_ID, *, requests_fail=True):
        if requests_fail:
            self.places.outages.add(guild_id)
        await self.gateway.make_unavailable(guild_id)

    async def end_outage(self, guild_id=payloads.GUILD_ID):
        self.places.outages.discard(guild_id)
        await self.gateway.make_available(guild_id)

    def _place(self, channel_id, guild_id):
        place = self.places[channel_id]
        if guild_id and not place.declared:
            place.guild_id = guild_id
        return place

    async def _send(self, place, user_id, kind, data, message_id=None, times=1):
        sent = Interaction(next(self._ids), kind, user_id, place, message_id)
        permissions = self.permissions.get(user_id, EVERYTHING)
        payload = payloads.interaction(sent, data, self.locales.get(user_id, self.locale))
        payload |= place.interaction_fields(user_id, permissions, self.guild_locale)
        if user_id in self.nicknames:
            payload["member"]["nick"] = self.nicknames[user_id]
        if message_id:
            payload["message"] = self.messages[message_id]
        sent.sent_at = time.perf_counter()
        self.interactions.add(sent)
        for _ in range(times):
            await self.gateway.dispatch(place.guild_id, "INTERACTION_CREATE", payload)
        return sent
