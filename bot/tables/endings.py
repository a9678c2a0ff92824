"""A finished game's log, and its record."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.rules.deck import fingerprint
from bot.rules.events import Joined, Played
from bot.rules.game import Game
from bot.rules.record import FORMAT, Record
from bot.tables import wording
from bot.tables.state import Entry
from bot.tables.table import Table


def entries(table: Table, rows: Sequence[str]) -> list[Entry]:
    """From the rows of `games.log`. Those of schema 1 take their wording from the totals."""
    stored = (data for row in rows for data in msgspec.json.decode(row, type=list[dict[str, Any]]))
    log = [table.variant.read(data, Entry) for data in stored]
    before: dict[int, int] = {}
    return [
        entry
        if entry.owed
        else replace(entry, owed=wording.share_out(table.state.taken, entry.events, before))
        for entry in log
    ]


def record(table: Table, log: Sequence[Entry]) -> Record:
    game = table.game
    assert game and game.ending
    return Record(
        format=FORMAT,
        rules_version=table.state.rules_version,
        variant=table.variant.key,
        options=table.state.options,
        players=sum(_was_dealt_in(number, log) for number in range(len(game.tallies))),
        seed=game.deck.seed,
        fingerprint=fingerprint(game.deck.seed),
        sips=tuple(tally.sips for tally in game.tallies),
        log=tuple(Played(entry.move, entry.events) for entry in log),
    )


def _was_dealt_in(number: int, log: Sequence[Entry]) -> bool:
    """A latecomer's seat is first heard of when they join."""
    events = (e for entry in log for e in entry.events if getattr(e, "seat", None) == number)
    return not isinstance(next(events, None), Joined)


def is_decided(table: Table) -> bool:
    """Whether it was played out. A forfeit counts only once each side has finished a turn."""
    game = table.game
    assert game and game.ending
    # A game with no moves counted ended under 0.1.0, where every forfeit was a win.
    if game.ending.outcome == "forfeit" and table.state.moves:
        return all_finished_a_turn(game)
    return game.ending.outcome not in ("stopped", "abandoned")


def all_finished_a_turn(game: Game) -> bool:
    return all(tally.hits or tally.crossings or tally.actions for tally in game.tallies)
