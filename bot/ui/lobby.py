"""The table before the deal."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle, ui

from bot.rules.variant import Variant
from bot.tables.forecast import Forecast
from bot.tables.names import BOT_NAMES
from bot.tables.night import Competitor
from bot.tables.public import PublicTable
from bot.tables.seat import Seat
from bot.text.language import Language
from bot.text.units import POINTS, SIPS, counted
from bot.ui import house_rules, story
from bot.ui.components import GREY, ButtonId, Choice, Message, button, divider, menu, row, text
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import bold, dotted, name, names, small


def lobby(
    table: PublicTable,
    layout: AnyLayout,
    variants: Mapping[str, Variant],
    forecast: Forecast | None,
    defending: Sequence[Competitor],
) -> Message:
    say, variant, seats = layout.say, table.variant, table.waiting
    rules = house_rules.in_force(say, variant, table.rules)
    champion = defending and "👑 " + say(
        "Defending the title: {names}", names=names(say, defending)
    )
    drinking = [seat for seat in seats if POINTS not in table.in_force.amount_for(seat, 1)]
    parts = [
        text(
            f"## {say(variant.name)}",
            say(variant.summary),
            small(
                dotted(*rules, say("Guesses") if table.guessing else None) or say("No house rules")
            ),
            forecast and small(_forecast(table, say, forecast, drinking)),
            champion or None,
        ),
        divider(),
        text(*_seats(table, layout), *_what_now(table, say, forecast)),
        house_rules.variant_menu(say, ButtonId(table.id, "variant"), variants, variant),
    ]
    if changes := [*house_rules.on_offer(say, variant, table.rules), *_guesses(table, say)]:
        parts.append(menu(ButtonId(table.id, "rule"), say("Change a house rule"), changes))

    def control(label: str, action: str, enabled: bool = True) -> ui.Item[ui.LayoutView]:
        style = {"deal": ButtonStyle.primary, "join": ButtonStyle.success}
        target = ButtonId(table.id, action)
        return button(label, target, style.get(action, ButtonStyle.secondary), enabled=enabled)

    room = table.has_room
    bots = sum(seat.controller == "bot" for seat in seats)
    queue = len(seats) > variant.max_players and getattr(table.rules, "crossings", 1) > 1
    quick = queue and "crossings" in variant.accepts
    parts += [
        row(control(say("Deal"), "deal"), control(say("Quick duels"), "quick") if quick else None),
        row(
            control(say("Join"), "join", room),
            control(say("Leave"), "leave"),
            control(say("More"), "more"),
        ),
    ]
    if table.mode.shared:
        add_bot = control(say("Add a bot"), "add_bot", room and bots < len(BOT_NAMES))
        parts.append(row(control(say("Add a guest"), "ask_guest", room), add_bot))
    points = (
        control(say("Points for me"), "dry") if table.in_force.settings.unit != POINTS else None
    )
    parts.append(row(control(say("How to play"), "help"), points))
    if drinking and table.in_force.settings.unit == SIPS:
        parts.append(text(small(say("Any drink counts, water too."))))
    return Message(parts)


def closed_lobby(table: PublicTable, say: Language) -> Message:
    title = small(house_rules.title(say, table.variant, table.options))
    closed = table.news[-1:] and table.news[-1].note not in ("left", "kicked", None)
    why = story.note(table, say, table.news[-1]) if closed else "💤 " + say("The lobby closed")
    again = button(say("Next game"), ButtonId(table.id, "rematch"), ButtonStyle.success)
    return Message([text(title, f"### {why}"), row(again)], GREY)


def _forecast(table: PublicTable, say: Language, forecast: Forecast, drinking: list[Seat]) -> str:
    minutes = say.plural("About {count} minute", "About {count} minutes", forecast.minutes)
    amount = counted(say, forecast.sips_each, table.in_force.settings.unit if drinking else POINTS)
    dry = [seat for seat in table.waiting if drinking and seat.user_id and seat not in drinking]
    if dry:
        each = say("{amount} each, or points for {names}", amount=amount, names=names(say, dry, 3))
    else:
        each = say("{amount} each", amount=amount) if table.mode.shared else amount
    weights = ((8, say("light")), (20, say("medium")), (45, say("heavy")))
    weight = next(
        (word for below, word in weights if forecast.sips_each < below), say("very heavy")
    )
    return dotted(minutes, each, bold(weight))


def _seats(table: PublicTable, layout: AnyLayout) -> list[str]:
    say, lines = layout.say, []
    for place, seat in enumerate(table.waiting):
        queued = place >= table.variant.max_players
        mark = "" if queued else layout.mark(place)
        sponsor = next((other for other in table.seats if other.person_id == seat.user_id), seat)
        lines.append(
            dotted(
                f"{mark or f'`{place + 1}`'} {bold(name(say, seat))}",
                say("host") if seat == table.host else None,
                say("dealer") if place == 0 and not mark and table.mode.shared else None,
                say("with {name}", name=name(say, sponsor)) if seat.controller == "guest" else None,
                say("in the queue") if queued else None,
            )
        )
    return lines


def _what_now(table: PublicTable, say: Language, forecast: Forecast | None) -> list[str]:
    lines = []
    if table.news and (latest := table.news[-1]).by is not None:
        lines.append(small(story.note(table, say, latest)))
    if forecast and (queue := len(table.waiting) - table.variant.max_players) > 0:
        wait = say.plural(
            "The last in line waits about {count} minute.",
            "The last in line waits about {count} minutes.",
            queue * forecast.minutes,
        )
        lines.append(small(wait))
    if len(table.waiting) < table.variant.min_players:
        return [*lines, say("Waiting for someone to **Join**.")]
    return [*lines, say("Press **Deal** when everyone is in.")]


def _guesses(table: PublicTable, say: Language) -> list[Choice]:
    if table.guessing:
        return [Choice(say("No guesses"), "guesses:False")]
    about = say("Those who are not on turn guess the next card, for fun")
    possible = table.rules.guesses and not table.options.timer
    return [Choice(say("Guesses"), "guesses:True", about)] if possible else []
