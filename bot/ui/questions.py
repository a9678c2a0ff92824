"""What a player is asked before something happens at a table."""

from typing import NamedTuple

from discord import ButtonStyle, TextStyle, ui

from bot.tables.guests_and_bots import GUEST_NAME_LENGTH
from bot.tables.outcome import Outcome
from bot.tables.public import PublicTable
from bot.tables.settings import ANY_NUMBER_OF_GUESTS
from bot.text.language import Language
from bot.ui.components import GREY, NO_GAME, ButtonId, Message, Part, button, divider, row, text
from bot.ui.markup import bold, name, names, small

_MOST_TYPED = ANY_NUMBER_OF_GUESTS * (GUEST_NAME_LENGTH + 2)


class Question(NamedTuple):
    lead: str
    facts: list[str]
    label: str
    answer: ButtonId
    outcome: Outcome


def question(
    table: PublicTable, say: Language, answer: ButtonId, outcome: Outcome, user_id: int
) -> Question:
    """About leaving, removing someone or stopping."""
    guests, facts = list(outcome.gone), _facts(table, say, outcome)
    if answer.action == "stop":
        lead, label = say("Stop the game for everyone? It cannot be resumed."), say("Stop")
    elif answer.action == "remove_now":
        guests.remove(int(answer.step))
        lead = say("Remove {name}?", name=name(say, table.seat(int(answer.step))))
        label = say("Remove")
    elif table.mode.shared:
        guests = [each for each in guests if table.seat(each).person_id != user_id]
        lead = say("Leave?")
        forfeits = table.rules.duel and outcome.winner is not None
        label = say("Leave and forfeit") if forfeits else say("Leave")
    else:
        lead, label = say("Give up? This game ends, and cannot be resumed."), say("Give up")
        guests, facts = [], []
    if guests:
        going = names(say, map(table.seat, guests))
        facts.insert(0, "👋 " + say("Guests who go too: {names}", names=going))
    return Question(lead, facts, label, answer._replace(detail=outcome.mark), outcome)


def panel(say: Language, *questions: Question, changed: bool = False) -> Message:
    again = say("Things have changed since I asked, so I have done nothing yet.")
    parts: list[Part] = [text("⚠️ " + again)] if changed else []
    stay = button(say("Keep playing"), ButtonId(NO_GAME, "cancel"))
    for each in questions:
        yes, last = button(each.label, each.answer, ButtonStyle.danger), each is questions[-1]
        parts.append(
            text(bold(each.lead), small(say("If you do:")) if each.facts else "", *each.facts)
        )
        parts += [row(yes, stay)] if last else [row(yes), divider()]
    return Message(parts, GREY)


def _facts(table: PublicTable, say: Language, outcome: Outcome) -> list[str]:
    def who(seat_id: int) -> str:
        return name(say, table.seat(seat_id))

    facts = [
        "🚪 " + say("{name} cannot join this game or its next ones", name=who(each))
        for each in outcome.barred
    ]
    if outcome.winner is not None and table.rules.duel:
        facts.append("🏳️ " + say("{name} wins by forfeit", name=who(outcome.winner)))
    elif outcome.winner is not None:
        facts.append("🏁 " + say("The game ends, and {name} wins", name=who(outcome.winner)))
    elif outcome.ended:
        facts.append("🏁 " + say("The game ends with no winner"))
    return facts


def guest_form(game_id: int, say: Language, *, any_dry: bool) -> ui.Modal:
    form = ui.Modal(title=say("Add a guest")[:45], custom_id=str(ButtonId(game_id, "add_guest")))
    typed: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="name", style=TextStyle.paragraph, max_length=_MOST_TYPED
    )
    about = say("One or several, with commas between. You press the buttons for them.")[:100]
    form.add_item(ui.Label(text=say("Their names")[:45], description=about, component=typed))
    boxes = {"dry": say("Points for them")}
    if any_dry:
        boxes["not_dry"] = say("No more points for them")
    for custom_id, label in boxes.items():
        form.add_item(ui.Label(text=label[:45], component=ui.Checkbox(custom_id=custom_id)))
    return form
