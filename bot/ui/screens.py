"""Which screen a table shows."""

from collections.abc import Mapping

from bot.rules.variant import Variant
from bot.tables.forecast import Forecast
from bot.tables.night import Night
from bot.tables.public import PublicTable
from bot.ui.components import Message
from bot.ui.ending import end_screen
from bot.ui.layouts.base import AnyLayout
from bot.ui.lobby import closed_lobby, lobby
from bot.ui.table import game_table


def table_screen(
    table: PublicTable,
    layout: AnyLayout,
    variants: Mapping[str, Variant],
    now: float,
    *,
    pictures: bool,
    night: Night | None = None,
    forecast: Forecast | None = None,
) -> Message:
    """A lobby and an ending tell of the channel's latest night. Only a lobby has a forecast."""
    if table.closed:
        return closed_lobby(table, layout.say)
    if table.view is None:
        defending = night.champions if night and night.is_over(now) else []
        return lobby(table, layout, variants, forecast, defending)
    if table.live:
        return game_table(table, table.view, layout, pictures=pictures)
    tonight = night if night and (night.includes(table.id) or not night.is_over(now)) else None
    return end_screen(table, table.view, layout, tonight, pictures=pictures)
