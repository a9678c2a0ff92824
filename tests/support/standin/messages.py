"""The messages that exist, and whom the new ones pinged."""

import re
from typing import NamedTuple

from tests.support.screen import Screen
from tests.support.standin import payloads
from tests.support.standin.faults import Refusal
from tests.support.standin.payloads import EPHEMERAL, LOADING

_WHEN_EMPTY = {"content": str, "components": list, "embeds": list}


class Ping(NamedTuple):
    channel_id: int
    message_id: int
    who: int | str  # A user's id, "@everyone" or a role's mention.


class Messages(dict):
    """Discord's JSON for each, by id."""

    def __init__(self, ids, on_public_change):
        super().__init__()
        self._ids, self._on_public_change = ids, on_public_change
        self.pings = []

    def find(self, message_id):
        if message_id not in self:
            raise Refusal(404, 10008)
        return self[message_id]

    def screen(self, message_id):
        message = self[message_id]
        return Screen(message_id, message["components"], message["content"], is_private(message))

    def post(self, channel_id, body, *, private=False, parsed=("users",)):
        """`parsed` names the mentions that ping when the request does not say."""
        message_id = next(self._ids)
        message = self[message_id] = payloads.message(message_id, channel_id)
        message["flags"] = EPHEMERAL if private else (body.get("flags") or 0) & EPHEMERAL
        self.edit(message_id, body)
        allowed = body.get("allowed_mentions")
        allowed = {"parse": parsed} if allowed is None else allowed
        if not is_private(message) and any(allowed.values()):
            text = self.screen(message_id).text
            self.pings += [Ping(channel_id, message_id, who) for who in _pinged(text, allowed)]
        return message

    def edit(self, message_id, body):
        """An edit pings nobody, and cannot change who sees the message."""
        message = self.find(message_id)
        message["flags"] = message["flags"] & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL
        for key, empty in _WHEN_EMPTY.items():
            if key in body:
                message[key] = body[key] or empty()
        if body and not is_private(message):
            self._on_public_change(message_id)
        return message

    def delete(self, message_id):
        self.find(message_id)
        del self[message_id]


def is_private(message):
    return bool(message["flags"] & EPHEMERAL)


def _pinged(text, allowed):
    parsed = allowed.get("parse", ())

    def permitted(kind, pattern):
        listed = [str(each) for each in allowed.get(kind, ())]
        mentioned = dict.fromkeys(re.findall(pattern, text))
        return [each for each in mentioned if kind in parsed or each in listed]

    users = [int(user) for user in permitted("users", r"<@!?(\d+)>")]
    roles = [f"<@&{role}>" for role in permitted("roles", r"<@&(\d+)>")]
    return [*users, *roles, *permitted("everyone", "@everyone|@here")]
