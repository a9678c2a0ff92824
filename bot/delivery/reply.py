"""Answering one interaction, once and in time, whatever Discord does."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Iterable
from typing import Any, TypeVar

import discord

from bot.delivery.failures import ALREADY_ANSWERED, FAILURES, code, is_refusal, is_rejection, reason
from bot.tables.messages import Token
from bot.ui.components import Message

log = logging.getLogger(__name__)
T = TypeVar("T")

NO_PINGS = discord.AllowedMentions.none()
# Discord takes no first response after this. The trip there and back comes out of it.
ANSWER_SECONDS, PATIENCE_SECONDS = 3, 1.5
REQUEST_SECONDS = 10
_MOST_FAILED_TOKENS = 1000


class Tokens:
    """The interaction tokens that should not be used to draw."""

    def __init__(self) -> None:
        # Discord does not know one until its interaction has been answered.
        self.unanswered: set[Token] = set()
        self.failed: OrderedDict[Token, None] = OrderedDict()

    def distrust(self, token: Token | None) -> None:
        if token:
            self.failed[token] = None
        if len(self.failed) > _MOST_FAILED_TOKENS:
            self.failed.popitem(last=False)

    def trusts(self, token: Token) -> bool:
        return token not in self.unanswered and token not in self.failed


class Reply:
    """Acknowledges the interaction by itself if no answer comes in time.

    A lost or expired interaction raises nothing: methods report that they did not get through.
    Only a malformed message is an error, or a forbidden picture, without which the text may do.
    """

    def __init__(self, interaction: discord.Interaction, now: float, tokens: Tokens) -> None:
        self.interaction = interaction
        self.token = Token(interaction.token, now)
        # Whether the first response has been sent, and whether Discord is known to have it.
        self.answered = self.arrived = False
        # The answer is for everyone, even if it has to be acknowledged first.
        self.public = False
        # An acknowledgement that shows "thinking" until it is sent something.
        self.thinking = False
        # Discord showed the user alone what was posted for all.
        self.kept_private = False
        # Why the latest request did not get through.
        self.error: Exception | None = None
        # Discord rejected a first response and counted it all the same, so nothing is shown yet.
        self.used_up = False
        self._tokens = tokens
        tokens.unanswered.add(self.token)
        self._turn = asyncio.Lock()
        self._late: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(
            PATIENCE_SECONDS, self._acknowledge_in_background
        )

    async def acknowledge(self) -> None:
        async with self._turn:
            if not self.answered:
                thinks = self.public or self.interaction.message is None
                defer = self.interaction.response.defer(ephemeral=not self.public, thinking=thinks)
                self.thinking = bool(await self._respond(defer)) and thinks
                if self.thinking:  # A follow-up would take the place of the answer.
                    self._tokens.unanswered.add(self.token)

    async def whisper(self, message: str | Message) -> None:
        """Tell the user alone."""
        await self.send(message, private=True)

    async def send(self, message: str | Message, *, private: bool) -> bool:
        """Says whether it is known to have arrived."""
        async with self._turn:
            interaction = self.interaction
            if not self.answered:
                sending = interaction.response.send_message(**as_new(message), ephemeral=private)
                await self._respond(sending, message)
                if not self.used_up:
                    return self.arrived
            if self.thinking:
                editing = interaction.edit_original_response(**as_edit(message))
                sent, self.thinking = await self._try(editing, message), False
                return sent
            following = interaction.followup.send(**as_new(message), ephemeral=private)
            return await self._try(following, message)

    async def post(self, message: Message) -> int | None:
        """Answer with a public message, unless it is too late for that, and return its id."""
        async with self._turn:
            if self.answered:
                return None
            sending = self.interaction.response.send_message(**as_new(message))
            receipt = await self._respond(sending, message)
            self.kept_private = receipt is not None and receipt.is_ephemeral()
            return receipt.message_id if receipt and not self.kept_private else None

    async def edit(self, message: Message) -> bool:
        """Replace the message that was pressed or just posted, and say whether that worked."""
        async with self._turn:
            interaction, content = self.interaction, as_edit(message)
            if self.answered:
                return await self._try(interaction.edit_original_response(**content), message)
            return bool(await self._respond(interaction.response.edit_message(**content), message))

    async def ask(self, form: discord.ui.Modal) -> bool:
        """Only a first response can open a form."""
        async with self._turn:
            return not self.answered and bool(
                await self._respond(self.interaction.response.send_modal(form))
            )

    def stop_watching(self) -> None:
        self._watchdog.cancel()
        self._tokens.unanswered.discard(self.token)

    def _acknowledge_in_background(self) -> None:
        self._late = asyncio.create_task(self.acknowledge())

    async def _respond(self, request: Awaitable[T], message: str | Message = "") -> T | None:
        """Once this returns, the response has landed or never will."""
        result, clock = None, asyncio.get_running_loop().time
        too_late = clock() + ANSWER_SECONDS
        try:
            async with asyncio.timeout_at(too_late):
                result = await request
        except FAILURES as error:
            self.used_up = bool(self.error) and code(error) == ALREADY_ANSWERED
            self._failed(error, message)
            if is_rejection(error) and message:
                return None  # It may still be acknowledged.
            if not is_refusal(error):
                await asyncio.sleep(too_late - clock())
        self.answered, self.arrived = True, result is not None
        if not self.arrived:
            self._tokens.distrust(self.token)
        self.stop_watching()
        return result

    async def _try(self, request: Awaitable[object], message: str | Message) -> bool:
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                await request
        except FAILURES as error:
            self._failed(error, message)
            return False
        return True

    def _failed(self, error: Exception, message: str | Message) -> None:
        self.error = error
        has_file = isinstance(message, Message) and message.file
        if is_rejection(error) and (has_file if isinstance(error, discord.Forbidden) else message):
            raise error
        log.info("Interaction %d was not answered: %s", self.interaction.id, reason(error))


def pinging(user_ids: Iterable[int]) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in user_ids]
    return discord.AllowedMentions(everyone=False, roles=False, users=users) if users else NO_PINGS


def as_new(message: str | Message) -> dict[str, Any]:
    if isinstance(message, str):
        return {"content": message, "suppress_embeds": True}
    return {"view": message.view, "files": message.files()}


def as_edit(message: str | Message) -> dict[str, Any]:
    """An edit must list its files, and discord.py leaves the no-ping rule out of it.

    An edit pings nobody, but it would take away the mentions that it does not allow.
    """
    if isinstance(message, str):
        return {"content": message, "allowed_mentions": NO_PINGS}
    allowed = pinging(message.mentions)
    return {"view": message.view, "attachments": message.files(), "allowed_mentions": allowed}
