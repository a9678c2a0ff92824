"""The table before the deal, with what the game is likely to cost."""

from collections.abc import Mapping

from discord import ButtonStyle

from bot.rules.variant import Variant
from bot.tables import guessing
from bot.tables.forecast import Forecast
from bot.tables.public import PublicTable
from bot.tables.seat import Seat
from bot.text.language import Language
from bot.text.units import POINTS, SIPS, Amount, apart_from_points, worded
from bot.ui import card_lines, story, variant_words
from bot.ui.components import (
    GREY,
    NO_GAME,
    ButtonId,
    Choice,
    Extras,
    Message,
    Part,
    button,
    divider,
    menu,
    row,
    text,
)
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import bold, dotted, name, names, small

_HEAVY_FROM, _LONG_NIGHT_PAST = 20, 30


def lobby(
    table: PublicTable,
    layout: AnyLayout,
    variants: Mapping[str, Variant],
    extras: Extras,
    forecast: Forecast | None,
) -> Message:
    say, variant = layout.say, table.variant
    in_force = variant_words.in_force(say, variant, table.rules)
    rules = [rule for rule in in_force if rule.lower() != say(variant.name).lower()]
    rules += [say("Guesses")] if table.guessing else []
    top = [
        f"## {say(variant.name)}",
        say(variant.summary),
        small(dotted(*rules)) if rules else None,
        card_lines.none_written(table, say),
        forecast and small(expect(table, say, forecast, extras.tonight)),
        small(extras.top),
    ]
    foot = [*_what_now(table, say, forecast), *so_far(table, say, extras)]
    parts = [
        text(*top),
        divider(),
        text(*_seats(table, layout), *foot),
        variant_words.variant_menu(say, ButtonId(table.id, "variant"), variants, variant),
    ]
    offered = variant_words.on_offer(table, say)
    if changes := [*offered, *_guesses(table, say)]:
        parts.append(menu(ButtonId(table.id, "rule"), say("Change a house rule"), changes))
    return Message(
        [
            *parts,
            row(
                button(say("Deal"), ButtonId(table.id, "deal"), ButtonStyle.primary),
                join_button(table, say),
                button(say("More"), ButtonId(table.id, "more")),
            ),
            row(
                button(say("How to play"), ButtonId(table.id, "help")),
                points_button(table, say),
            ),
            *filter(None, [extras.last_row]),
        ]
    )


def closed_lobby(table: PublicTable, say: Language) -> Message:
    title = small(variant_words.title(say, table.variant, table.options))
    closed = table.news[-1:] and table.news[-1].note not in ("left", "kicked", None)
    why = story.note(table, say, table.news[-1]) if closed else "💤 " + say("The lobby closed")
    return Message([text(title, f"### {why}"), next_game_row(table, say)], GREY)


def join_button(table: PublicTable, say: Language) -> Part:
    target = ButtonId(table.id, "join")
    return button(say("Join"), target, ButtonStyle.success, enabled=table.has_room)


def next_game_row(table: PublicTable, say: Language) -> Part:
    return row(button(say("Next game"), ButtonId(table.id, "rematch"), ButtonStyle.success))


def points_button(table: PublicTable, say: Language, reader_id: int | None = None) -> Part | None:
    """On a private panel, it switches back for a reader who is on points."""
    if table.in_force.settings.unit == POINTS:
        return None
    if table.in_force.of(reader_id).dry:
        return button(say("No more points"), ButtonId(NO_GAME, "not_dry"))
    return button(say("Points for me"), ButtonId(table.id, "dry"))


def _seats(table: PublicTable, layout: AnyLayout) -> list[str]:
    say, playing = layout.say, table.variant.max_players

    def label(place: int, seat: Seat) -> str:
        who = bold(name(say, seat)) if place < playing else name(say, seat)
        if table.host and seat.id == table.host.id:
            who += f" ({say('host')})"
        return f"{layout.mark(place)} {who}".lstrip() if place < playing else who

    labels = [label(*each) for each in enumerate(table.waiting)]
    queue = labels[playing:] and [say("Queue: {names}", names=", ".join(labels[playing:]))]
    return [", ".join(labels[:playing]), *queue]


def _what_now(table: PublicTable, say: Language, forecast: Forecast | None) -> list[str]:
    lines = []
    if len(table.waiting) >= table.variant.min_players and table.mode.shared:
        first = table.starter and say("{name} starts", name=name(say, table.starter))
        lines.append(small("🃏 " + (first or say("The cards decide who starts"))))
    if away := names(say, (seat for seat in table.seats if seat.left_out), most=6):
        lines.append(small("💤 " + say("Not seated, after a missed turn: {names}", names=away)))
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
        alone = say(
            "Wait for a friend to press **{join}**, or press **{deal}** and play the bot.",
            join=say.label("Join"),
            deal=say.label("Deal"),
        )
        lines.append(alone)
    return lines


def _guesses(table: PublicTable, say: Language) -> list[Choice]:
    if table.guessing:
        return [Choice(say("No guesses"), "guesses:False")]
    about = say("The others guess how far each turn gets")
    return [Choice(say("Guesses"), "guesses:True", about)] if guessing.possible(table.rules) else []


def expect(
    table: PublicTable, say: Language, forecast: Forecast, tonight: Mapping[int, Amount]
) -> str:
    """For whoever would take the most. It names those who would take points or fewer instead."""
    people = (seat for seat in table.waiting if seat.user_id)
    owed = {seat: table.in_force.amount_for(seat, forecast.sips_each) for seat in people}
    most = max(owed.values(), key=apart_from_points)
    amount, spared = worded(say, most), [seat for seat in owed if owed[seat] != most]
    dry = names(say, (seat for seat in spared if not apart_from_points(owed[seat])), 2)
    near = names(say, (seat for seat in spared if apart_from_points(owed[seat])), 2)
    if dry and near:
        both = {"amount": amount, "dry": dry, "near": near}
        each = say("{amount} each, or points for {dry} and fewer for {near}", **both)
    elif near:
        each = say("{amount} each, or fewer for {names}", amount=amount, names=near)
    elif dry:
        each = say("{amount} each, or points for {names}", amount=amount, names=dry)
    else:
        each = say("{amount} each", amount=amount) if table.mode.shared else amount
    weights = ((8, say("light")), (_HEAVY_FROM, say("medium")), (45, say("heavy")))
    load = apart_from_points(most) or forecast.sips_each
    weight = next((word for below, word in weights if load < below), say("very heavy"))
    if load < _HEAVY_FROM and _is_long_night(table, tonight):  # On top of that, none is light.
        weight = ""
    minutes = say.plural("About {count} minute", "About {count} minutes", forecast.minutes)
    return dotted(minutes, each, weight and bold(weight))


def so_far(table: PublicTable, say: Language, extras: Extras) -> list[str]:
    """What the features say of the night, and a word on what to drink."""
    lines = [*map(small, extras.foot)]
    drinking = any(SIPS in table.in_force.amount_for(seat, 1) for seat in table.waiting)
    if drinking and _is_long_night(table, extras.tonight):
        lines.append("💧 " + say("It has been a long night. How about a glass of water?"))
    elif drinking:
        lines.append(small(say("Any drink counts, water too.")))
    return lines


def most_so_far(table: PublicTable, tonight: Mapping[int, Amount]) -> Amount:
    taken = (tonight.get(seat.id, {}) for seat in table.waiting if seat.user_id)
    return max(taken, key=lambda amount: (apart_from_points(amount), sum(amount.values())))


def _is_long_night(table: PublicTable, tonight: Mapping[int, Amount]) -> bool:
    """The night's count has the guests, and the place's has Solo and other channels."""
    counts = [table.in_force.tonight.get(seat.person_id or 0, 0) for seat in table.waiting]
    return max(*counts, apart_from_points(most_so_far(table, tonight))) > _LONG_NIGHT_PAST
