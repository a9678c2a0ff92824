"""The stand-in's HTTP API: reading a request, applying faults and limits, and routing it."""

import asyncio
import json
import time
from fnmatch import fnmatch

from aiohttp import web

from tests.support.standin import payloads
from tests.support.standin.faults import Fault, Refusal, rate_limited
from tests.support.standin.messages import is_private

_HEADERS = {"Content-Type": "application/json", "Via": "1.1 google"}
_NO_FAULT = Fault("")


class Rest:
    def __init__(self, discord):
        self._discord, self._by_nonce = discord, {}

    async def handle(self, request):
        self._discord.under_way.add(task := asyncio.current_task())
        try:
            return await self._handle(request)
        finally:
            self._discord.under_way.remove(task)

    async def _handle(self, request):
        try:
            raw = await request.read()
        except ConnectionError:  # The bot was killed part-way through.
            return web.Response(status=400)
        discord, arrived, path = self._discord, time.perf_counter(), request.match_info["path"]
        route, parts = f"{request.method} {path}", path.split("/")[1:]
        discord.requests.append((arrived, route))
        discord.request_count += 1
        discord.request_bytes += len(raw)
        discord.uploads += request.content_type == "multipart/form-data"
        by_bot_token = parts[0] not in ("interactions", "webhooks")
        fault, headers = _NO_FAULT, {}
        try:
            if request.headers.get("Authorization") not in (None, f"Bot {payloads.TOKEN}"):
                raise Refusal(401)
            headers = self._admit(request.method, path, arrived)
            fault = self._take_fault(route, by_bot_token)
            if fault.held:
                await asyncio.sleep(fault.held)
                arrived = time.perf_counter()
            if fault.applied or not fault.status:
                body, upload_size = _parse(raw, request.content_type)
                reply = await self._serve([request.method, *parts], body, upload_size, arrived)
            if fault.counts_as_answer:
                discord.interactions.mark_answered(parts[2], arrived)
            if fault.status:
                raise self._refusal_for(fault, arrived)
            if route.endswith("/commands") and request.method == "GET":
                reply = _listed(reply, request.query.get("with_localizations") == "true")
            status = 204 if reply is None else 200
        except Refusal as refusal:
            status, reply, headers = refusal.status, refusal.body, headers | refusal.headers
            discord.refusals.append((status, route))
        if fault.answer_lost and request.transport:
            request.transport.close()
        if reply is None:
            response = web.Response(status=status, headers=headers)
        else:
            encoded = json.dumps(reply).encode()
            response = web.Response(body=encoded, status=status, headers=_HEADERS | headers)
        if fault.delay or discord.latency:
            await asyncio.sleep(fault.delay + discord.latency)
        return response

    def _admit(self, method, path, now):
        """The rate-limit headers of the bucket that has the least room left."""
        limits, (kind, *ids) = self._discord.limits, path.split("/")[1:]
        if kind == "interactions":
            return {}
        if path.endswith("/threads"):
            return limits.admit_thread(ids[0], now)
        if kind != "webhooks":
            headers = limits.admit(ids[0] if kind == "channels" else None, now)
            return limits.admit_sync(path, now) if method == "PUT" else headers
        buckets = [limits.admit_token(ids[1], now)]
        if method == "PATCH":
            buckets.append(limits.admit_edit(self._discord.interactions.channel(ids[1]), now))
        return min(filter(None, buckets), key=lambda h: int(h["X-RateLimit-Remaining"]), default={})

    def _take_fault(self, route, by_bot_token):
        for fault in self._discord.faults:
            if (
                fault.times
                and (by_bot_token or not fault.is_global)
                and fnmatch(route, fault.route)
            ):
                fault.times -= 1
                return fault
        return self._discord.random_fault(route) or _NO_FAULT

    def _refusal_for(self, fault, now):
        if fault.status != 429:
            return Refusal(fault.status, fault.code)
        if fault.is_global:
            return self._discord.limits.shut_out(fault.retry_after, now)
        return rate_limited(fault.retry_after)

    async def _serve(self, route, body, upload_size, arrived):
        discord, interactions = self._discord, self._discord.interactions
        match route:
            case ["POST", "interactions", _, token, "callback"]:
                return interactions.callback(token, body, upload_size, arrived)
            case ["POST", "webhooks", _, token]:
                return interactions.follow_up(token, body, arrived)
            case [method, "webhooks", _, token, "messages", which]:
                return interactions.own_message(method, token, which, body, arrived)
            case ["POST", "channels", channel_id, "messages"]:
                return await self._post(discord.places[int(channel_id)], body)
            case [method, "channels", channel_id, "messages", message_id]:
                return self._message(method, discord.places[int(channel_id)], int(message_id), body)
            case ["POST", "channels", channel_id, "threads"]:
                return await discord.make_thread(discord.places[int(channel_id)], body)
            case [method, "channels", channel_id]:
                place = discord.places[int(channel_id)]
                place.check_up()
                if method == "PATCH":
                    place.check_bot_token(posting=not body["archived"])
                    await discord.update_thread(place.channel_id, archived=body["archived"])
                return place.channel_payload()
            case [method, "applications", *_, "commands"]:
                if method == "PUT":
                    self._register(body)
                return discord.commands
            case ["GET", "users", "@me"]:
                return payloads.user(payloads.APP_ID)
            case ["GET", "oauth2", "applications", "@me"] | ["GET", "applications", "@me"]:
                return payloads.application(discord.user_installs)
        raise Refusal(404)

    async def _post(self, place, body):
        place.check_bot_token(posting=True)
        if place.archived:
            await self._discord.update_thread(place.channel_id, archived=False)
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        message = self._by_nonce.get(nonce) or self._discord.post(place.channel_id, body)
        if nonce:
            self._by_nonce[nonce] = message
        return message

    def _message(self, method, place, message_id, body):
        messages = self._discord.messages
        place.check_bot_token(posting=False)
        message = messages.find(message_id)
        if is_private(message) or message["channel_id"] != str(place.channel_id):
            raise Refusal(404, 10008)
        if method == "PATCH":
            return messages.edit(message_id, body)
        return messages.delete(message_id) if method == "DELETE" else message

    def _register(self, commands):
        had, has = (
            [c for c in each if c.get("type") == 4] for each in (self._discord.commands, commands)
        )
        if had and not has:
            raise Refusal(400, 50240)
        for index, command in enumerate(commands):
            if 1 in (command.get("integration_types") or ()) and not self._discord.user_installs:
                error = {"code": "BASE_TYPE_CHOICES", "message": "Value must be one of {0}."}
                errors = {str(index): {"integration_types": {"_errors": [error]}}}
                raise Refusal(400, 50035, errors=errors)
        registered = {"id": "1", "application_id": payloads.APP_ID}
        self._discord.commands = [command | registered for command in commands]


def _listed(part, with_localizations):
    """Commands as Discord gives them back: without what is false or empty."""
    if isinstance(part, list):
        return [_listed(each, with_localizations) for each in part]
    if not isinstance(part, dict):
        return part
    return {
        key: _listed(value, with_localizations)
        for key, value in part.items()
        if (value or type(value) is int) and (with_localizations or "_localizations" not in key)
    }


def _parse(raw, content_type):
    """The JSON of a request, and the size of its upload."""
    if content_type != "multipart/form-data":
        return json.loads(raw or "{}"), 0
    boundary = raw[: raw.index(b"\r\n")]
    parts = [part.partition(b"\r\n\r\n")[2][:-2] for part in raw.split(boundary)[1:-1]]
    return json.loads(parts[0]), len(parts[1])
