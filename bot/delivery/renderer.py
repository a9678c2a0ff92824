"""Fetching what a table's screen needs, and choosing that screen."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from bot.delivery.scheduler import Scheduler
from bot.rules.variant import Variant
from bot.storage import games
from bot.storage.database import Database
from bot.storage.nights import read_night
from bot.store.tables import TableStore
from bot.tables.forecast import forecast
from bot.tables.night import Night
from bot.tables.public import PublicTable, public
from bot.tables.settings import SettingsInForce
from bot.tables.table import Table
from bot.text.catalogues import language
from bot.text.language import Language
from bot.ui.components import Message
from bot.ui.ending import end_screen
from bot.ui.layouts.base import AnyLayout
from bot.ui.lobby import closed_lobby, lobby
from bot.ui.table import game_table


@dataclass(frozen=True)
class Renderer:
    db: Database
    tables: TableStore
    scheduler: Scheduler
    variants: Mapping[str, Variant]
    layouts: Mapping[str, type[AnyLayout]]

    async def public(self, table: Table) -> PublicTable:
        return public(table, await self.tables.settings.at(table), self.scheduler.skew)

    async def language(self, table: Table) -> Language:
        return _language(table, await self.tables.settings.at(table))

    def layout(self, table: Table, say: Language) -> AnyLayout:
        return self.layouts[table.variant.key](table.rules, say)

    async def night(self, table: Table) -> Night | None:
        """The night as it stood when this game ended, or as it stands."""
        ended_at = None if table.live else await games.ended_at(self.db, table.id)
        return await read_night(self.db, table.address.channel_id, ended_at or self.scheduler.now())

    def running(self, table: Table, in_force: SettingsInForce, *, pictures: bool) -> Message:
        """The screen of a game that is dealt and not over, which needs nothing fetched."""
        seen = public(table, in_force, self.scheduler.skew)
        assert seen.view
        layout = self.layout(table, _language(table, in_force))
        return game_table(seen, seen.view, layout, pictures=pictures and _pictures(table, in_force))

    async def screen(self, table: Table, *, pictures: bool = True) -> Message:
        in_force = await self.tables.settings.at(table)
        if table.game and table.live:
            return self.running(table, in_force, pictures=pictures)
        seen, layout = public(table, in_force), self.layout(table, _language(table, in_force))
        pictures = pictures and _pictures(table, in_force)
        if seen.closed:
            return closed_lobby(seen, layout.say)
        night, now = await self.night(table), self.scheduler.now()
        if seen.view:
            tonight = (
                night if night and (night.includes(table.id) or not night.is_over(now)) else None
            )
            return end_screen(seen, seen.view, layout, tonight, pictures=pictures)
        defending = night.champions if night and night.is_over(now) else []
        expected = await asyncio.to_thread(forecast, table)
        return lobby(seen, layout, self.variants, expected, defending)


def _language(table: Table, in_force: SettingsInForce) -> Language:
    """The place's language if it has set one, or else that of whoever opened the table."""
    return language(in_force.settings.language or table.state.language)


def _pictures(table: Table, in_force: SettingsInForce) -> bool:
    return in_force.settings.pictures and not table.state.text_only
