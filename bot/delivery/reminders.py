"""An edit notifies nobody, so an awaited player gets a message of their own for a while.

Nothing waits for a reminder, and nothing follows from one that fails.
"""

import logging
from contextlib import suppress

from bot.delivery import failures
from bot.delivery.failures import FAILURES
from bot.delivery.renderer import Renderer
from bot.delivery.routes import Route, Routes
from bot.delivery.shown import Shown
from bot.storage.database import StorageError
from bot.tables import posting
from bot.tables.service import NoSuchGame
from bot.tables.table import Table
from bot.ui import notices

log = logging.getLogger(__name__)


class Reminders:
    def __init__(self, renderer: Renderer, routes: Routes) -> None:
        self._renderer = renderer
        self._tables = renderer.tables
        self._scheduler = renderer.scheduler
        self._routes = routes

    async def update(self, table: Table, shown: Shown) -> None:
        """Post, replace or remove the table's reminder, in the background."""
        if not table.live:
            if table.reminder_id:
                self._scheduler.start(self._delete(table, shown, table.reminder_id))
        elif await self._is_outdated(table, shown) and not shown.reminding:
            shown.reminding = True
            self._scheduler.start(self._catch_up(table, shown))

    async def _wanted_for(self, table: Table) -> int | None:
        idle_since = table.state.clock.idle_since
        if idle_since is None or not table.live:
            return None
        customs = await self._tables.customs.at(table)
        return idle_since if customs.of(table.active.user_id).pings else None

    async def _is_outdated(self, table: Table, shown: Shown) -> bool:
        wanted = await self._wanted_for(table)
        if table.reminder_id:
            return wanted != table.state.reminder_for
        return wanted not in (None, shown.reminded_for)

    async def _catch_up(self, table: Table, shown: Shown) -> None:
        try:
            while await self._is_outdated(table, shown):
                if table.reminder_id:
                    await self._delete(table, shown, table.reminder_id)
                table = await self._tables.get(table.id)
                wanted = shown.reminded_for = await self._wanted_for(table)
                posted = None if wanted is None else await self._ping(table, shown, wanted)
                table = (
                    await self._tables.apply(table.id, None, posting.reminded, wanted, posted)
                ).table
                if posted and not table.live:
                    await self._delete(table, shown, posted)
                    return
        except (StorageError, NoSuchGame) as error:
            log.info("The reminder of game %d was not noted: %s", table.id, error)
        finally:
            shown.reminding = False

    async def _ping(self, table: Table, shown: Shown, idle_since: int) -> int | None:
        """One that would be late is dropped."""
        address = table.address._replace(message_id=shown.message_of(table))
        seat, nonce = table.active, f"{table.id:x}-{idle_since:x}"
        content = notices.reminder(address, seat, await self._renderer.language(table))
        for route in self._ways_to_ping(table, shown):
            try:
                async with route.slot():
                    if await self._wanted_for(await self._tables.get(table.id)) != idle_since:
                        return None
                    shown.reminder_token = route.token
                    return await route.ping(seat.user_id or 0, content, nonce)
            except FAILURES as error:
                log.info("A reminder of game %d failed: %s", table.id, failures.reason(error))
                if route.token is None and failures.code(error) == failures.NO_ACCESS:
                    await self._tables.apply(table.id, None, posting.bot_access, False)
        return None

    def _ways_to_ping(self, table: Table, shown: Shown) -> list[Route]:
        """By the bot, or by a follow-up where it cannot post. A crowded bot sends none."""
        pace, tokens = self._routes.pace, self._routes.by_token(table, shown)
        follow_up = [route for route in tokens if route.token not in shown.distrusted][:1]
        if table.state.token_only or pace.stalled:
            return follow_up
        return [self._routes.own(table), *follow_up] if pace.has_room_to_spare else []

    async def _delete(self, table: Table, shown: Shown, reminder_id: int) -> None:
        routes: list[Route] = [self._routes.own(table)]
        if shown.reminder_token:
            routes.insert(0, self._routes.through(shown.reminder_token))
        elif table.state.token_only:  # After a restart, the stored token may be the one.
            routes[:0] = self._routes.by_token(table, shown)
        for route in routes:
            with suppress(*FAILURES):
                async with route.slot():
                    await route.delete(reminder_id)
                return
