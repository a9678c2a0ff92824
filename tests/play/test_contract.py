"""What every cog owes, under every combination of house rules, at the most crowded table."""

from io import BytesIO
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.rules.cards import ALL_CARDS
from bot.rules.record import decode, replay
from bot.rules.variant import MAX_PLAYERS, Options
from bot.storage.people import Preferences
from bot.storage.servers import Settings
from bot.storage.sqlite import open_sqlite
from bot.tables import lobby, saving, seating, turns
from bot.tables.table import User
from bot.ui import lobby as lobby_screen
from bot.ui.game_log import game_log
from bot.ui.table import game_table
from tests.decks import VARIANTS, all_cards, seed
from tests.screen import Screen

CHOICES = {
    "double_down": (None, True),
    "restart": (None, "shuffle", "redeal"),
    "timer": (None, 5),
    "length": (3, 20),
    "crossings": (1, 5),
}
COMBINATIONS = dict.fromkeys(
    (variant, variant.settle(Options(**dict(zip(variant.accepts, values, strict=True)))))
    for variant in VARIANTS.values()
    for values in product(*(CHOICES[name] for name in variant.accepts))
)
# The longest ids and names, with the longest wording of every total.
USERS = [User(9 * 10**18 + n, "🎴" * 32 if n % 2 else "*_" * 16) for n in range(seating.MAX_SEATS)]
WORDY = {
    "settings": Settings(unit="w" * 16),
    "preferences": {user.id: Preferences(limit=999) for user in USERS},
    "earlier_tonight": {user.id: 998 for user in USERS},
}


def assert_fits(message):
    Screen(0, message.view().to_components()).assert_fits_discord()


@pytest.mark.parametrize(
    ("variant", "options"), COMBINATIONS, ids=[f"{v.key}{o.given()}" for v, o in COMBINATIONS]
)
async def test_contract(tmp_path, variant, options):
    random, seats = Random(repr(options)), 1 if variant.solo else MAX_PLAYERS
    table = lobby.new_table(
        1,
        game_id=2**63 - 1,
        guild_id=1,
        channel_id=1,
        host=USERS[0],
        variant=variant,
        options=options,
    )
    for user in USERS[1:seats]:
        table = seating.join(table, 1, user)
    assert_fits(lobby_screen.lobby(table, VARIANTS))
    table = lobby.deal(table, 1, USERS[0], seed(random.getrandbits(256)))
    statements, latecomers = list(saving.creation(table)), USERS[seats:]

    while table.live:
        old = replace(table, played=(), version=table.version + 1)
        move = random.choice(old.rules.choices(old.game))
        player = User(old.active.user_id, "")
        table = turns.press(old, 1, player, old.game.step, move.kind, move.pick)
        swap = latecomers and len(table.game.present) > 2 and table.game.tallies[move.seat].sips
        if swap and table.live:
            table = seating.join(seating.leave(table, 1, player), 1, latecomers.pop())
        statements += saving.change(old, table, None, 1)
        assert all_cards(table.game) == sorted(ALL_CARDS)
        assert table.version < 2000
        for pictures in (False, True) if table.version % 10 == 0 or not table.live else (False,):
            message = game_table(replace(table, **WORDY), table.game.view(), pictures=pictures)
            assert_fits(message)
            if message.file:
                Image.open(BytesIO(message.file[1])).verify()
                assert len(message.file[1]) < 40_000

    async with open_sqlite(tmp_path / "bridge.db") as db:
        await db.write(statements)
        assert await saving.load(db, VARIANTS, table.id) == replace(table, played=())
        record = await saving.record(db, table, table.game)
    assert replay(decode(record.encode().decode()), VARIANTS) == table.game
    for page in (1, 2, 99):
        assert_fits(game_log(replace(table, **WORDY), table.game.view(), record, page))
