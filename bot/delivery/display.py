"""Keeping each table's message up to date: by the press, by a token, or by the bot's own token."""

import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

import discord

from bot.delivery import failures
from bot.delivery.failures import FAILURES
from bot.delivery.reminders import Reminders
from bot.delivery.renderer import Renderer
from bot.delivery.reply import Posted, Reply
from bot.delivery.routes import BotRoute, Pace, Route, TokenRoute
from bot.delivery.shown import Shown
from bot.tables import posting, timing
from bot.tables.table import Table, Token
from bot.ui import notices
from bot.ui.components import Message

log = logging.getLogger(__name__)
T = TypeVar("T")

# How long an edit waits for the one before it.
PRESS_PATIENCE_SECONDS, PATIENCE_SECONDS = 0.4, 2.0
# A turn that comes into view later than this starts again.
LATE_SECONDS = 1.0
# Discord taking this long to find a table counts as an outage.
SLOW_SECONDS = 2.0
# After a second rejected picture in a row, the table is in text for this long.
NO_PICTURES_SECONDS = 60
TOKEN_FAILURES_TO_DISTRUST = 3


class ShownPrivately(Exception):
    """Discord showed a new table to its opener alone."""


class Display:
    # Told of a table that could not be drawn, and of one that could.
    on_failure: Callable[[int, Exception], None]
    on_success: Callable[[Table], None]

    def __init__(self, client: discord.Client, renderer: Renderer, pace: Pace) -> None:
        self._client = client
        self._renderer = renderer
        self._tables = renderer.tables
        self._now = renderer.scheduler.now
        self._pace = pace
        self._reminders = Reminders(client, renderer, pace)
        self._shown: defaultdict[int, Shown] = defaultdict(Shown)

    def is_seen(self, table: Table) -> bool:
        """Whether players can see the table's present wait. Only then does its clock count."""
        shown = self._shown.get(table.id)
        return shown is not None and shown.seen_wait == table.state.clock.number

    def doubt(self, game_id: int) -> None:
        """Players may not have been able to see or press it, so its wait begins again."""
        self._shown[game_id].seen_wait = None

    def forget(self, game_id: int) -> None:
        self._shown.pop(game_id, None)

    async def show(
        self, game_id: int, press: Reply | None = None, *, again: bool = False, minor: bool = False
    ) -> None:
        """Draw the newest state in place, if it is not there already.

        `again` draws it regardless. Nothing waits for a `minor` change to arrive.
        """
        shown = self._shown[game_id]
        if again:
            shown.forget_content()
        await self._trying(game_id, shown, self._edit(game_id, shown, press, minor))

    async def repost(self, game_id: int, reply: Reply) -> None:
        """Post the table at the bottom of the channel, and retire any older copy."""
        shown = self._shown[game_id]
        await self._trying(game_id, shown, self._post(game_id, shown, reply))

    async def look_for(self, table: Table) -> None:
        """Check that the message is there and Discord answers, and otherwise draw it again."""
        shown = self._shown[table.id]
        route = self._routes(table, shown)[0]
        async with route.slot():
            began, error = self._now(), None
            try:
                await route.look_at(shown.message_of(table))
            except FAILURES as failure:
                error = failure
        outage = self._now() - began > SLOW_SECONDS or (error and not failures.is_refusal(error))
        if outage:
            self.doubt(table.id)
        if outage or error:
            await self.show(table.id, again=True)

    async def _trying(self, game_id: int, shown: Shown, drawing: Awaitable[None]) -> None:
        try:
            await drawing
        except ShownPrivately:
            raise
        except Exception as error:
            shown.forget_content()
            shown.seen_wait = None
            self.on_failure(game_id, error)
            if not isinstance(error, FAILURES):
                raise

    def _routes(self, table: Table, shown: Shown) -> list[Route]:
        tokens = [TokenRoute(self._client, token) for token in shown.tokens(table, self._now())]
        own = BotRoute(self._client, table.address.channel_id, self._pace)
        distrusted = shown.token_failures >= TOKEN_FAILURES_TO_DISTRUST
        return [own, *tokens] if distrusted else [*tokens, own]

    async def _edit(self, game_id: int, shown: Shown, press: Reply | None, minor: bool) -> None:
        table = await self._tables.get(game_id)
        if press and (pressed := press.interaction.message):
            if pressed.id < shown.message_of(table):
                await press.edit(await self._moved_notice(table, shown))
            else:
                # A copy newer than the known one was posted just before a crash.
                shown.worked(pressed.id, None)
                with suppress(*FAILURES):
                    if await self._send(game_id, shown, press, minor):
                        return await self._settle(game_id, shown)
            await press.acknowledge()
        if shown.wanted_at_bottom or not shown.message_of(table):
            return await self._post(game_id, shown, None)

        errors: list[Exception] = []
        for route in self._routes(table, shown):
            try:
                async with route.slot():
                    await self._send(game_id, shown, route, minor)
            except FAILURES as error:
                if failures.code(error) == failures.UNKNOWN_MESSAGE:
                    shown.seen_wait = None
                    return await self._post(game_id, shown, None, deleted=True)
                errors.append(error)
            else:
                if route.token is None:
                    shown.token_failures += bool(errors)
                return await self._settle(game_id, shown)
        raise _most_telling(errors)

    async def _send(self, game_id: int, shown: Shown, way: Reply | Route, minor: bool) -> bool:
        """One edit, with whatever is newest once it is its turn. False if a press was lost."""
        patience = PRESS_PATIENCE_SECONDS if isinstance(way, Reply) else PATIENCE_SECONDS
        async with shown.turn_to_edit(patience, hold=not minor):
            table = await self._unseen_wait_restarted(game_id, shown)
            message_id = shown.message_of(table)

            async def edit(message: Message) -> bool:
                content = message_id, message.digest
                if content == shown.sent:
                    return True
                shown.sent, shown.arrived = content, None
                try:
                    if isinstance(way, Reply):
                        arrived = await way.edit(message)
                    else:
                        await way.edit(message_id, message)
                        arrived = True
                except FAILURES:
                    shown.forget_content()
                    raise
                if arrived:
                    shown.worked(message_id, way.token)
                if arrived and way.token is None and table.state.token_only:
                    await self._tables.apply(game_id, None, posting.bot_access, True)
                if arrived and shown.sent == content:
                    shown.arrived = content
                else:  # If it was overtaken, it may have landed on top of the newer one.
                    shown.forget_content()
                return arrived

            arrived = await self._with_or_without_picture(table, shown, edit)
            if shown.arrived:
                await self._came_into_view(table, shown)
            return arrived

    async def _post(
        self, game_id: int, shown: Shown, reply: Reply | None, *, deleted: bool = False
    ) -> None:
        table = await self._tables.get(game_id)
        old_id = shown.message_of(table)
        async with shown.posting:
            if reply is None and shown.message_of(table) != old_id:
                return await self._edit(game_id, shown, None, False)  # Another got there first.
            table = await self._unseen_wait_restarted(game_id, shown)
            old_id, old_routes = shown.message_of(table), self._routes(table, shown)
            shown.wanted_at_bottom = True
            send = partial(self._post_somehow, table, shown, reply, old_routes)
            await self._with_or_without_picture(table, shown, send)
            shown.wanted_at_bottom = False
            await self._came_into_view(table, shown)
        try:
            await self._settle(game_id, shown, just_posted=True)
        finally:
            for route in old_routes if old_id and not deleted else ():
                with suppress(*FAILURES):  # A press on the old copy will retire it instead.
                    async with route.slot():
                        await route.edit(old_id, await self._moved_notice(table, shown))
                    break

    async def _post_somehow(
        self, table: Table, shown: Shown, reply: Reply | None, routes: list[Route], message: Message
    ) -> None:
        posted = await reply.post(message) if reply else None
        token: Token | None = reply.token if reply else None
        if posted is None:
            if reply:
                await reply.whisper_if_thinking(notices.done(await self._renderer.language(table)))
                routes = [TokenRoute(self._client, reply.token), *routes]
            posted, token = await _post_by_any(routes, message)
        if posted.private:
            shown.wanted_at_bottom = False
            raise ShownPrivately
        shown.worked(posted.message_id, token)
        shown.sent = shown.arrived = posted.message_id, message.digest

    async def _with_or_without_picture(
        self, table: Table, shown: Shown, send: Callable[[Message], Awaitable[T]]
    ) -> T:
        message = await self._renderer.screen(table, pictures=self._now() >= shown.pictures_from)
        try:
            result = await send(message)
        except discord.HTTPException as error:
            if not (message.file and failures.is_rejection(error)):
                raise
            why = failures.reason(error)
            log.warning("Discord rejected a picture of game %d (%s)", table.id, why)
            if shown.pictures_rejected:
                shown.pictures_from = self._now() + NO_PICTURES_SECONDS
            shown.pictures_rejected += 1
            return await send(await self._renderer.screen(table, pictures=False))
        if message.file:
            shown.pictures_rejected = 0
        return result

    async def _unseen_wait_restarted(self, game_id: int, shown: Shown) -> Table:
        table = await self._tables.get(game_id)
        if not self._is_late(table, shown):
            return table
        return (await self._tables.apply(game_id, None, timing.afresh)).table

    async def _came_into_view(self, table: Table, shown: Shown) -> None:
        late = self._is_late(table, shown)
        shown.seen_wait = table.state.clock.number
        if late:
            fresh = (await self._tables.apply(table.id, None, timing.afresh)).table
            if fresh.game and (timing.on_the_clock(fresh) or fresh.state.clock.paused):
                shown.forget_content()  # Its countdown has changed.

    def _is_late(self, table: Table, shown: Shown) -> bool:
        unseen = table.live and shown.seen_wait != table.state.clock.number
        return unseen and self._now() - timing.began(table) > LATE_SECONDS

    async def _settle(self, game_id: int, shown: Shown, *, just_posted: bool = False) -> None:
        """After a draw: note where the table is, repair an overtaken edit, and see to reminders."""
        table = await self._tables.get(game_id)
        if posting.shown_at(table, 0, shown.message_id, shown.token) is not table:
            where = shown.message_id, shown.token
            table = (await self._tables.apply(game_id, None, posting.shown_at, *where)).table
        if shown.sent is None or just_posted:
            await self._edit(game_id, shown, None, False)
            return
        self.on_success(table)
        await self._reminders.update(table, shown)
        if not table.live and shown.arrived:
            self.forget(game_id)
            await self._tables.put_away(game_id)

    async def _moved_notice(self, table: Table, shown: Shown) -> Message:
        address = table.address._replace(message_id=shown.message_of(table))
        return notices.moved(address, await self._renderer.language(table))


async def _post_by_any(routes: list[Route], message: Message) -> tuple[Posted, Token | None]:
    """The bot's own post first: a follow-up ties the table to a token that is already ageing."""
    errors: list[Exception] = []
    for route in sorted(routes, key=lambda route: route.token is not None):
        try:
            async with route.slot():
                sent = await route.post(message)
        except FAILURES as error:
            errors.append(error)
        else:
            token = route.token and replace(route.token, original=False)
            return Posted(sent.id, sent.flags.ephemeral), token
    raise _most_telling(errors)


def _most_telling(errors: list[Exception]) -> Exception:
    """A channel that is gone settles the matter, and an outage is soonest worth another try."""
    return min(
        errors, key=lambda e: (failures.code(e) not in failures.GONE, failures.is_refusal(e))
    )
