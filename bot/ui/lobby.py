"""The table before the deal."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.cups.bracket import FEWEST_ENTRANTS
from bot.rules.variant import Variant
from bot.tables.forecast import Forecast
from bot.tables.night import Competitor
from bot.tables.public import PublicTable
from bot.tables.seat import Seat
from bot.text.language import Language
from bot.text.units import POINTS, SIPS, Amount, worded
from bot.ui import house_rules, story
from bot.ui.components import (
    GREY,
    NO_GAME,
    ButtonId,
    Choice,
    Message,
    Part,
    button,
    divider,
    menu,
    row,
    text,
)
from bot.ui.fitting import NORMAL, clipped, height
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import bold, dotted, name, names, small, unbroken
from bot.ui.short_names import WIDTHS, short_table

# What a phone has left for the text, beside the menus and the buttons.
_TEXT_PX, _TEXT_BESIDE_A_CUP_PX = 350, 332
_MOST_WITHOUT_A_CUP = 8


def lobby(
    table: PublicTable,
    layout: AnyLayout,
    variants: Mapping[str, Variant],
    forecast: Forecast | None,
    defending: Sequence[Competitor],
) -> Message:
    say, variant = layout.say, table.variant
    in_force = house_rules.in_force(say, variant, table.rules)
    rules = [rule for rule in in_force if rule.lower() != say(variant.name).lower()]
    rules += [say("Guesses")] if table.guessing else []
    champions = names(say, defending, most=2)
    top = [
        f"## {say(variant.name)}",
        say(variant.summary),
        small(dotted(*rules)) if rules else None,
        forecast and small(expect(table, say, forecast)),
        small("👑 " + say("Defending the title: {names}", names=champions)) if defending else None,
    ]
    foot = [*_what_now(table, say, forecast), any_drink_counts(table, say)]
    to_cup = []
    entrants = sum(seat.controller != "bot" for seat in table.waiting)
    crowded = len(table.waiting) > (
        variant.max_players if table.mode.queues else _MOST_WITHOUT_A_CUP
    )
    if crowded and entrants >= FEWEST_ENTRANTS and table.options.restart != "redeal":
        to_cup.append(row(button(say("Make it a cup"), ButtonId(table.id, "make_cup"))))
    room = (_TEXT_BESIDE_A_CUP_PX if to_cup else _TEXT_PX) - height([*top, *foot])
    parts = [
        text(*top),
        divider(),
        text(_seats(table, layout, room), *foot),
        house_rules.variant_menu(say, ButtonId(table.id, "variant"), variants, variant),
    ]
    if changes := [*house_rules.on_offer(say, variant, table.rules), *_guesses(table, say)]:
        parts.append(menu(ButtonId(table.id, "rule"), say("Change a house rule"), changes))
    return Message(
        [
            *parts,
            row(
                button(say("Deal"), ButtonId(table.id, "deal"), ButtonStyle.primary),
                button(
                    say("Join"),
                    ButtonId(table.id, "join"),
                    ButtonStyle.success,
                    enabled=table.has_room,
                ),
                button(say("More"), ButtonId(table.id, "more")),
            ),
            row(
                button(say("How to play"), ButtonId(table.id, "help")),
                points_button(table, say),
            ),
            *to_cup,
        ]
    )


def closed_lobby(table: PublicTable, say: Language) -> Message:
    title = small(house_rules.title(say, table.variant, table.options))
    closed = table.news[-1:] and table.news[-1].note not in ("left", "kicked", None)
    why = story.note(table, say, table.news[-1]) if closed else "💤 " + say("The lobby closed")
    again = button(say("Next game"), ButtonId(table.id, "rematch"), ButtonStyle.success)
    return Message([text(title, f"### {why}"), row(again)], GREY)


def points_button(table: PublicTable, say: Language, reader_id: int | None = None) -> Part | None:
    """On a private panel, it switches back for a reader who is on points."""
    if table.in_force.settings.unit == POINTS:
        return None
    if table.in_force.of(reader_id).dry:
        return button(say("No more points"), ButtonId(NO_GAME, "not_dry"))
    return button(say("Points for me"), ButtonId(table.id, "dry"))


def any_drink_counts(table: PublicTable, say: Language) -> str | None:
    drinking = any(SIPS in table.in_force.amount_for(seat, 1) for seat in table.waiting)
    return small(say("Any drink counts, water too.")) if drinking else None


def expect(table: PublicTable, say: Language, forecast: Forecast) -> str:
    """For whoever would take the most. It names those who would take points instead."""

    def apart_from_points(amount: Amount) -> int:
        return sum(number for unit, number in amount.items() if unit != POINTS)

    people = (seat for seat in table.waiting if seat.user_id)
    owed = {seat: table.in_force.amount_for(seat, forecast.sips_each) for seat in people}
    most = max(owed.values(), key=apart_from_points)
    amount, spared = worded(say, most), [seat for seat in owed if owed[seat] != most]
    values = {"amount": amount, "names": names(say, spared, 2)}
    if any(apart_from_points(owed[seat]) for seat in spared):
        each = say("{amount} each, or fewer for {names}", **values)
    elif spared:
        each = say("{amount} each, or points for {names}", **values)
    else:
        each = say("{amount} each", amount=amount) if table.mode.shared else amount
    weights = ((8, say("light")), (20, say("medium")), (45, say("heavy")))
    load = apart_from_points(most) or forecast.sips_each
    weight = next((word for below, word in weights if load < below), say("very heavy"))
    minutes = say.plural("About {count} minute", "About {count} minutes", forecast.minutes)
    return dotted(minutes, each, bold(weight))


def _seats(table: PublicTable, layout: AnyLayout, room: int) -> str:
    """In a run, with the names cut as far as it takes to show everyone."""
    say, playing = layout.say, table.variant.max_players

    def label(place: int, seat: Seat) -> str:
        who = bold(name(say, seat)) if place < playing else name(say, seat)
        if table.host and seat.id == table.host.id:
            who += unbroken(f" ({say('host')})")
        return f"{layout.mark(place)} {who}".lstrip() if place < playing else who

    for ems in WIDTHS:
        labels = [label(*each) for each in enumerate(short_table(table, ems).waiting)]
        queue = labels[playing:] and [say("Queue: {names}", names=", ".join(labels[playing:]))]
        lines = [", ".join(labels[:playing]), *queue]
        if height(lines) <= room:
            return "\n".join(lines)
    *first, last = lines
    return "\n".join(
        [*first, clipped(last, NORMAL, max(1, (room - height(first)) // NORMAL.line_px))]
    )


def _what_now(table: PublicTable, say: Language, forecast: Forecast | None) -> list[str]:
    lines = []
    if table.news and ((latest := table.news[-1]).by is not None or latest.note == "hosting"):
        lines.append(small(story.note(table, say, latest)))
    if forecast and (queue := len(table.waiting) - table.variant.max_players) > 0:
        wait = say.plural(
            "The last in line waits about {count} minute.",
            "The last in line waits about {count} minutes.",
            queue * forecast.minutes,
        )
        lines.append(small(wait))
    if len(table.waiting) < table.variant.min_players:
        lines.append(say("Wait for a friend to **Join**, or **Deal** and play the bot."))
    return lines


def _guesses(table: PublicTable, say: Language) -> list[Choice]:
    if table.guessing:
        return [Choice(say("No guesses"), "guesses:False")]
    about = say("The others guess how far each turn gets, for points")
    possible = table.rules.guesses and not table.options.timer
    return [Choice(say("Guesses"), "guesses:True", about)] if possible else []
