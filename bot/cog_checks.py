"""Finding a slip in a cog when it is loaded, since at a table it would end someone's game."""

import re
from collections.abc import Collection
from contextlib import suppress
from itertools import chain
from random import Random
from typing import Any, get_args

import msgspec

from bot.rules.base import PRESSES, Rules
from bot.rules.events import Event, MoveKind, Pick
from bot.rules.house_rules import HOUSE_RULES, Options
from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.store import saving
from bot.tables import lobby, seating
from bot.tables.moves import advance
from bot.tables.place import Address, Place
from bot.tables.public import public
from bot.tables.seat import User
from bot.tables.settings import SettingsInForce
from bot.tables.table import Table
from bot.text.language import ENGLISH
from bot.text.units import SIPS
from bot.ui.components import Extras
from bot.ui.layouts.base import AnyLayout
from bot.ui.screens import table_screen

# Discord's menus have 25 options, and the leaderboard's needs one for all games.
MOST_VARIANTS = 24
MOST_CHARACTERS = 4000
TRIAL_GAMES, TRIAL_MOVES = 3, 60


class Unfit(Exception):
    """A cog that runs, but cannot be played."""


def check_variant(variant: Variant, others: Collection[str]) -> None:
    if variant.key in others:
        raise Unfit(f"The key {variant.key!r} is taken.")
    if len(others) == MOST_VARIANTS:
        raise Unfit(f"Discord's menus have room for only {MOST_VARIANTS} variants.")
    if not (0 < len(variant.key) <= 50 and 0 < len(variant.name) <= 100):
        raise Unfit("A variant's key has 1 to 50 characters, and its name 1 to 100.")
    if not isinstance(variant.position, int):
        raise Unfit("A variant's position is a whole number.")
    if unknown := [name for name in variant.accepts if name not in HOUSE_RULES]:
        raise Unfit(f"`accepts` has {unknown[0]!r}, which is none of {', '.join(HOUSE_RULES)}.")
    rules = variant.build(variant.defaults)
    _check_actions(rules)
    if not rules.choices(rules.start("0" * 64, variant.min_players)):
        raise Unfit("It offers no move. Give its rules `actions` or `choices`.")


def _check_actions(rules: Rules[Any]) -> None:
    taken = [kind for kind in get_args(MoveKind) if kind not in PRESSES]
    if isinstance(rules.actions, str):
        raise Unfit(f"It needs a tuple of `actions`: ({rules.actions!r},)")
    for name in rules.actions:
        if name in taken or not re.fullmatch(r"[\w-]{1,40}", name):
            raise Unfit(
                f"It cannot name an action {name!r}. Use one word of up to 40 letters, other than "
                f"{', '.join(taken)}."
            )


def play_trial_games(variant: Variant, layout_type: type[AnyLayout]) -> None:
    """As a table would: every move is worded, drawn and read back. They are the same each time."""
    in_force, layout = SettingsInForce(), layout_type(variant.build(variant.defaults), ENGLISH)
    layout.steps(SIPS, variant.solo)
    for number in range(TRIAL_GAMES):
        table, random = _dealt(variant, f"{number:064x}"), Random(number)
        _look_at(table, layout, pictures=number == 0)
        for _ in range(TRIAL_MOVES):
            move = random.choice(table.rules.bot_choices(table.running()))
            if not table.rules.is_press(move.kind):
                raise Unfit(f"It waits for {move.kind!r}, which is not in its `actions`.")
            with suppress(Refused):
                table = saving.change_of(table, advance(table, 0, move), in_force).table.as_table()
            _look_at(table, layout, pictures=False)
            if not table.live:
                break


def _dealt(variant: Variant, seed: str) -> Table:
    host, *others = (User(number, f"P{number}") for number in range(1, variant.min_players + 1))
    table = lobby.new_table(
        0, game_id=1, address=Address(Place(1), 1), host=host, variant=variant, options=Options()
    )
    for user in others:
        table = seating.join(table, 0, user)
    return lobby.deal(table, 0, host, seed)


def _look_at(table: Table, layout: AnyLayout, *, pictures: bool) -> None:
    seen, rules = public(table, SettingsInForce()), table.rules
    assert table.game
    for event in table.game.events:
        if not isinstance(event, (*get_args(Event), *rules.own_events)):
            raise Unfit(f"Its `own_events` lacks {type(event).__name__}.")
    table.variant.read_game(msgspec.json.decode(msgspec.json.encode(table.game)))
    screen = table_screen(seen, layout, {}, Extras(), None, pictures=pictures)
    if screen.view.content_length() > MOST_CHARACTERS:
        raise Unfit(f"Its table has more than Discord's {MOST_CHARACTERS:,} characters.")
    for item in chain(*layout.board(seen, seen.view).rows):
        if not (rules.is_press(item.action) or item.action in get_args(Pick)):
            raise Unfit(f"Its board has {item.action!r}, which is not in its `actions`.")
