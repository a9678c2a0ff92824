"""What a player is asked before something happens at a table."""

from discord import ButtonStyle, ui

from bot.tables.guests_and_bots import GUEST_NAME_LENGTH
from bot.tables.mode import PlayMode
from bot.text.language import Language
from bot.ui.components import GREY, NO_GAME, ButtonId, Message, button, row, text


def confirm_leaving(game_id: int, mode: PlayMode, say: Language) -> Message:
    if mode.drawn:
        question, label = say("Leave? That puts you out of the cup."), say("Leave")
    elif mode.rivals:
        question, label = say("Leave the duel? That forfeits it."), say("Leave and forfeit")
    elif mode.shared:
        question, label = say("Leave? Too few would be left, so the game ends."), say("Leave")
    else:
        question, label = say("Give up? This game ends, and cannot be resumed."), say("Give up")
    return _confirm(say, question, label, ButtonId(game_id, "leave_now"))


def confirm_stopping(game_id: int, say: Language, *, forfeits: bool, heat: bool) -> Message:
    question = say("Stop the game for everyone? It cannot be resumed.")
    if heat:
        question = say("Stop this heat? Nobody goes on from it.")
    if forfeits:
        question = say("Stop the duel? You are behind, so that forfeits it.")
    return _confirm(say, question, say("Stop"), ButtonId(game_id, "stop"))


def confirm_stopping_the_cup(game_id: int, say: Language) -> Message:
    question = say("Stop the cup, with all its heats? It cannot be resumed.")
    return _confirm(say, question, say("Stop"), ButtonId(game_id, "stop"))


def _confirm(say: Language, question: str, label: str, target: ButtonId) -> Message:
    stay = button(say("Keep playing"), ButtonId(NO_GAME, "cancel"))
    return Message([text(question), row(button(label, target, ButtonStyle.danger), stay)], GREY)


def guest_form(game_id: int, say: Language, *, any_dry: bool) -> ui.Modal:
    form = ui.Modal(title=say("Add a guest")[:45], custom_id=str(ButtonId(game_id, "add_guest")))
    typed: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="name", max_length=GUEST_NAME_LENGTH)
    about = say("You press the buttons for them.")[:100]
    form.add_item(ui.Label(text=say("Their name")[:45], description=about, component=typed))
    boxes = {"dry": say("Points for them")}
    if any_dry:
        boxes["not_dry"] = say("No more points for them")
    for custom_id, label in boxes.items():
        form.add_item(ui.Label(text=label[:45], component=ui.Checkbox(custom_id=custom_id)))
    form.stop()  # So that discord.py does not keep it. Its answer is routed by its id.
    return form
