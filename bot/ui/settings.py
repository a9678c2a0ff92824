"""Pages about a place: its settings, and resetting its boards."""

from bot.rules.variant import Variant
from bot.tables.settings import ANY_NUMBER_OF_GUESTS, Settings
from bot.text.language import Language
from bot.text.units import POINTS, SIPS, counted
from bot.ui.components import NO_GAME, ButtonId, Message, text
from bot.ui.markup import code, duration, small, user_name
from bot.ui.options import confirmation, language_name, on_or_off, setting


def settings(say: Language, current: Settings, variant: Variant, *, private: bool) -> Message:
    forms = f"{counted(say, 1, current.unit)}, {counted(say, 2, current.unit)}"
    correction = say(
        "If that reads wrong, give both forms: {example}",
        example=code("/bridge settings unit:penny/pennies"),
    )
    idle = say(
        "An idle player is reminded at {time}, and skipped after this. A change applies from "
        "the next turn.",
        time=duration(say, current.idle / 3),
    )
    guests = (
        say.number(current.guests) if current.guests < ANY_NUMBER_OF_GUESTS else say("no limit")
    )
    page = text(
        f"### {say('Settings for this chat') if private else say('Settings for this server')}",
        setting("unit", forms),
        None if current.unit in (SIPS, POINTS) else small(correction),
        setting("pictures", on_or_off(say, current.pictures)),
        setting("variant", say(variant.name)),
        setting("idle", duration(say, current.idle), idle),
        setting(
            "language", language_name(say, current.language), say("This is for what everyone sees.")
        ),
        setting("guests", guests, say("How many each person may bring.")),
        small(say("To change one, add it: {example}", example=code("/bridge settings idle:60"))),
    )
    return Message([page])


def confirm_reset(say: Language, player: tuple[int, str] | None) -> Message:
    if player:
        question = say("Take {name} off the boards?", name=user_name(say, player[1]))
    else:
        question = say("Clear the boards?")
    warning = say(
        "Those results stop counting here, and new games count as usual. This cannot be undone."
    )
    target = ButtonId(NO_GAME, "reset", "0", str(player[0]) if player else "all")
    return confirmation(say, question, warning, say("Reset"), target)
