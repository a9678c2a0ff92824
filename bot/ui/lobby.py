"""The table before the deal."""

from collections.abc import Mapping

from discord import ButtonStyle

from bot.rules.variant import Variant
from bot.tables.moves import LOBBY_SECONDS
from bot.tables.table import Table, mention
from bot.ui import house_rules
from bot.ui.boards import SEAT_MARKS
from bot.ui.forecast import forecast
from bot.ui.parts import GREY, ButtonId, Message, button, divider, menu, row, text
from bot.ui.words import SIPS, duration

CROWD = 7
_CLOSED = {
    "stopped": "The lobby was closed.",
    "expired": f"The lobby closed after {duration(LOBBY_SECONDS)} of quiet.",
    "abandoned": "The lobby was abandoned.",
}


def lobby(table: Table, variants: Mapping[str, Variant]) -> Message:
    variant, duel, players = table.variant, table.rules.duel, len(table.present)
    heading = f"### {house_rules.title(variant, table.options)}"
    if table.closed:
        why = f"{_CLOSED[table.closed]} `/bridge start` opens a new one."
        return Message([text(heading, why)], GREY)

    def target(action: str) -> ButtonId:
        return ButtonId(table.id, "0", action)

    crowded = "-# A big table means long waits. Try a second bridge in another channel."
    parts = [
        text(heading, variant.summary, forecast(table)),
        divider(),
        text(*_seats(table), crowded if players >= CROWD else None),
        house_rules.variant_menu(target("variant"), variants, variant),
    ]
    if changes := house_rules.changes_on_offer(variant, table.options):
        parts.append(menu(target("rule"), "Change a house rule", changes))

    deals = [button("Deal", target("deal"), ButtonStyle.primary)]
    if duel:
        deals.append(button("Play the bot", target("bot"), enabled=players == 1))
    join = button("Join", target("join"), ButtonStyle.success)
    parts += [
        row(*deals),
        row(join, button("Leave", target("leave")), button("Move down", target("down"))),
    ]
    if table.settings.unit == SIPS:
        parts.append(text("-# Any drink counts, water too. Prefer points? `/bridge me`"))
    return Message(parts)


def _seats(table: Table) -> list[str]:
    variant, duel, present = table.variant, table.rules.duel, table.present
    lines = []
    for place, player in enumerate(present):
        roles = {
            "host": player.user_id == table.host_id,
            "dealer": place == 0 and not duel,
            "in the queue": place >= variant.max_players,
        }
        mark = SEAT_MARKS[place] if duel and place < 2 else f"**{place + 1}**"
        held = ", ".join(role for role, holds in roles.items() if holds)
        lines.append(f"{mark} {mention(player)}" + (f" · {held}" if held else ""))
    if len(present) < variant.min_players:
        return [*lines, "Waiting for someone to **Join**."]
    return [*lines, "Press **Deal** when everyone is in."]
