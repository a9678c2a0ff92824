"""The time that is left of a pause, a turn on the clock or a roll call."""

from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui.fitting import NORMAL, SMALL, fits
from bot.ui.markup import bold, countdown


def time_left(table: PublicTable, say: Language) -> str:
    """Where its words would wrap, the time stands alone."""
    if table.paused_until:
        mark, when, seconds = "⏸️", countdown(table.paused_until), ""
        words = say("Resumes {when}", when=when)
    elif table.clock_ends:
        mark, when = "⏱️", countdown(table.clock_ends)
        words = say("Ends {when}", when=when)
        # The seconds are in plain text too, for a phone on which the countdown stands still.
        seconds = say("of {seconds} s", seconds=max(1, round(table.clock_seconds)))
        if table.last_seconds:
            seconds = "≤ " + say("{seconds} s", seconds=table.last_seconds)
        seconds = f" ({seconds})"
    else:
        return ""
    whole = f"{mark} {words}{seconds}"
    roomy = fits(bold(whole), NORMAL) if table.options.timer else fits(whole, SMALL)
    return whole if roomy else f"{mark} {when}{seconds}"
