"""The private panel behind More, with what is seldom needed."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.tables.public import PublicTable
from bot.tables.seat import Seat
from bot.text.escaping import isolated, visible
from bot.text.language import Language
from bot.text.units import POINTS
from bot.ui import house_rules, notices
from bot.ui.components import GREY, NO_GAME, ButtonId, Choice, Message, button, menu, row, text
from bot.ui.markup import name, small


def more(
    table: PublicTable,
    say: Language,
    user_id: int,
    *,
    in_charge: bool,
    removable: Sequence[Seat],
    has_commands: bool,
) -> Message:
    view, own = table.view, [s for s in table.seats if s.present and s.user_id == user_id]
    pause = None
    if view and (in_charge or any(seat.number is not None for seat in own)):
        label, action = (say("Resume"), "resume") if table.paused_until else (say("Pause"), "pause")
        pause = button(label, ButtonId(table.id, action))
    on_points = POINTS in table.in_force.amount(user_id, 1)
    host = table.host and say("Host: {name}", name=name(say, table.host))
    parts = [
        text(small(house_rules.title(say, table.variant, table.options)), host and small(host)),
        row(pause, button(say("Move down"), ButtonId(table.id, "down"))),
        row(
            button(say("How to play"), ButtonId(table.id, "help")),
            None if on_points else button(say("Points for me"), ButtonId(table.id, "dry")),
        ),
    ]
    extras = [
        button(say("Add a guest"), ButtonId(table.id, "ask_guest"))
        if view and own and table.has_room
        else None,
        None if has_commands else button(say("Erase my data"), ButtonId(NO_GAME, "ask_forget")),
    ]
    if any(extras):
        parts.append(row(*extras))
    if in_charge:
        skip = None
        if view and (active := table.at(view.active)).user_id not in (None, user_id):
            label = say("Skip {name}", name=isolated(visible(active.name)[:20] or say("Someone")))
            skip = button(label, ButtonId(table.id, "skip", str(table.turn)))
        parts.append(row(skip, button(say("Stop"), ButtonId(table.id, "stop"), ButtonStyle.danger)))
    if removable:
        choices = (Choice(_label(say, seat), str(seat.id)) for seat in removable)
        placeholder = say("Kick someone") if in_charge else say("Remove a guest or a bot")
        parts.append(menu(ButtonId(table.id, "remove"), placeholder, choices))
    if table.names_hidden:
        parts.append(text(small(notices.names_hidden(say)), *map(small, _who_is_who(table, say))))
    if view:
        proof = say("The deck's fingerprint, to compare with the game log afterwards:")
        parts.append(text(small(proof), small(view.fingerprint)))
    return Message(parts, GREY)


def _who_is_who(table: PublicTable, say: Language) -> list[str]:
    """By mentions, which hold no name for AutoMod to refuse."""

    def whose(seat: Seat) -> str:
        mention = f"<@{seat.user_id}>"
        return say("with {name}", name=mention) if seat.controller == "guest" else mention

    people = (seat for seat in table.seats if seat.present and seat.user_id)
    return [f"{name(say, seat)}: {whose(seat)}" for seat in people]


def _label(say: Language, seat: Seat) -> str:
    """A menu shows no markdown, so a name needs no escaping there."""
    return say(seat.name) if seat.controller == "bot" else visible(seat.name) or say("Someone")
