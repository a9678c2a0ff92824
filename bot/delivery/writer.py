"""Making a table's messages match what is stored. Its loop calls one method at a time."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf

import discord

from bot.delivery import failures, notes
from bot.delivery.failures import FAILURES, UNKNOWN_MESSAGE
from bot.delivery.renderer import Renderer
from bot.delivery.reply import Reply
from bot.delivery.routes import Route, Routes, TokenRoute
from bot.delivery.sender import Sender
from bot.store.table_store import TableStore
from bot.tables.gathering import Gathering
from bot.tables.messages import Token
from bot.ui import notices
from bot.ui.components import Message

# A new message, and the token that leads to it.
Found = tuple[discord.Message, Token | None]

# An edit that got no answer is taken to have landed by then, if it ever will.
LANDING_SECONDS = 10


class Missing(Exception):
    """The table has no message. A new one is noted, for the next draw to post."""


@dataclass(slots=True)
class Writer:
    """The methods that draw say whether the table is now shown."""

    _tables: TableStore
    _renderer: Renderer
    _routes: Routes
    sender: Sender
    # The message, and the digest of what it is known to show.
    _drawn: tuple[int, int] | None = None
    _due_at: float = inf
    _again: bool = False
    _lands_by: float = inf

    @property
    def due_at(self) -> float:
        return min(self._due_at, self._lands_by)

    def is_due(self, table: Gathering, now: float) -> bool:
        moved = self._drawn and self._drawn[0] != table.address.message_id
        return self.due_at <= now or bool(moved or table.messages.posts)

    def draw_by(self, when: float, *, again: bool = False) -> None:
        """Nothing is sent that is there already, unless `again`."""
        self._due_at = min(self._due_at, when)
        self._again |= again

    async def answer(self, reply: Reply, table: Gathering) -> bool:
        """Draw as the answer to a press, unless that was on an old copy."""
        pressed = reply.interaction.message
        if not pressed or pressed.id != table.address.message_id:
            return False
        self._drawn, self._due_at, self._again = None, inf, False
        try:
            with suppress(*FAILURES):
                arrived, message = await self.sender.send(table, reply.edit)
                self._drawn = (pressed.id, message.digest) if arrived else None
        finally:
            if self._drawn is None:
                self.draw_by(0)
        return self._drawn is not None

    async def post(self, reply: Reply, table: Gathering) -> bool:
        """Draw as the answer that is a new message. If in doubt, `draw` finds out what happened."""
        message_id, cause = None, reply.interaction.id
        with suppress(*FAILURES):
            message_id, message = await self.sender.send(table, reply.post)
        if reply.kept_private and not table.address.message_id:
            await self._tables.discard(table.id)
        elif reply.kept_private or message_id:
            await self._tables.note(table.id, notes.posted, cause, message_id, reply.token)
        if message_id:
            self._drawn = message_id, message.digest
        return message_id is not None

    async def draw(self, table: Gathering) -> bool:
        """Finish any posts, and edit the message by the first route that works."""
        if self._lands_by <= self._routes.now():
            under_way = self._routes.pace.is_overdue(table.address.channel_id)
            self._lands_by = self._routes.now() + LANDING_SECONDS if under_way else inf
            self._again |= not under_way
        self._drawn, self._due_at, self._again = None if self._again else self._drawn, inf, False
        for cause, token in table.messages.posts.items():
            if token not in self._routes.tokens.unanswered:
                table = await self._finish_post(table, cause, token)
        if message_id := table.address.message_id:
            try:
                _, message = await self.sender.send(table, partial(self._edit, table, message_id))
            except discord.HTTPException as error:
                if error.code != UNKNOWN_MESSAGE:
                    hopeful = (
                        table.awaits_players
                        or table.messages.token in self._routes.tokens.unanswered
                    )
                    if hopeful or not failures.is_refusal(error):
                        raise
                    return True  # One that awaits nobody, and is refused, waits for a press on it.
            else:
                self._drawn = message_id, message.digest
                return True
        if table.messages.posts:
            return False
        await self._tables.note(table.id, notes.about_to_post, message_id or table.id, None)
        raise Missing

    async def look(self, table: Gathering) -> None:
        """Check that the message is there, and otherwise draw it again."""
        if message_id := table.address.message_id:
            drawn, self._drawn = self._drawn, None
            with failures.refusal_ignored():
                await self._routes.to_edit(table, table.messages.tokens)[0].look_at(message_id)
                self._drawn = drawn
                return
        self.draw_by(0)

    async def retire_old_copies(self, table: Gathering) -> Gathering:
        """Not while an edit may yet land on one. If Discord refuses, a press on it tries again."""
        for message_id, tokens in table.messages.old_copies.items():
            if self._lands_by == inf and self._routes.tokens.unanswered.isdisjoint(tokens):
                say = await self._renderer.language(table)
                notice = notices.moved(table.address, table.link_label, say)
                with failures.refusal_ignored():
                    await self._edit_by_any(self._routes.to_edit(table, tokens), message_id, notice)
                table = await self._tables.note(table.id, notes.retired, message_id)
        return table

    async def _edit(self, table: Gathering, message_id: int, message: Message) -> None:
        if self._drawn != (message_id, message.digest):
            self._drawn = None
            routes = self._routes.to_edit(table, table.messages.tokens)
            route = await self._edit_by_any(routes, message_id, message)
            if route.token is None and table.messages.token_only:
                await self._tables.note(table.id, notes.bot_access, True)

    async def _edit_by_any(self, routes: list[Route], message_id: int, message: Message) -> Route:
        errors: list[Exception] = []
        for route in routes:
            try:
                await route.edit(message_id, message)
            except FAILURES as error:
                if failures.code(error) == UNKNOWN_MESSAGE:
                    raise
                if not failures.is_refusal(error):
                    self._lands_by = self._routes.now() + LANDING_SECONDS
                errors.append(error)
            else:
                for failed in routes[: len(errors)]:
                    self._routes.tokens.distrust(failed.token)
                return route
        raise failures.most_telling(errors)

    async def _finish_post(self, table: Gathering, cause: int, token: Token | None) -> Gathering:
        """Each way is safe to take again, and the next is taken only if Discord refuses it."""

        async def find_answer(route: TokenRoute) -> Found:
            return await route.look_at(0), token

        async def post_as_the_bot() -> Found:
            in_text = await self._renderer.screen(table, pictures=False)
            own = self._routes.own(table.address)
            return await own.post(in_text, str(cause), ping=first), None

        async def follow_up(route: TokenRoute) -> Found:
            """It has no nonce, so it has no buttons either until it is known."""
            in_text = await self._renderer.screen(table, pictures=False)
            sent = await route.post(notices.placeholder(in_text.mentions if first else ()))
            return sent, replace(route.token, original=False)

        first, borrowed = table.address.message_id is None, table.messages.borrowed_tokens
        follow_ups = self._routes.through([token] if token else (*borrowed, *table.messages.tokens))
        ways: list[Callable[[], Awaitable[Found]]] = [
            *(partial(find_answer, route) for route in self._routes.through([token])),
            post_as_the_bot,
            *(partial(follow_up, route) for route in follow_ups),
        ]
        for way in ways:
            with failures.refusal_ignored():
                found, leading_to_it = await way()
                # A late acknowledgement leads to a private message, or to the pressed one.
                if found.id > cause and not found.flags.ephemeral:
                    return await self._tables.note(
                        table.id, notes.posted, cause, found.id, leading_to_it
                    )
        if first and table.in_thread:  # Its parent opens it again, in the channel.
            await self._tables.discard(table.id)
        return await self._tables.note(table.id, notes.posted, cause, None)
