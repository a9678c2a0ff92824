"""Pages about a person's preferences and data, and about a place's settings."""

from discord import ButtonStyle

from bot.rules.variant import Variant
from bot.tables.settings import (
    ANY_NUMBER_OF_GUESTS,
    OFFER_POINTS_AFTER,
    Preferences,
    Settings,
    SettingsInForce,
    UsualGame,
)
from bot.text.catalogues import own_name
from bot.text.language import Language
from bot.text.units import POINTS, SIPS, counted
from bot.ui import variant_words
from bot.ui.components import GREY, NO_GAME, ButtonId, Message, button, row, text
from bot.ui.markup import bold, code, dotted, duration, small


def setting(option: str, value: str, meaning: str = "") -> str:
    return f"{code(option)}: {bold(value)}" + (f"\n{small(meaning)}" if meaning else "")


def on_or_off(say: Language, on: bool) -> str:
    return say("on") if on else say("off")


def language_name(say: Language, chosen: str | None) -> str:
    return own_name(chosen) if chosen else say("automatic")


def confirmation(
    say: Language, question: str, warning: str, label: str, yes: ButtonId, no: str = "cancel"
) -> Message:
    cancel = button(say("Cancel"), ButtonId(NO_GAME, no))
    buttons = row(button(label, yes, ButtonStyle.danger), cancel)
    return Message([text(f"### {question}", warning), buttons], GREY)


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
        setting(
            "dry", on_or_off(say, wishes.dry), say("When it is on, your penalties are points.")
        ),
        setting("limit", limit, say("Past it, your penalties are points.")),
        setting(
            "pings",
            on_or_off(say, wishes.pings),
            say("You are reminded when the table waits for you."),
        ),
        setting(
            "language", language_name(say, wishes.language), say("This is for what only you see.")
        ),
        small(hint),
    )
    return Message([page])


def no_longer_dry(say: Language, in_force: SettingsInForce, user_id: int) -> Message:
    limit, unit = in_force.of(user_id).limit, in_force.settings.unit
    amount = counted(say, limit, unit)
    if not limit or unit == POINTS:
        words = say("Your penalties are counted like everyone else's again.")
    elif in_force.tonight[user_id] < limit:
        words = say(
            "Your penalties are counted like everyone else's again, up to your limit of {amount}.",
            amount=amount,
        )
    else:
        words = say(
            "Your limit of {amount} still applies. You have reached it, so tonight your penalties "
            "stay points.",
            amount=amount,
        )
    return Message([text(words)], GREY)


def now_dry(say: Language) -> Message:
    words = say("Done: from now on your penalties are points. You play and rank like anyone else.")
    return Message([text(words), row(button(say("Undo"), ButtonId(NO_GAME, "not_dry")))])


def already_dry(say: Language) -> Message:
    """With no Undo, since nothing was done."""
    back = button(say("No more points"), ButtonId(NO_GAME, "not_dry"))
    return Message([text(say("Your penalties are points already.")), row(back)], GREY)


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
    return confirmation(say, say("Erase your data?"), warning, say("Erase my data"), target)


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
    governs = say(
        "The usual game. It opens unless you name a variant, as with a bare {start}. To keep "
        "house rules with it, press **{more}** in a lobby.",
        start=code("/bridge start"),
        more=say("More"),
    )
    page = text(
        f"### {say('Settings for this chat') if private else say('Settings for this server')}",
        setting("unit", forms),
        None if current.unit in (SIPS, POINTS) else small(correction),
        setting("pictures", on_or_off(say, current.pictures)),
        setting("variant", _usual_game(say, variant, current.usual.of(variant)), governs),
        setting("idle", duration(say, current.idle), idle),
        setting(
            "language", language_name(say, current.language), say("This is for what everyone sees.")
        ),
        setting("guests", guests, say("How many each person may bring.")),
        small(say("To change one, add it: {example}", example=code("/bridge settings idle:60"))),
    )
    clear = button(say("Clear the usual game"), ButtonId(NO_GAME, "clear_usual"))
    return Message([page, row(clear)] if current.usual.variant else [page])


def now_usual(say: Language, variant: Variant, usual: UsualGame) -> Message:
    words = say(
        "From now on, {start} opens {game}. {settings} can clear that.",
        start=code("/bridge start"),
        game=bold(_usual_game(say, variant, usual)),
        settings=code("/bridge settings"),
    )
    return Message([text(words)])


def _usual_game(say: Language, variant: Variant, usual: UsualGame) -> str:
    guesses = {True: say("Guesses"), False: say("No guesses"), None: ""}[usual.guesses]
    return dotted(variant_words.title(say, variant, variant.fitting(usual.options)), guesses)
