"""Short messages that point to a table."""

from bot.tables.table import Table, mention
from bot.ui.boards import board
from bot.ui.parts import GREY, Message, text
from bot.ui.story import tell
from bot.ui.words import listing


def moved(table: Table) -> Message:
    return Message([text(f"-# This table has moved. [Jump to it]({table.link})")], GREY)


def reminder(table: Table) -> str:
    return f"{mention(table.active)}, it's your turn! [Go to the table]({table.link})"


def receipt(table: Table) -> str:
    """What a slash command did, for someone who may not have the table in sight."""
    lines = [f"Done. At the table: {listing([mention(p) for p in table.present]) or 'nobody'}."]
    if table.game and table.played:
        view = table.game.view()
        lines = tell(table, view, [event for played in table.played for event in played.events])
        if table.live:
            lines += [f"It's {mention(table.active)}'s turn.", board(table, view).prompt]
    return "\n".join(filter(None, (*lines, f"[Go to the table]({table.link})")))
