"""A finished game, move by move, with its record attached."""

from bot.rules.cards import weight
from bot.rules.events import Flipped
from bot.rules.game import View
from bot.rules.record import Record
from bot.tables.table import Table
from bot.ui.parts import ButtonId, Message, attachment, button, row, text
from bot.ui.story import tell
from bot.ui.words import cards

PAGE_LENGTH = 3000


def game_log(table: Table, view: View, record: Record, page: int) -> Message:
    pages = _pages(_lines(table, view, record))
    page = min(page, len(pages))
    name = f"bridge-{record.fingerprint[:8]}.json"
    parts = [text("### Game log", pages[page - 1])]
    if len(pages) > 1:
        earlier, later = (ButtonId(table.id, str(n), "log_page") for n in (page - 1, page + 1))
        parts += [
            text(f"-# Page {page} of {len(pages)}"),
            row(
                button("Earlier", earlier, enabled=page > 1),
                button("Later", later, enabled=page < len(pages)),
            ),
        ]
    parts += [
        text(
            "-# The seed fixed every shuffle before the first flip. To check, run "
            f"`bridge-bot verify {name}` and compare its fingerprint with the table's."
        ),
        attachment(name),
    ]
    return Message(parts, file=(name, record.encode()))


def _lines(table: Table, view: View, record: Record) -> list[str]:
    """One player's safe flips share a line, and a hit has its own."""
    events = [event for played in record.log for event in played.events]
    events = [event for event in events if not (isinstance(event, Flipped) and weight(event.card))]
    lines: list[str] = []
    before = None
    for event, line in zip(events, tell(table, view, events), strict=True):
        if isinstance(event, Flipped) and isinstance(before, Flipped):
            lines[-1] += f" {cards(event.card)}"
        else:
            lines.append(line)
        before = event
    return lines


def _pages(lines: list[str]) -> list[str]:
    pages = [""]
    for line in lines:
        if len(pages[-1]) + len(line) > PAGE_LENGTH:
            pages.append("")
        pages[-1] += line + "\n"
    return [page.rstrip() for page in pages]
