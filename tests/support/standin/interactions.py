"""Interactions that were sent, and everything that their tokens can do."""

import asyncio
import json
from collections import deque
from dataclasses import dataclass, field

from tests.support.standin.faults import Refusal
from tests.support.standin.messages import is_private
from tests.support.standin.payloads import COMMAND, EPHEMERAL, LOADING, MODAL_SUBMIT
from tests.support.standin.places import Place

ANSWER_SECONDS, TOKEN_SECONDS, FOLLOW_UP_CAP = 3, 900, 5
NEW_MESSAGE, THINKING, SILENT_DEFER, UPDATE, MODAL = 4, 5, 6, 7, 9


@dataclass(slots=True)
class Interaction:
    id: int
    type: int
    user_id: int
    place: Place
    # The message that was pressed, until an answer makes a new one.
    message_id: int | None
    sent_at: float = 0
    answered_at: float | None = None
    # When the first request arrived that changed what the user sees.
    shown_at: float | None = None
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    shown: asyncio.Event = field(default_factory=asyncio.Event)
    whispers: list = field(default_factory=list)
    upload_size: int = 0
    callback_type: int | None = None
    modal: dict | None = None
    follow_ups: list = field(default_factory=list)  # Their message ids.
    # Whether Discord claims not to know its token.
    lost: bool = False

    @property
    def channel_id(self):
        return self.place.channel_id

    @property
    def token(self):
        return f"secret{self.id}"

    @property
    def original_id(self):
        return None if self.callback_type == MODAL else self.message_id


class Interactions:
    def __init__(self, messages):
        self.token_life = TOKEN_SECONDS
        self.lose_every = 0
        # AutoMod refuses what a token would show to everyone, if it has one of these.
        self.blocked_words = ()
        self._messages = messages
        self._by_token, self._oldest_first = {}, deque()
        self._sent = self._newest_id = self._expired_id = 0

    def add(self, sent):
        self._sent, self._newest_id = self._sent + 1, sent.id
        sent.lost = bool(self.lose_every) and self._sent % self.lose_every == 0
        self._by_token[sent.token] = sent
        self._oldest_first.append(sent)
        # A test that shortens their life may lengthen it again.
        long_dead = sent.sent_at - max(self.token_life, TOKEN_SECONDS)
        while self._oldest_first[0].sent_at < long_dead:
            del self._by_token[self._oldest_first.popleft().token]

    def in_channel(self, channel_id):
        """Oldest first."""
        return [sent for sent in self._oldest_first if sent.channel_id == channel_id]

    def channel(self, token):
        return token in self._by_token and self._by_token[token].channel_id

    def expire_all(self):
        self._expired_id = self._newest_id

    def mark_answered(self, token, now):
        self._by_token[token].answered_at = now
        self._by_token[token].answered.set()

    def callback(self, token, body, upload_size, arrived):
        sent, kind, data = self._by_token.get(token), body["type"], body.get("data") or {}
        if sent and sent.answered_at is not None:
            raise Refusal(400, 40060)
        if not sent or arrived - sent.sent_at > ANSWER_SECONDS:
            raise Refusal(404, 10062)
        sent.place.check_up()
        message = self._answer(sent, kind, data)
        reply = {"interaction": {"id": str(sent.id), "type": sent.type}, "resource": {"type": kind}}
        if message:
            reply["interaction"] |= {
                "response_message_id": message["id"],
                "response_message_loading": kind == THINKING,
                "response_message_ephemeral": is_private(message),
            }
        if kind in (NEW_MESSAGE, UPDATE):
            reply["resource"]["message"] = self._show(sent, message, arrived)
        sent.answered_at, sent.upload_size, sent.callback_type = arrived, upload_size, kind
        sent.answered.set()
        return reply

    def follow_up(self, token, body, arrived):
        sent = self._alive(token, arrived)
        original = self._messages.get(sent.original_id)
        if sent.callback_type == THINKING and original and original["flags"] & LOADING:
            return self._show(sent, self._edit(sent, sent.original_id, body), arrived)
        if sent.place.kind.user_install and len(sent.follow_ups) >= FOLLOW_UP_CAP:
            raise Refusal(400, 40094)
        if not (body.get("flags") or 0) & EPHEMERAL:
            sent.place.check_interaction_token(posting=True)
        message = self._post(sent, body)
        sent.follow_ups.append(int(message["id"]))
        return self._show(sent, message, arrived)

    def own_message(self, method, token, which, body, arrived):
        """Get, edit or delete `@original`, or one of the token's messages by id."""
        sent = self._alive(token, arrived)
        message_id = sent.original_id if which == "@original" else int(which)
        if message_id != sent.original_id and message_id not in sent.follow_ups:
            raise Refusal(404, 10008)
        if method == "PATCH":
            return self._show(sent, self._edit(sent, message_id, body), arrived)
        if method == "DELETE":
            return self._messages.delete(message_id)
        return self._messages.find(message_id)

    def _alive(self, token, now):
        sent = self._by_token.get(token)
        if not sent or sent.id <= self._expired_id or now - sent.sent_at > self.token_life:
            raise Refusal(401, 50027)
        if sent.lost or sent.answered_at is None:
            raise Refusal(404, 10015)
        sent.place.check_up()
        return sent

    def _answer(self, sent, kind, data):
        """Returns the message that the answer made or changed, if any."""
        if kind in (NEW_MESSAGE, THINKING):
            message = self._post(sent, data)
            message["flags"] |= LOADING if kind == THINKING else 0
            sent.message_id = int(message["id"])
            return message
        if kind in (SILENT_DEFER, UPDATE) and sent.type != COMMAND and sent.message_id:
            return self._edit(sent, sent.message_id, data) if kind == UPDATE else None
        if kind == MODAL and sent.type != MODAL_SUBMIT:
            sent.modal = data
            return None
        raise Refusal(400, 50035)

    def _moderate(self, body):
        shown = json.dumps(body, ensure_ascii=False)
        if any(word in shown for word in self.blocked_words):
            raise Refusal(400, 200000)

    def _post(self, sent, body):
        if not (body.get("flags") or 0) & EPHEMERAL:
            self._moderate(body)
        return self._messages.post(sent.channel_id, body, private=sent.place.private_replies)

    def _edit(self, sent, message_id, body):
        if not is_private(self._messages.find(message_id)):
            sent.place.check_interaction_token(posting=False)
            self._moderate(body)
        return self._messages.edit(message_id, body)

    def _show(self, sent, message, arrived):
        if is_private(message):
            sent.whispers.append(self._messages.screen(int(message["id"])).text)
        sent.shown_at = sent.shown_at or arrived
        sent.shown.set()
        return message
