"""What every cog owes, under every combination of house rules, at the most crowded table."""

from io import BytesIO
from itertools import product
from random import Random

import pytest
from PIL import Image

from bot.rules.cards import ALL_CARDS
from bot.rules.house_rules import Options
from bot.rules.record import decode, replay
from bot.storage import games
from bot.storage.nights import read_night
from bot.storage.sqlite import open_sqlite
from bot.store import saving
from bot.tables import history, lobby
from bot.tables.public import public
from bot.text.language import ENGLISH
from bot.ui import game_log
from bot.ui.recap import recap
from tests.support.crowd import USERS, crowded_table, play_one_move
from tests.support.decks import VARIANTS, all_cards, seed
from tests.support.tabletop import as_screen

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


@pytest.mark.parametrize(
    ("variant", "options"), COMBINATIONS, ids=[f"{v.key}{o.given()}" for v, o in COMBINATIONS]
)
async def test_contract(tmp_path, variant, options):
    random, top = Random(repr(options)), crowded_table(variant, options)
    assert len(top.table.present) == variant.room
    as_screen(top.message())
    top.do(lobby.deal, USERS[0], seed(random.getrandbits(256)))

    async with open_sqlite(tmp_path / "bridge.db") as db:
        shapes = set()
        while top.table.live:
            screen = as_screen(top.message())
            shapes.add((len(screen.text.splitlines()), tuple(p["type"] for p in screen.parts)))
            table = play_one_move(top, random)
            assert all_cards(table.game) == sorted(ALL_CARDS) and table.state.moves < 2000
            if table.state.moves % 25 == 0 or not table.live:
                await top.save(db)
                top.table = await saving.load(db, VARIANTS, table.id)
                assert top.table == table
                if file := top.message(pictures=True).file:
                    Image.open(BytesIO(file[1])).verify()
                    assert len(file[1]) < 60_000
        assert len(shapes) == 1, "the buttons moved"
        log = history.entries(table, await games.log(db, table.id))
        night = await read_night(db, table.address.channel_id, top.now)

    as_screen(top.message(night=night))
    as_screen(recap(night, ENGLISH, pictures=False))
    record = history.record(table, log).encode()
    assert replay(decode(record.decode(), VARIANTS), VARIANTS) == table.game
    seen = public(table, top.in_force)
    pages = game_log.pages(seen, top.layout(), log)
    for page in range(len(pages) + 2):
        as_screen(game_log.game_log(table.id, seen.view, ENGLISH, pages, page, record))
