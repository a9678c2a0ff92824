"""Pieces of the pages that show options, and that ask before something is deleted."""

from discord import ButtonStyle

from bot.text.catalogues import own_name
from bot.text.language import Language
from bot.ui.components import GREY, NO_GAME, ButtonId, Message, button, row, text
from bot.ui.markup import bold, code, small


def setting(option: str, value: str, meaning: str = "") -> str:
    return f"{code(option)}: {bold(value)}" + (f"\n{small(meaning)}" if meaning else "")


def on_or_off(say: Language, on: bool) -> str:
    return say("on") if on else say("off")


def language_name(say: Language, chosen: str | None) -> str:
    return own_name(chosen) if chosen else say("automatic")


def confirmation(say: Language, question: str, warning: str, label: str, yes: ButtonId) -> Message:
    cancel = button(say("Cancel"), ButtonId(NO_GAME, "cancel"))
    buttons = row(button(label, yes, ButtonStyle.danger), cancel)
    return Message([text(f"### {question}", warning), buttons], GREY)
