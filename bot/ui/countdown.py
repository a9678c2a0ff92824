"""The time that is left of a pause, a turn on the clock or a roll call."""

from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui.markup import countdown


def time_left(table: PublicTable, say: Language) -> str:
    if table.paused_until:
        return "⏸️ " + say("Resumes {when}", when=countdown(table.paused_until))
    if not table.clock_ends:
        return ""
    # The seconds are in plain text too, for a phone on which the countdown stands still.
    seconds = say("of {seconds} s", seconds=max(1, round(table.clock_seconds)))
    if table.last_seconds:
        seconds = "≤ " + say("{seconds} s", seconds=table.last_seconds)
    return f"⏱️ {say('Ends {when}', when=countdown(table.clock_ends))} ({seconds})"
