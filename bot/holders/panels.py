"""What any holder's screens show: who has signed up, a round's name, and the panel behind More."""

from collections.abc import Sequence

from bot.tables.public import PublicTable
from bot.text.escaping import likeness
from bot.text.language import Language
from bot.ui import notices, story
from bot.ui.components import GREY, ButtonId, Choice, Message, Part, menu, row, text
from bot.ui.lobby_screen import points_button
from bot.ui.markup import bold, name, name_in_a_label, small
from bot.ui.more import Reader, leaving, offer, stop_button

_MOST_IN_LARGE_TYPE = 12
# What one menu holds.
_MENU_LENGTH = 25


def round_name(say: Language, round_: int, *, final: bool) -> str:
    """Rounds count from 0."""
    return say("Final") if final else say("Round {number}", number=round_ + 1)


def signed_up(table: PublicTable, say: Language) -> list[str]:
    """How many, who, and whether someone has just been removed."""
    count = say("{count} of {most} signed up", count=len(table.waiting), most=table.room)
    host = f" ({say('host')})"
    each = [name(say, s) + host * bool(table.host and s.id == table.host.id) for s in table.waiting]
    latest = table.news[-1] if table.news else None
    return [
        bold(count),
        ", ".join(each) if len(each) <= _MOST_IN_LARGE_TYPE else small(", ".join(each)),
        small(story.note(table, say, latest)) if latest and latest.by is not None else "",
    ]


def more(
    table: PublicTable,
    say: Language,
    reader: Reader,
    title: str,
    how: str,
    own_buttons: Sequence[Part | None],
) -> Message:
    own = [seat for seat in table.waiting if seat.user_id == reader.user_id]
    may_add = own and table.has_room and table.in_force.settings.guests
    brings_guests = not table.mode.drawn and (may_add or len(own) > 1)
    stop = stop_button(table, say) if reader.in_charge else None
    rows = [
        [offer(table, say("How to play"), "help"), points_button(table, say, reader.user_id)],
        [offer(table, say("Add a guest"), "ask_guest", brings_guests)],
        [offer(table, say("Take over as host"), "take_over", reader.may_take_over)],
        own_buttons,
        [offer(table, say("Move down"), "down"), stop],
        leaving(table, say, reader),
    ]
    host = table.host and small(say("Host: {name}", name=name(say, table.host)))
    parts = [text(title, host, how), *(row(*buttons) for buttons in rows if any(buttons))]
    placeholder = say("Kick someone") if reader.in_charge else say("Remove a guest or a bot")
    in_order = sorted(reader.removable, key=lambda seat: likeness(seat.name))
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
