"""A cup before its draw."""

from discord import ButtonStyle

from bot.cups.public import PublicCup
from bot.tables.forecast import Forecast
from bot.tables.night import Night
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui import lobby, outlook, story
from bot.ui.components import GOLD, ButtonId, Message, button, divider, row, text
from bot.ui.cups import words
from bot.ui.markup import bold, dotted, name, small

_MOST_IN_LARGE_TYPE = 12


def sign_ups(
    table: PublicTable,
    cup: PublicCup,
    say: Language,
    forecast: Forecast | None,
    tonight: Night | None,
) -> Message:
    top = [
        words.title(table, say),
        "## 🏆 " + say("Who's in?"),
        _course(cup, say),
        forecast and small(say("If you reach the final:")),
        forecast and small(outlook.expect(table, say, forecast, tonight)),
        words.why_no_threads(cup, say) if len(cup.course) > 1 else None,
    ]
    count = bold(say("{count} of {most} signed up", count=len(table.waiting), most=table.room))
    latest = table.news[-1] if table.news else None
    needed = say.plural(
        "It needs {count} more player.", "It needs {count} more players.", cup.players_needed
    )
    foot = [
        small(story.note(table, say, latest)) if latest and latest.by is not None else None,
        small(needed) if cup.players_needed else None,
        *outlook.so_far(table, say, tonight),
    ]
    join = button(
        say("Join"), ButtonId(table.id, "join"), ButtonStyle.success, enabled=table.has_room
    )
    parts = [
        text(*top),
        divider(),
        text(count, _entrants(table, say), *foot),
        row(join, button(say("Leave"), ButtonId(table.id, "leave"))),
        row(
            button(say("Start"), ButtonId(table.id, "start_cup"), ButtonStyle.primary),
            button(say("More"), ButtonId(table.id, "more")),
        ),
        row(
            button(say("How to play"), ButtonId(table.id, "help")), lobby.points_button(table, say)
        ),
    ]
    return Message(parts, GOLD)


def _course(cup: PublicCup, say: Language) -> str:
    if len(cup.course) == 1:
        return say("So far, one game would decide it. More players make heats.")
    heats = sum(size > 1 for size in cup.course[0])
    return dotted(
        say.plural("{count} round", "{count} rounds", len(cup.course)),
        say.plural("{count} heat to begin with", "{count} heats to begin with", heats),
    )


def _entrants(table: PublicTable, say: Language) -> str:
    host = f" ({say('host')})"
    each = [name(say, s) + host * bool(table.host and s.id == table.host.id) for s in table.waiting]
    return ", ".join(each) if len(each) <= _MOST_IN_LARGE_TYPE else small(", ".join(each))
