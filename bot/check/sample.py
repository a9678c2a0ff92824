"""The screens of `/bridge check`."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.check.report import Result
from bot.rules.cards import Cards
from bot.text.language import Language
from bot.ui.components import (
    GREEN,
    GREY,
    NO_GAME,
    PICTURE_NAME,
    RED,
    ButtonId,
    Message,
    Part,
    button,
    picture,
    row,
    text,
)
from bot.ui.markup import cards, code, small
from bot.ui.notices import plain_panel
from bot.ui.pictures import line

# One for each picture, and no two alike at a glance.
_CARDS: Cards = ("2♠", "5♥", "8♣", "10♦")


def sample(say: Language, check_id: int, number: int, first: bool, *, pictures: bool) -> Message:
    press = say("Press **{flip}**, and watch the picture.", flip=say.label("Flip"))
    words = press if first else say("Keep watching…")
    flip = button(say("Flip"), _target(check_id, "flip"), ButtonStyle.primary, enabled=first)
    return _table(say, number, words, row(flip), pictures=pictures)


def question(say: Language, check_id: int, number: int) -> Message:
    words = say("Did the picture change each time?")
    yes = button(say("Yes"), _target(check_id, "yes"), ButtonStyle.success)
    return _table(say, number, words, row(yes, button(say("No"), _target(check_id, "no"))))


def reminder(say: Language, user_id: int) -> str:
    return say("{mention}, this is a test reminder.", mention=f"<@{user_id}>")


def verdict(
    say: Language, results: Sequence[Result], remedies: Sequence[str], block: str
) -> Message:
    headline, accent = "✅ " + say("Ready to play"), GREEN
    if any(result.failed for result in results):
        headline, accent = "⚠️ " + say("Something failed"), RED
    elif not all(result.settled for result in results):
        headline, accent = "💤 " + say("The check is incomplete"), GREY
    hint = small(say("To report a problem, paste this block. It holds no name or secret."))
    advice = (f"- {remedy}" for remedy in remedies)
    return Message([text(f"## {headline}", *advice, hint), text(f"```\n{block}\n```")], accent)


def interrupted(say: Language) -> Message:
    words = say(
        "This check was cut short. {command} starts another.", command=code("/bridge check")
    )
    return plain_panel(words)


def _table(say: Language, number: int, words: str, buttons: Part, pictures: bool = True) -> Message:
    about = say("A sample table, to test the bot")
    title = text(small(about))
    card = say("The picture should show {card}", card=cards(_CARDS[number]))
    below = [text(f"### {words}", card), buttons]
    if not pictures:
        return Message([title, *below])
    drawn = line.draw(line.LineScene(to_go=9 - number, turned=_CARDS[: number + 1]))
    return Message([title, picture(about), *below], file=(PICTURE_NAME, drawn))


def _target(check_id: int, action: str) -> ButtonId:
    return ButtonId(NO_GAME, f"check_{action}", str(check_id))
