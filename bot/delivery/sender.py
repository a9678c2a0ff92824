"""Getting a table's screen past Discord: whole, or else without a picture, a line or the names."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import discord

from bot.delivery import failures, notes
from bot.delivery.failures import AUTOMOD
from bot.delivery.renderer import Renderer
from bot.rules.card_rules import rule_for
from bot.rules.line import Line
from bot.store.saving import Change
from bot.store.table_store import TableStore
from bot.tables.gathering import Gathering
from bot.ui.components import Message

log = logging.getLogger(__name__)
T = TypeVar("T")

# After a second rejected picture in a row, the table is in text for this long.
NO_PICTURES_SECONDS = 60


@dataclass(slots=True)
class Sender:
    """Each table's writer has one, and gives it the request to make."""

    _tables: TableStore
    _renderer: Renderer
    _now: Callable[[], float]
    # AutoMod refuses the table even without its names.
    blocked: bool = False
    _prepared: tuple[Change, Message] | None = None
    _pictures_rejected: int = 0
    _pictures_from: float = 0.0

    def prepare(self, change: Change) -> None:
        """Lay out a move while it is being saved. It is sent only once it is the stored table."""
        table, _, in_force = change
        if self._now() >= self._pictures_from:
            message = self._renderer.lay_out(table, in_force, pictures=True)
            self._prepared = (change, message) if message else None

    async def send(
        self, table: Gathering, request: Callable[[Message], Awaitable[T]]
    ) -> tuple[T, Message]:
        """With its names, or without if AutoMod refuses it. It does not say which one it minds."""
        try:
            sent = await self._send_with_line(table, request)
        except discord.HTTPException as error:
            if error.code != AUTOMOD:
                raise
            if table.messages.names_hidden_in is not None:
                self.blocked = True
                raise
            log.warning("AutoMod refused game %d, which hides its names from now on", table.id)
            return await self.send(await self._tables.note(table.id, notes.hide_names), request)
        self.blocked = False
        return sent

    async def _send_with_line(
        self, table: Gathering, request: Callable[[Message], Awaitable[T]]
    ) -> tuple[T, Message]:
        """Or without the last card's, which is to blame only if AutoMod then lets it through."""
        try:
            return await self._send_with_picture(table, request)
        except discord.HTTPException as error:
            rank = _rank_with_own_line(table)
            if error.code != AUTOMOD or rank is None or rank in table.messages.hidden_lines:
                raise
        hide = partial(notes.hide_line, rank=rank, moves=table.as_table().state.moves)
        result, message = await self._send_with_picture(hide(table, 0), request)
        if result is not False:
            log.warning("AutoMod refused the line of rank %d in game %d", rank, table.id)
            await self._tables.note(table.id, hide)
        return result, message

    async def _send_with_picture(
        self, table: Gathering, request: Callable[[Message], Awaitable[T]]
    ) -> tuple[T, Message]:
        """Or without, if Discord rejects that."""
        message = await self._screen(table)
        try:
            result = await request(message)
        except discord.HTTPException as error:
            if not (message.file and failures.is_rejection(error)) or error.code == AUTOMOD:
                raise
            message = await self._renderer.screen(table, pictures=False)
            result = await request(message)
            if result is not False:  # The picture is to blame only if the text alone gets through.
                why = failures.reason(error)
                log.warning("Discord rejected a picture of game %d (%s)", table.id, why)
                self._pictures_rejected += 1
            if self._pictures_rejected > 1:
                self._pictures_from = self._now() + NO_PICTURES_SECONDS
        else:
            if message.file:
                self._pictures_rejected = 0
        return result, message

    async def _screen(self, table: Gathering) -> Message:
        prepared, self._prepared = self._prepared, None
        if prepared:
            change, message = prepared
            if change.table is table and change.in_force == await self._tables.settings.at(table):
                return message
        return await self._renderer.screen(table, pictures=self._now() >= self._pictures_from)


def _rank_with_own_line(table: Gathering) -> int | None:
    """That of the last card turned, if users wrote a line for it. A table shows no other line."""
    game, state = table.game, table.state
    if not (isinstance(game, Line) and game.trail and state.options.cards == "ours"):
        return None
    rule = rule_for(game.trail[-1], state.card_rules)
    return rule.rank if rule else None
