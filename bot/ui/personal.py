"""Pages about a person's preferences and data."""

from discord import ButtonStyle

from bot.tables.settings import OFFER_POINTS_AFTER, Preferences, SettingsInForce
from bot.text.language import Language
from bot.text.units import POINTS, SIPS, counted
from bot.ui.components import GREY, NO_GAME, ButtonId, Message, button, row, text
from bot.ui.markup import code, small
from bot.ui.options import confirmation, language_name, on_or_off, setting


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
