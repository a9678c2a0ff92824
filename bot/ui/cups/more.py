"""The private panel behind a cup's More."""

from discord import ButtonStyle

from bot.tables.public import PublicTable
from bot.text.escaping import likeness
from bot.text.language import Language
from bot.ui import notices
from bot.ui.components import (
    GREY,
    NO_GAME,
    ButtonId,
    Choice,
    Message,
    Part,
    button,
    menu,
    row,
    text,
)
from bot.ui.cups import words
from bot.ui.lobby import points_button
from bot.ui.markup import name, name_in_a_label, small
from bot.ui.more import Reader

# What one menu holds.
_MENU_LENGTH = 25


def more(table: PublicTable, say: Language, reader: Reader) -> Message:
    user_id, in_charge, removable, has_commands, may_take_over = reader
    own = [seat for seat in table.waiting if seat.user_id == user_id]

    def offer(label: str, action: str, shown: object = True) -> Part | None:
        return button(label, ButtonId(table.id, action)) if shown else None

    may_add = own and table.has_room and table.in_force.settings.guests
    brings_guests = not table.mode.drawn and (may_add or len(own) > 1)
    may_go_back = not table.mode.drawn and len(table.waiting) <= table.variant.room
    erase = button(say("Erase my data"), ButtonId(NO_GAME, "ask_forget"))
    stop = button(say("Stop"), ButtonId(table.id, "ask_stop"), ButtonStyle.danger)
    rows = [
        [offer(say("How to play"), "help"), points_button(table, say, user_id)],
        [offer(say("Add a guest"), "ask_guest", brings_guests)],
        [offer(say("Take over as host"), "take_over", may_take_over)],
        [offer(say("Back to one game"), "no_cup", in_charge and may_go_back)],
        [offer(say("Move down"), "down"), stop if in_charge else None],
        [offer(say("Leave"), "leave", own), None if has_commands else erase],
    ]
    host = table.host and small(say("Host: {name}", name=name(say, table.host)))
    how = say(
        "Press **{ready}** within a minute when your heat calls you. Its winner goes on. "
        "Anyone may watch any heat.",
        ready=say.label("Ready"),
    )
    parts = [text(words.title(table, say), host, how), *(row(*r) for r in rows if any(r))]
    placeholder = say("Kick someone") if in_charge else say("Remove a guest or a bot")
    in_order = sorted(removable, key=lambda seat: likeness(seat.name))
    labels = [(name_in_a_label(say, seat), seat.id) for seat in in_order]
    for at in range(0, len(labels), _MENU_LENGTH):
        some = labels[at : at + _MENU_LENGTH]
        first, last = (label[:1].upper() for label, _ in (some[0], some[-1]))
        span = f" ({first}–{last})" if len(labels) > _MENU_LENGTH else ""
        choices = (Choice(label, str(seat_id)) for label, seat_id in some)
        parts.append(menu(ButtonId(table.id, "remove", str(at)), placeholder + span, choices))
    if table.names_hidden:
        parts.append(text(small(notices.names_hidden(say))))
    return Message(parts, GREY)
