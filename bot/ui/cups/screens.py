"""Which screen a cup shows."""

from bot.cups.public import PublicCup
from bot.tables.forecast import Forecast
from bot.tables.night import Night
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui.components import Message
from bot.ui.cups.bracket import bracket, ending
from bot.ui.cups.sign_ups import sign_ups


def cup_screen(
    table: PublicTable,
    cup: PublicCup,
    say: Language,
    forecast: Forecast | None,
    tonight: Night | None = None,
    *,
    pictures: bool,
) -> Message:
    if not table.live:
        return ending(table, cup, say, pictures=pictures)
    return bracket(table, cup, say) if cup.rounds else sign_ups(table, cup, say, forecast, tonight)
