"""A finished game, move by move, with its record attached."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.events import Flipped
from bot.rules.game import View
from bot.tables.public import PublicTable
from bot.tables.state import Entry
from bot.text.language import Language
from bot.ui import seats, story
from bot.ui.components import ButtonId, Message, attachment, button, row, text
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import code, length, small

PAGE_LENGTH = 2800


def pages(table: PublicTable, layout: AnyLayout, log: Sequence[Entry]) -> list[str]:
    """One player's flips share a line, however many presses they took."""
    merged: list[Entry] = []
    for entry in log:
        if merged and _goes_on(merged[-1], entry):
            entry = replace(entry, events=merged.pop().events + entry.events)
        merged.append(entry)
    done, page = [], ""
    lines = [line for entry in merged for line in story.tell(table, layout, entry)]
    if view := table.view:
        lines.append(seats.totals(table, view, layout, range(len(view.tallies))))
    for line in lines:
        if length(page + line) > PAGE_LENGTH:
            done.append(page.rstrip())
            page = ""
        page += line + "\n"
    return [*done, page.rstrip()]


def _goes_on(before: Entry, entry: Entry) -> bool:
    only_flips = before.events and all(isinstance(event, Flipped) for event in before.events)
    flips_next = entry.events and isinstance(entry.events[0], Flipped)
    return bool(only_flips and flips_next and before.by == entry.by)


def game_log(
    game_id: int, view: View, say: Language, pages: Sequence[str], page: int, record: bytes
) -> Message:
    page = min(max(1, page), len(pages))
    name = f"bridge-{view.fingerprint[:8]}.json"
    parts = [text(f"### {say('Game log')}", pages[page - 1])]
    if len(pages) > 1:
        earlier, later = (ButtonId(game_id, "log_page", str(n)) for n in (page - 1, page + 1))
        parts += [
            text(small(say("Page {page} of {pages}", page=page, pages=len(pages)))),
            row(
                button(say("Earlier"), earlier, enabled=page > 1),
                button(say("Later"), later, enabled=page < len(pages)),
            ),
        ]
    check = say(
        "The seed fixed every shuffle before the first flip. To check, run {command} and compare "
        "the fingerprint with the one under {more} during the game.",
        command=code(f"bridge-bot verify {name}"),
        more=say.label("More"),
    )
    proof = (
        say("Seed: {seed}", seed=view.seed),
        say("Fingerprint: {fingerprint}", fingerprint=view.fingerprint),
    )
    parts += [text(*map(small, (check, *proof))), attachment(name)]
    return Message(parts, file=(name, record))
