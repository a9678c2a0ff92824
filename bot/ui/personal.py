"""Pages about a person's preferences and data, and about a place's settings."""

from discord import ButtonStyle

from bot.rules.variant import Variant
from bot.storage.people import Preferences
from bot.storage.places import Settings
from bot.tables.wording import OFFER_POINTS_AFTER
from bot.text.catalogues import own_name
from bot.text.language import Language
from bot.text.units import POINTS, SIPS, counted
from bot.ui.components import GREY, NO_GAME, ButtonId, Message, button, row, text
from bot.ui.markup import bold, code, duration, small, user_name


def _setting(option: str, value: str, meaning: str = "") -> str:
    return f"{code(option)}: {bold(value)}" + (f"\n{small(meaning)}" if meaning else "")


def _switch(say: Language, on: bool) -> str:
    return say("on") if on else say("off")


def _language(say: Language, chosen: str | None) -> str:
    return own_name(chosen) if chosen else say("automatic")


def preferences(say: Language, wishes: Preferences, unit: str) -> Message:
    limit = say("none")
    if wishes.limit:
        amount = say.number(wishes.limit) if wishes.dry else counted(say, wishes.limit, unit)
        limit = say("{amount} a night", amount=amount)
    hint = say(
        "To change one, add it: {example}. They follow you everywhere, and you play and rank "
        "like anyone else.",
        example=code("/bridge me dry:True"),
    )
    page = text(
        f"### {say('Your way to play')}",
        _setting("dry", _switch(say, wishes.dry), say("When it is on, your penalties are points.")),
        _setting("limit", limit, say("Past it, your penalties are points.")),
        _setting(
            "pings",
            _switch(say, wishes.pings),
            say("You are reminded when the table waits for you."),
        ),
        _setting(
            "language", _language(say, wishes.language), say("This is for what only you see.")
        ),
        small(hint),
    )
    return Message([page])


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
    page = text(
        f"### {say('Settings for this chat') if private else say('Settings for this server')}",
        _setting("unit", forms),
        None if current.unit in (SIPS, POINTS) else small(correction),
        _setting("pictures", _switch(say, current.pictures)),
        _setting("variant", say(variant.name)),
        _setting("idle", duration(say, current.idle), idle),
        _setting(
            "language", _language(say, current.language), say("This is for what everyone sees.")
        ),
        small(say("To change one, add it: {example}", example=code("/bridge settings idle:60"))),
    )
    return Message([page])


def dry_switched(say: Language, dry: bool) -> Message:
    if not dry:
        return Message([text(say("Your penalties are counted like everyone else's again."))], GREY)
    words = say("Done: from now on your penalties are points. You play and rank like anyone else.")
    return Message([text(words), row(button(say("Undo"), ButtonId(NO_GAME, "not_dry")))])


def offer_points(say: Language) -> Message:
    words = say(
        "The cards have dealt you more than {amount} tonight. You can switch to points at any "
        "time, and still play and rank like anyone else.",
        amount=counted(say, OFFER_POINTS_AFTER, SIPS),
    )
    accept = button(say("Points for me"), ButtonId(NO_GAME, "dry"), ButtonStyle.success)
    return Message([text(words), row(accept)])


def confirm_forgetting(say: Language) -> Message:
    warning = say(
        "Your stats, preferences and guests go, everywhere, and your seats in past games become "
        "anonymous. Messages that are already posted stay as they are. This cannot be undone."
    )
    target = ButtonId(NO_GAME, "forget")
    return _confirmation(say, say("Erase your data?"), warning, say("Erase my data"), target)


def confirm_reset(say: Language, player: tuple[int, str] | None) -> Message:
    if player:
        question = say("Take {name} off the boards?", name=user_name(say, player[1]))
    else:
        question = say("Clear the boards?")
    warning = say(
        "Those results are deleted here, and new games count as usual. This cannot be undone."
    )
    target = ButtonId(NO_GAME, "reset", "0", str(player[0]) if player else "all")
    return _confirmation(say, question, warning, say("Reset"), target)


def _confirmation(say: Language, question: str, warning: str, label: str, yes: ButtonId) -> Message:
    cancel = button(say("Cancel"), ButtonId(NO_GAME, "cancel"))
    buttons = row(button(label, yes, ButtonStyle.danger), cancel)
    return Message([text(f"### {question}", warning), buttons], GREY)
