"""The private panel behind More, with what is seldom needed."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle, ui

from bot.tables.names import BOT_NAMES
from bot.tables.public import PublicTable
from bot.tables.seat import Seat
from bot.text.escaping import isolated
from bot.text.language import Language
from bot.ui import card_lines, guesses, notices, seats, variant_words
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
from bot.ui.layouts.base import AnyLayout
from bot.ui.lobby_screen import points_button
from bot.ui.markup import dotted, length, name, name_in_a_label, small, within

# They fill the panel up to this many characters. At a crowded table, How to play has the rest.
_CARD_RULES_UP_TO = 2800


class Reader(NamedTuple):
    """Whoever opened the panel, and what they may do."""

    user_id: int
    in_charge: bool
    removable: Sequence[Seat]
    has_commands: bool
    may_take_over: bool
    is_manager: bool = False


def offer(table: PublicTable, label: str, action: str, shown: object = True) -> Part | None:
    return button(label, ButtonId(table.id, action)) if shown else None


def leaving(table: PublicTable, say: Language, reader: Reader) -> list[Part | None]:
    seated = any(seat.present and seat.user_id == reader.user_id for seat in table.seats)
    leave = offer(table, say("Leave") if table.mode.shared else say("Give up"), "leave", seated)
    erase = button(say("Erase my data"), ButtonId(NO_GAME, "ask_forget"))
    return [leave, None if reader.has_commands else erase]


def stop_button(table: PublicTable, say: Language) -> Part:
    return button(say("Stop"), ButtonId(table.id, "ask_stop"), ButtonStyle.danger)


def more(table: PublicTable, layout: AnyLayout, reader: Reader) -> Message:
    say, view, user_id, in_charge = layout.say, table.view, reader.user_id, reader.in_charge
    own = [seat for seat in table.seats if seat.present and seat.user_id == user_id]
    playing = any(seat.number is not None for seat in own)
    may_pause = view and (
        in_charge or (playing and (table.paused_until or not table.mode.organised))
    )
    pause = (say("Resume"), "resume") if table.paused_until else (say("Pause"), "pause")
    points, is_dry = points_button(table, say, user_id), table.in_force.of(user_id).dry
    may_add = own and table.mode.shared and table.has_room
    brings_guests = own and (
        any(s.controller == "guest" for s in own) or (may_add and table.in_force.settings.guests)
    )
    bots = sum(seat.controller == "bot" for seat in table.waiting)
    may_make_usual = reader.is_manager and not (view or table.mode.organised)
    rows = [
        [offer(table, *pause, may_pause), offer(table, say("Move down"), "down")],
        [offer(table, say("How to play"), "help", view), points if view or is_dry else None],
        [
            offer(table, say("Add a guest"), "ask_guest", brings_guests),
            offer(
                table, say("Add a bot"), "add_bot", may_add and not view and bots < len(BOT_NAMES)
            ),
        ],
        [offer(table, say("Quick duels"), "quick", own and _has_a_long_queue(table))],
        [offer(table, say("Make this the usual game"), "make_usual", may_make_usual)],
        [offer(table, say("Take over as host"), "take_over", reader.may_take_over)],
        leaving(table, say, reader),
        _for_those_in_charge(table, say, user_id) if in_charge else [],
    ]
    host = table.host and say("Host: {name}", name=name(say, table.host))
    parts = [
        text(
            small(variant_words.title(say, table.variant, table.options)),
            host and small(host),
            within(say, 1500, _everyone(table, layout), "\n"),
            *guesses.own_picks(table, say, user_id),
            small(guesses.result(table, say, 8)),
            small(guesses.scores(table, say)),
        ),
        *(row(*buttons) for buttons in rows if any(buttons)),
    ]
    if removable := reader.removable:
        choices = (Choice(name_in_a_label(say, seat), str(seat.id)) for seat in removable)
        placeholder = say("Kick someone") if in_charge else say("Remove a guest or a bot")
        parts.append(menu(ButtonId(table.id, "remove"), placeholder, choices))
    if table.names_hidden:
        parts.append(text(small(notices.names_hidden(say)), *map(small, _who_is_who(table, say))))
    if view:
        proof = say("The deck's fingerprint, to compare with the game log afterwards:")
        parts.append(text(small(proof), small(view.fingerprint)))
    if view and table.card_rules:
        used = sum(length(part.content) for part in parts if isinstance(part, ui.TextDisplay))
        listed = [card_lines.entry(say, rule, table.options.cards) for rule in table.card_rules]
        parts[:0] = [text(within(say, _CARD_RULES_UP_TO - used, listed, "\n")), divider()]
    return Message(parts, GREY)


def _has_a_long_queue(table: PublicTable) -> bool:
    queue = table.view is None and len(table.waiting) > table.variant.max_players
    return (
        queue and "crossings" in table.variant.accepts and getattr(table.rules, "crossings", 1) > 1
    )


def _for_those_in_charge(table: PublicTable, say: Language, user_id: int) -> list[Part | None]:
    skip = None
    if table.view and (active := table.at(table.view.active)).user_id not in (None, user_id):
        label = say("Skip {name}", name=isolated(name_in_a_label(say, active)))
        skip = button(label, ButtonId(table.id, "skip", str(table.turn)))
    return [skip, stop_button(table, say)]


def _everyone(table: PublicTable, layout: AnyLayout) -> list[str]:
    """In the order of play, with their totals."""
    say, view = layout.say, table.view
    dealt = [table.at(number) for number in range(len(view.tallies) if view else 0)]
    lines = []
    for seat in (*dealt, *table.waiting):
        taken = "" if seat.number is None else seats.total(table, say, seat.number)
        brought = seat.controller == "guest" and seat.present
        if seat.present or taken:
            line = dotted(
                seats.seat_label(table, layout, seat),
                say("with {name}", name=name(say, seats.sponsor(table, seat))) if brought else None,
                say("in the queue") if view and seat.number is None else None,
                layout.score(view, seat.number) if view and seat.number is not None else None,
                taken,
            )
            lines.append(line)
    return lines


def _who_is_who(table: PublicTable, say: Language) -> list[str]:
    """By mentions, which hold no name for AutoMod to refuse."""

    def whose(seat: Seat) -> str:
        mention = f"<@{seat.user_id}>"
        return say("with {name}", name=mention) if seat.controller == "guest" else mention

    people = (seat for seat in table.seats if seat.present and seat.user_id)
    return [f"{name(say, seat)}: {whose(seat)}" for seat in people]
