"""A finished game: whether it counts, its log, and its record."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec

from bot.rules.deck import fingerprint
from bot.rules.events import Joined, Played
from bot.rules.game import Game
from bot.rules.record import FORMAT, Record
from bot.tables.gathering import Gathering
from bot.tables.seat import Seat
from bot.tables.state import Entry
from bot.tables.table import Table


def entries(table: Table, rows: Sequence[str]) -> list[Entry]:
    """From the rows of `games.log`."""
    stored = (data for row in rows for data in msgspec.json.decode(row, type=list[dict[str, Any]]))
    return [table.variant.read(data, Entry) for data in stored]


def record(table: Table, log: Sequence[Entry]) -> Record:
    game = table.game
    assert game and game.ending
    return Record(
        format=FORMAT,
        rules_version=table.state.rules_version,
        variant=table.variant.key,
        options=table.state.options,
        card_rules=tuple(rule.without_line() for rule in table.state.card_rules),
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
    return not table.state.too_soon and game.ending.outcome not in ("stopped", "abandoned")


def was_played(table: Gathering) -> bool:
    """Whether it has ended, and anything happened before that."""
    game = table.game
    return bool(game and game.ending and any(t.has_played or t.sips for t in game.tallies))


def dealt_in(table: Table) -> dict[int, Seat]:
    """By seat number. A latecomer is dealt in once they play."""
    tallies = enumerate(table.game.tallies if table.game else ())
    return {n: table.at(n) for n, tally in tallies if n < table.state.dealt or tally.has_played}


def league(table: Table) -> Literal["group", "solo", "bot"]:
    """`bot` is any game for several in which fewer than two users were dealt in."""
    users = sum(seat.controller in ("person", "erased") for seat in dealt_in(table).values())
    return "bot" if table.mode.shared and users < 2 else table.mode.league


def all_finished_a_turn(game: Game) -> bool:
    return all(tally.hits or tally.crossings or tally.actions for tally in game.tallies)
