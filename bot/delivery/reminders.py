"""An edit notifies nobody, so awaited players get a message of their own for a while.

It has a task of its own, so that no table ever waits for a reminder.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass, field

from bot.delivery import failures, notes
from bot.delivery.failures import FAILURES
from bot.delivery.renderer import Renderer, as_named
from bot.delivery.routes import Route, Routes, TokenRoute
from bot.delivery.scheduler import Scheduler
from bot.store.database import StorageError
from bot.store.saving import NoSuchGame
from bot.store.table_store import TableStore
from bot.tables.gathering import Gathering
from bot.tables.settings import SettingsInForce
from bot.ui import notices
from bot.ui.markup import mentions

log = logging.getLogger(__name__)

# The pauses between tries. Discord remembers a nonce for no more than a few minutes.
RETRY_SECONDS = (1, 2, 4, 8, 8, 8, 15, 30, 60)
# What a roll call is reminded for, where a turn's reminder has a version of the table.
_ROLL_CALL = -1


@dataclass(frozen=True)
class Reminders:
    _tables: TableStore
    _scheduler: Scheduler
    _renderer: Renderer
    _routes: Routes
    _tasks: dict[int, asyncio.Task[None]] = field(default_factory=dict)

    def update(self, table: Gathering) -> asyncio.Task[None] | None:
        """Post, replace or remove the table's reminder. Returns the task, if that takes one."""
        unsent = _occasion(table) not in (None, table.messages.reminder_for)
        if table.id not in self._tasks and (
            unsent or table.messages.reminder_id or table.messages.reminding
        ):
            self._tasks[table.id] = self._scheduler.start(self._catch_up(table.id))
        return self._tasks.get(table.id)

    def is_busy(self, game_id: int) -> bool:
        return game_id in self._tasks

    def announced(self, table: Gathering, now: float, in_force: SettingsInForce) -> Gathering:
        """The action that notes a reminder which the bot is about to post, if there is one.

        A missed roll call costs a player their place, so nothing holds that one back.
        """
        wanted, messages = _wanted(table, in_force), table.messages
        room = wanted == _ROLL_CALL or self._routes.pace.has_room_to_spare
        free = not (messages.reminding or messages.reminder_id)
        if wanted and wanted != messages.reminder_for and free and room and self._by_the_bot(table):
            return notes.about_to_remind(table, now, wanted, True)
        return table

    async def _catch_up(self, game_id: int) -> None:
        with suppress(NoSuchGame, StorageError):
            for failed, pause in enumerate(RETRY_SECONDS):
                try:
                    seen = None
                    while (table := await self._tables.get(game_id)) != seen:
                        await self._step(seen := table, repeat=failed > 0)
                    break
                except (*FAILURES, StorageError) as error:
                    log.info("A reminder of game %d failed: %s", game_id, failures.reason(error))
                    await self._scheduler.sleep(pause)
            else:
                await self._tables.note(game_id, notes.reminded, None)
        del self._tasks[game_id]

    async def _step(self, table: Gathering, *, repeat: bool) -> None:
        in_force, messages = await self._tables.settings.at(table), table.messages
        wanted = _wanted(table, in_force)
        if messages.reminding:  # If its answer was lost, only a repeat tells its id.
            await self._post(table, None if repeat else self._follow_up(table))
        elif messages.reminder_id and (wanted is None or wanted != messages.reminder_for):
            await self._take_back(table, messages.reminder_id)
        elif wanted and wanted != messages.reminder_for:
            table = await self._tables.note(table.id, self.announced, in_force)
            follow_up = self._follow_up(table)
            if follow_up and not (table.messages.reminding or self._by_the_bot(table)):
                table = await self._tables.note(table.id, notes.about_to_remind, wanted, False)
                await self._post(table, follow_up)

    def _by_the_bot(self, table: Gathering) -> bool:
        urgent = _occasion(table) == _ROLL_CALL
        return not table.messages.token_only and (urgent or not self._routes.pace.stalled)

    def _follow_up(self, table: Gathering) -> TokenRoute | None:
        trusted = filter(self._routes.tokens.trusts, table.messages.tokens)
        return next(iter(self._routes.through(trusted)), None)

    async def _post(self, table: Gathering, follow_up: TokenRoute | None) -> None:
        """By the bot, or by a follow-up where it cannot post. A follow-up is never repeated."""
        note, users, content, buttons = self._tables.note, [], "…", None
        if _occasion(table) == table.messages.reminder_for:  # Otherwise nobody is to be pinged.
            say, users = await self._renderer.language(table), _awaited_users(table)
            if table.game:
                seat = as_named(table, say).at(table.game.active)
                content = notices.reminder(table.address, seat, say)
                buttons = notices.reminder_buttons(say)
            elif table.roll_call:
                content = notices.call(table.address, table.roll_call.call, users, say)
        if table.messages.reminding:
            nonce = f"{table.id:x}-{table.messages.reminder_for:x}"
            try:
                sent = await self._routes.own(table.address).ping(
                    users, content, nonce, buttons=buttons
                )
            except FAILURES as error:
                if not failures.is_refusal(error):
                    raise
                await note(table.id, notes.reminded, None)
                if failures.code(error) == failures.NO_ACCESS:
                    await note(table.id, notes.bot_access, False)
            else:
                await note(table.id, notes.reminded, sent.id)
                return
        if follow_up and users:
            sent = await follow_up.ping(users, content, buttons=buttons)
            await note(table.id, notes.reminded, sent.id, follow_up.token)

    async def _take_back(self, table: Gathering, message_id: int) -> None:
        """A call that someone missed stays, to tell them so when they follow its notification."""
        called = table.roll_call if table.messages.reminder_for == _ROLL_CALL else None
        missed = [seat.person_id for seat in called.no_shows if seat.person_id] if called else []
        routes: list[Route] = [*self._routes.through([table.messages.reminder_token])]
        for route in (*routes, self._routes.own(table.address)):
            with failures.refusal_ignored():
                if called and missed:
                    say = await self._renderer.language(table)
                    await route.reword(message_id, say(called.missed, names=mentions(missed)))
                else:
                    await route.delete(message_id)
                break
        await self._tables.note_in_passing(table.id, notes.reminded, None)


def _occasion(table: Gathering) -> int | None:
    if table.live and table.game is None:
        return _ROLL_CALL if _awaited_users(table) and table.address.message_id else None
    return table.state.clock.idle_since if table.live else None


def _wanted(table: Gathering, in_force: SettingsInForce) -> int | None:
    occasion = _occasion(table)
    if occasion in (None, _ROLL_CALL) or all(in_force.of(u).pings for u in _awaited_users(table)):
        return occasion
    return None


def _awaited_users(table: Gathering) -> list[int]:
    if table.game:
        seats = [table.at(table.game.active)]
    else:
        seats = called.unready if (called := table.roll_call) else []
    return list(dict.fromkeys(seat.user_id for seat in seats if seat.user_id))
