"""What a table shows for being a heat: its name, its roll call, and who goes on."""

from discord import ButtonStyle

from bot.cups.listing import PublicHeat
from bot.holders.panels import round_name
from bot.tables.public import PublicTable
from bot.tables.seat import Seat
from bot.text.language import Language
from bot.ui import seats, story, variant_words
from bot.ui.components import (
    GOLD,
    GREY,
    ButtonId,
    Extras,
    Message,
    Part,
    button,
    link_button,
    row,
    text,
)
from bot.ui.game_screen import time_left
from bot.ui.markup import bold, dotted, link, mentions, name, names, small


def heat_name(say: Language, heat: PublicHeat) -> str:
    number = None if heat.final else say("Heat {number}", number=heat.number + 1)
    return dotted(round_name(say, heat.round, final=heat.final), number)


def extras(table: PublicTable, heat: PublicHeat, say: Language) -> Extras:
    """After the deal it looks like any game, but for these."""
    return Extras(
        subtitle=heat_name(say, heat),
        opening=no_shows(table, heat, say),
        control=button(say("Bracket"), ButtonId(table.id, "bracket")),
        what_next=what_next(table, heat, say),
        way_on=way_on(table, heat, say),
    )


def roll_call(table: PublicTable, heat: PublicHeat, say: Language) -> Message:
    """Its mentions ping once, when it is first posted."""

    def line(seat: Seat) -> str:
        mark = "🔔" if seat.id in heat.unready else "✅"
        if seat.controller != "guest":
            return f"{mark} {bold(name(say, seat))}"
        sponsor = say("with {name}", name=name(say, seats.sponsor(table, seat)))
        return dotted(f"{mark} {bold(name(say, seat))}", sponsor)

    users = tuple(dict.fromkeys(seat.user_id for seat in table.waiting if seat.user_id))
    parts = [
        text(
            small(variant_words.title(say, table.variant, table.options)),
            f"## 🏆 {heat_name(say, heat)}",
            *map(line, table.waiting),
        ),
        text(
            say("Press **{ready}** to be dealt in.", ready=say.label("Ready")),
            small(time_left(table, say)),
            small(mentions(users)),
        ),
        row(
            button(say("How to play"), ButtonId(table.id, "help")),
            button(say("More"), ButtonId(table.id, "more")),
        ),
        # At the foot, where the deal puts no move under a second tap.
        row(button(say("Ready"), ButtonId(table.id, "ready"), ButtonStyle.success)),
    ]
    return Message(parts, GOLD, mentions=users)


def not_played(table: PublicTable, heat: PublicHeat, say: Language) -> Message:
    why = story.interruption(table, say, table.news[-1], stopped=table.closed == "stopped")
    if heat.winner is not None:
        why = "🚶 " + say("A walkover for {name}", name=name(say, table.seat(heat.winner)))
    elif why is None:
        why = "💤 " + (say("Nobody came") if heat.nobody_came else say("Too few players are left"))
    words = text(
        small(heat_name(say, heat)),
        f"### {why}",
        no_shows(table, heat, say),
        what_next(table, heat, say),
    )
    return Message([words, way_on(table, heat, say)], GREY if heat.winner is None else GOLD)


def no_shows(table: PublicTable, heat: PublicHeat, say: Language) -> str:
    if not heat.no_shows:
        return ""
    who = names(say, map(table.seat, heat.no_shows))
    return say("Missed the roll call: {names}", names=who)


def what_next(table: PublicTable, heat: PublicHeat, say: Language) -> str:
    if heat.called_off:
        return small("🛑 " + say("The whole cup is stopped, with no champion."))
    if heat.winner is None or not table.seat(heat.winner).present:
        return small(
            say("The cup ends with no champion") if heat.final else say("Nobody goes on from here.")
        )
    winner = name(say, table.seat(heat.winner))
    if heat.final:
        return small("🏆 " + say("{name} wins the cup!", name=winner))
    return small("➡️ " + say("{name} goes on to the next round.", name=winner))


def way_on(table: PublicTable, heat: PublicHeat, say: Language) -> Part:
    if heat.way_back:
        return row(link_button(say("Go to the cup"), link(heat.way_back)))
    return row(button(say("Bracket"), ButtonId(table.id, "bracket")))
