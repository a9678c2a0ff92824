"""Getting one table onto its message: by the press, by a token, or by the bot's own token."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

import discord

from bot.delivery import failures
from bot.delivery.failures import FAILURES, ShownPrivately
from bot.delivery.renderer import Renderer
from bot.delivery.reply import Posted, Reply
from bot.delivery.routes import Route, Routes
from bot.delivery.shown import Content, Shown
from bot.tables import posting, timing
from bot.tables.table import Table, Token
from bot.text.catalogues import language
from bot.ui import notices
from bot.ui.components import Message

log = logging.getLogger(__name__)
T = TypeVar("T")

# An edit is overtaken once it has taken this long: by a press, and by anything else.
PRESS_PATIENCE_SECONDS, PATIENCE_SECONDS = 0.4, 2.0
# A turn that comes into view later than this starts again.
LATE_SECONDS = 1.0
# After a second rejected picture in a row, the table is in text for this long.
NO_PICTURES_SECONDS = 60


class Drawing:
    """Each step reads the table afresh, since it may have moved on during the step before."""

    def __init__(self, renderer: Renderer, routes: Routes, game_id: int, shown: Shown) -> None:
        self.game_id, self.shown = game_id, shown
        self._renderer, self._routes = renderer, routes
        self._tables, self._now = renderer.tables, renderer.scheduler.now

    async def answer(self, press: Reply, *, minor: bool) -> None:
        """Draw in answer to a press on the table, or by another way if that fails."""
        table, pressed = await self._tables.get(self.game_id), press.interaction.message
        assert pressed
        drawn = False
        if pressed.id < self.shown.message_of(table):
            await press.edit(await self._moved_notice(table))
        else:
            # A copy newer than the known one was posted just before a crash.
            self.shown.worked(pressed.id, None)
            with suppress(*FAILURES):
                drawn = await self._edit(press, minor=minor)
        await press.acknowledge()  # Only once it is answered does its token lead to the table.
        if not drawn:
            await self.redraw()

    async def redraw(self) -> None:
        """Edit the message by the first route that works, or post one if there is none."""
        table, shown = await self._tables.get(self.game_id), self.shown
        if shown.wanted_at_bottom or not shown.message_of(table):
            return await self.post(None)
        failed: dict[Token | None, Exception] = {}
        for route in self._routes.to_edit(table, shown):
            try:
                async with route.slot():
                    await self._edit(route)
            except FAILURES as error:
                if failures.code(error) == failures.UNKNOWN_MESSAGE:
                    shown.seen_wait = None
                    return await self.post(None, deleted=True)
                failed[route.token] = error
            else:
                if failed:
                    shown.distrusted = tuple(filter(None, failed))
                return None
        raise failures.most_telling(list(failed.values()))

    async def post(self, reply: Reply | None, *, deleted: bool = False) -> None:
        """Post the table at the bottom of the channel, and retire any older copy."""
        shown = self.shown
        known_id = shown.message_of(await self._tables.get(self.game_id))
        async with shown.posting:
            table = await self._restart_unseen_wait()
            old_id, routes = shown.message_of(table), self._routes.to_edit(table, shown)
            if reply or old_id == known_id:  # Otherwise another has just posted it.
                await self._post_copy(table, reply, routes)
                if old_id and not deleted:
                    self._renderer.scheduler.start(self._retire(table, old_id, routes))
                await self._came_into_view(table)
        await self.store_whereabouts()
        await self.redraw()  # With anything that was played during the post.

    async def store_whereabouts(self) -> Table:
        """Save the message and the token that worked, if they are new."""
        table, where = (
            await self._tables.get(self.game_id),
            (self.shown.message_id, self.shown.token),
        )
        if posting.shown_at(table, 0, *where) is table:
            return table
        return (await self._tables.apply(self.game_id, None, posting.shown_at, *where)).table

    # Editing.

    async def _edit(self, way: Reply | Route, *, minor: bool = False) -> bool:
        """One edit, with whatever is newest once it is its turn. False if a press was lost."""
        patience = PRESS_PATIENCE_SECONDS if isinstance(way, Reply) else PATIENCE_SECONDS
        async with self.shown.turn_to_edit(patience, hold=not minor):
            table = await self._restart_unseen_wait()
            return await self._with_or_without_picture(table, partial(self._send_edit, way, table))

    async def _send_edit(self, way: Reply | Route, table: Table, message: Message) -> bool:
        shown = self.shown
        content = Content(shown.message_of(table), message.digest, table.live)
        if shown.sent and table.version < shown.version_sent:  # Overtaken while being rendered.
            return True
        # A press does not count on an edit that is still on its way, and may be held up.
        if content != (shown.arrived if isinstance(way, Reply) else shown.sent):
            shown.sent, shown.arrived, shown.version_sent = content, None, table.version
            try:
                if not isinstance(way, Reply):
                    await way.edit(content.message_id, message)
                elif not await way.edit(message):
                    shown.forget_content()
                    return False
            except FAILURES:
                shown.forget_content()
                raise
            shown.worked(content.message_id, way.token)
            if shown.sent == content:
                shown.arrived = content
            else:  # It was overtaken, and may have landed on top of the newer one.
                shown.forget_content()
            if way.token is None and table.state.token_only:
                await self._tables.apply(table.id, None, posting.bot_access, True)
        if shown.arrived == content:
            await self._came_into_view(table)
        return True

    # Posting.

    async def _post_copy(self, table: Table, reply: Reply | None, routes: list[Route]) -> None:
        """After an outage the next draw tries again. After a refusal it edits the old copy."""
        self.shown.wanted_at_bottom = True
        try:
            await self._with_or_without_picture(
                table, partial(self._send_post, table, reply, routes)
            )
        except FAILURES as error:
            self.shown.wanted_at_bottom = not failures.is_refusal(error)
            raise
        self.shown.wanted_at_bottom = False

    async def _send_post(
        self, table: Table, reply: Reply | None, routes: list[Route], message: Message
    ) -> None:
        posted = await reply.post(message) if reply else None
        token: Token | None = reply.token if reply else None
        if posted is None:
            if reply:
                await reply.whisper_if_thinking(
                    notices.done(language(reply.interaction.locale.value))
                )
                routes = [self._routes.through(reply.token), *routes]
            posted, token = await _post_by_any(routes, message)
        if posted.private:
            raise ShownPrivately
        self.shown.worked(posted.message_id, token)
        self.shown.sent = self.shown.arrived = Content(
            posted.message_id, message.digest, table.live
        )

    async def _retire(self, table: Table, old_id: int, routes: list[Route]) -> None:
        """If this fails, a press on the old copy will retire it."""
        notice = await self._moved_notice(table)
        for route in routes:
            with suppress(*FAILURES):
                async with route.slot():
                    await route.edit(old_id, notice)
                return

    async def _moved_notice(self, table: Table) -> Message:
        address = table.address._replace(message_id=self.shown.message_of(table))
        return notices.moved(address, await self._renderer.language(table))

    # Common to both.

    async def _with_or_without_picture(
        self, table: Table, send: Callable[[Message], Awaitable[T]]
    ) -> T:
        shown = self.shown
        message = await self._renderer.screen(table, pictures=self._now() >= shown.pictures_from)
        try:
            result = await send(message)
        except discord.HTTPException as error:
            if not (message.file and failures.is_rejection(error)):
                raise
            # The picture is to blame only if the text alone gets through.
            result = await send(await self._renderer.screen(table, pictures=False))
            why = failures.reason(error)
            log.warning("Discord rejected a picture of game %d (%s)", table.id, why)
            if shown.pictures_rejected:
                shown.pictures_from = self._now() + NO_PICTURES_SECONDS
            shown.pictures_rejected += 1
        else:
            if message.file:
                shown.pictures_rejected = 0
        return result

    async def _restart_unseen_wait(self) -> Table:
        """The table to draw, with all its time ahead of it if nobody has seen its wait."""
        table = await self._tables.get(self.game_id)
        if not self._is_late(table):
            return table
        return (await self._tables.apply(self.game_id, None, timing.afresh)).table

    async def _came_into_view(self, table: Table) -> None:
        """A wait that was slow to arrive starts again, unless play has already gone past it."""
        number = table.state.clock.number

        def afresh(current: Table, now: float) -> Table:
            return timing.afresh(current, now) if current.state.clock.number == number else current

        if self._is_late(table):
            fresh = (await self._tables.apply(table.id, None, afresh)).table
            if fresh.game and (timing.on_the_clock(fresh) or fresh.state.clock.paused):
                self.shown.forget_content()  # Its countdown has changed.
        self.shown.seen_wait = max(number, self.shown.seen_wait or 0)

    def _is_late(self, table: Table) -> bool:
        unseen = table.live and self.shown.seen_wait != table.state.clock.number
        return unseen and self._now() - timing.began(table) > LATE_SECONDS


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
    raise failures.most_telling(errors)
