"""The private panel behind a cup's More."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.tables.public import PublicTable
from bot.tables.seat import Seat
from bot.text.escaping import likeness, visible
from bot.text.language import Language
from bot.text.units import POINTS
from bot.ui import notices
from bot.ui.components import GREY, NO_GAME, ButtonId, Choice, Message, button, menu, row, text
from bot.ui.cups import words
from bot.ui.markup import name, small

# What one menu holds, and as much of a name as keeps 64 of them within a message's bytes.
_MENU_LENGTH, _NAME_LENGTH = 25, 24


def more(
    table: PublicTable,
    say: Language,
    user_id: int,
    *,
    in_charge: bool,
    removable: Sequence[Seat],
    has_commands: bool,
    may_take_over: bool = False,
) -> Message:
    own = [seat for seat in table.waiting if seat.user_id == user_id]
    drawn, points = table.mode.drawn, button(say("Points for me"), ButtonId(table.id, "dry"))
    if table.in_force.of(user_id).dry:
        points = button(say("No more points"), ButtonId(NO_GAME, "not_dry"))
    may_add = own and table.has_room and table.in_force.settings.guests
    brings_guests = not drawn and (may_add or len(own) > 1)
    erase = button(say("Erase my data"), ButtonId(NO_GAME, "ask_forget"))
    stop = button(say("Stop"), ButtonId(table.id, "ask_stop"), ButtonStyle.danger)
    rows = [
        [
            button(say("How to play"), ButtonId(table.id, "help")),
            points if table.in_force.settings.unit != POINTS else None,
        ],
        [button(say("Add a guest"), ButtonId(table.id, "ask_guest")) if brings_guests else None],
        [
            button(say("Take over as host"), ButtonId(table.id, "take_over"))
            if may_take_over
            else None
        ],
        [button(say("Move down"), ButtonId(table.id, "down")), stop if in_charge else None],
        [
            button(say("Leave"), ButtonId(table.id, "leave")) if own else None,
            None if has_commands else erase,
        ],
    ]
    host = table.host and small(say("Host: {name}", name=name(say, table.host)))
    how = say(
        "Press **Ready** within a minute when your heat calls you. Its winner goes on. "
        "Anyone may watch any heat."
    )
    parts = [text(words.title(table, say), host, how), *(row(*r) for r in rows if any(r))]
    placeholder = say("Kick someone") if in_charge else say("Remove a guest or a bot")
    in_order = sorted(removable, key=lambda seat: likeness(seat.name))
    labels = [(visible(seat.name)[:_NAME_LENGTH], seat.id) for seat in in_order]
    for at in range(0, len(labels), _MENU_LENGTH):
        some = labels[at : at + _MENU_LENGTH]
        first, last = (label[:1].upper() for label, _ in (some[0], some[-1]))
        span = f" ({first}–{last})" if len(labels) > _MENU_LENGTH else ""
        choices = (Choice(label or say("Someone"), str(seat_id)) for label, seat_id in some)
        parts.append(menu(ButtonId(table.id, "remove", str(at)), placeholder + span, choices))
    if table.names_hidden:
        parts.append(text(small(notices.names_hidden(say))))
    return Message(parts, GREY)
