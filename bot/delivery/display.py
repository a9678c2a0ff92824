"""Keeping each table's message up to date, and knowing whether its players can see it."""

from collections import defaultdict
from collections.abc import Awaitable, Callable

import discord

from bot.delivery import failures
from bot.delivery.drawing import Drawing
from bot.delivery.failures import FAILURES, ShownPrivately
from bot.delivery.reminders import Reminders
from bot.delivery.renderer import Renderer
from bot.delivery.reply import Reply
from bot.delivery.routes import Pace, Routes
from bot.delivery.shown import Shown
from bot.tables.table import Table

# Discord taking this long to find a table counts as an outage.
SLOW_SECONDS = 2.0


class Display:
    # Told of a table that could not be drawn, and of one that could.
    on_failure: Callable[[int, Exception], None]
    on_success: Callable[[Table], None]

    def __init__(self, client: discord.Client, renderer: Renderer, pace: Pace) -> None:
        self._renderer = renderer
        self._now = renderer.scheduler.now
        self._routes = Routes(client, pace, self._now)
        self._reminders = Reminders(renderer, self._routes)
        self._shown: defaultdict[int, Shown] = defaultdict(Shown)

    def is_seen(self, table: Table) -> bool:
        """Whether players can see the table's present wait. Only then does its clock count."""
        shown = self._shown.get(table.id)
        return shown is not None and shown.seen_wait == table.state.clock.number

    def doubt(self, game_id: int) -> None:
        """Players may not have been able to see or press it, so its wait begins again."""
        if shown := self._shown.get(game_id):
            shown.seen_wait = None

    def forget(self, game_id: int) -> None:
        self._shown.pop(game_id, None)

    async def show(
        self, game_id: int, press: Reply | None = None, *, again: bool = False, minor: bool = False
    ) -> None:
        """Draw the newest state in place, if it is not there already.

        `again` draws it regardless. Nothing waits for a `minor` change to arrive.
        """
        drawing = self._drawing(game_id)
        if again:
            drawing.shown.forget_content()
        await self._see_through(
            drawing, drawing.answer(press, minor=minor) if press else drawing.redraw()
        )

    async def repost(self, game_id: int, reply: Reply) -> bool:
        """Post the table at the bottom of the channel. False if Discord kept it private."""
        drawing = self._drawing(game_id)
        try:
            await self._see_through(drawing, drawing.post(reply), harmless=ShownPrivately)
        except ShownPrivately:  # Any public copy is as visible as it was.
            return False
        return True

    async def look_for(self, table: Table) -> None:
        """Check that the message is there and Discord answers, and otherwise draw it again."""
        shown = self._shown[table.id]
        route = self._routes.to_edit(table, shown)[0]
        async with route.slot():
            began, error = self._now(), None
            try:
                await route.look_at(shown.message_of(table))
            except FAILURES as failure:
                error = failure
        outage = self._now() - began > SLOW_SECONDS or (error and not failures.is_refusal(error))
        if outage:
            self.doubt(table.id)
        # A game that has ended meanwhile has been drawn and forgotten.
        if (outage or error) and table.id in self._shown:
            await self.show(table.id, again=True)

    def _drawing(self, game_id: int) -> Drawing:
        return Drawing(self._renderer, self._routes, game_id, self._shown[game_id])

    async def _see_through(
        self,
        drawing: Drawing,
        first_step: Awaitable[None],
        harmless: type[Exception] | tuple[()] = (),
    ) -> None:
        """Draw until the table is right, and report any failure that is not `harmless`."""
        shown = drawing.shown
        try:
            await first_step
            table = await drawing.store_whereabouts()
            while shown.sent is None:  # An edit was overtaken, or the countdown began again.
                await drawing.redraw()
                table = await drawing.store_whereabouts()
            self.on_success(table)
            await self._reminders.update(table, shown)
            if not table.live and shown.arrived and not shown.arrived.live:
                self.forget(table.id)
                await self._renderer.tables.put_away(table.id)
        except harmless:
            raise
        except Exception as error:
            shown.forget_content()
            shown.seen_wait = None
            self.on_failure(drawing.game_id, error)
            if not isinstance(error, FAILURES):
                raise
