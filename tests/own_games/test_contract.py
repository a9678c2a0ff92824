"""What every cog owes, under every combination of house rules, at the most crowded table."""

from io import BytesIO
from itertools import product
from random import Random

import pytest
from PIL import Image

from bot.rules.cards import ALL_CARDS
from bot.rules.diamond import Diamond
from bot.rules.events import Hit
from bot.rules.house_rules import Options
from bot.rules.line import Line
from bot.rules.record import decode, replay
from bot.stats.nights import read_night
from bot.stats.recap import recap
from bot.store import games, saving
from bot.store.sqlite import open_sqlite
from bot.tables import endings, lobby, seating
from bot.tables.public import public
from bot.tables.table import Table
from bot.text.language import ENGLISH
from bot.ui import game_log
from tests.support.crowd import USERS, crowded_table, play_one_move
from tests.support.decks import VARIANTS, all_cards, seed
from tests.support.tabletop import EXAMPLES, as_screen

CHOICES = {
    "double_down": (None, True),
    "give": (None, True),
    "cards": (None, "ours"),
    "restart": (None, "shuffle", "redeal"),
    "timer": (None, 5),
    "length": (3, 20),
    "crossings": (1, 5),
}
EVERY = {cog.variant.key: cog.variant for cog in EXAMPLES} | VARIANTS


def assert_no_card_is_doubled_or_lost(game):
    """A game of its own may keep the cards that it has drawn wherever it likes."""
    piles = game.deck.cards + game.deck.discards
    assert len(set(piles)) == len(piles)
    if isinstance(game, Line | Diamond):
        assert all_cards(game) == sorted(ALL_CARDS)


def assert_says_it_all(screen, game):
    """Every card of the latest move, and no line that is only there to take up room."""
    events = game.events
    turned = [e.card for e in events if hasattr(e, "card")]
    turned += [e.drawn for e in events if isinstance(e, Hit) and e.drawn]
    assert [card for card in turned if f"`{card}`" not in screen] == []
    assert all(line.strip("-# \u200b") for line in screen.text.splitlines())


def combinations():
    """The first and the last of each variant's are quick: between them they have every rule."""
    for variant in EVERY.values():
        values = product(*(CHOICES.get(name, [None]) for name in variant.accepts))
        asked = (Options(**dict(zip(variant.accepts, each, strict=True))) for each in values)
        settled = [*dict.fromkeys(map(variant.fitting, asked))]
        for options in settled:
            marks = () if options in (settled[0], settled[-1]) else pytest.mark.long
            yield pytest.param(variant, options, marks=marks, id=f"{variant.key}{options.given()}")


@pytest.mark.parametrize(("variant", "options"), [*combinations()])
async def test_contract(tmp_path, variant, options):
    random, top = Random(repr(options)), crowded_table(variant, options)
    assert len(top.table.present) == variant.room
    as_screen(top.message())
    top.do(lobby.deal, USERS[0], seed(random.getrandbits(256)), top.in_force.settings.card_rules)

    async with open_sqlite(tmp_path / "bridge.db") as db:
        shapes, screen = set(), as_screen(top.message())
        while top.table.live:
            shapes.add((getattr(top.table.game, "round", 0), screen.foot))
            table = play_one_move(top, random)
            screen = as_screen(top.message())
            assert_no_card_is_doubled_or_lost(table.game)
            assert_says_it_all(screen, table.game)
            if table.live and table.state.moves >= 2000:  # A game of its own need not end.
                assert not isinstance(table.game, Line | Diamond)
                table = top.do(seating.close, "stopped")
            if table.state.moves % 25 == 0 or not table.live:
                await top.save(db)
                top.table = await saving.load(db, EVERY, [Table], table.id)
                assert top.table == table
                if file := top.message(pictures=True).file:
                    Image.open(BytesIO(file[1])).verify()
                    assert len(file[1]) < 60_000
        assert len(shapes) == len(dict(shapes)), "the buttons moved within a round"
        log = endings.entries(table, await games.log(db, table.id))
        night = await read_night(db, table.address.channel_id, top.now)

    as_screen(top.message(night=night))
    assert (night is None) == variant.solo
    if night:
        as_screen(recap(night, ENGLISH, pictures=False))
    record = endings.record(table, log).encode()
    assert replay(decode(record.decode(), EVERY), EVERY) == table.game
    seen = public(table, top.in_force)
    pages = game_log.pages(seen, top.layout(), log)
    for page in range(len(pages) + 2):
        as_screen(game_log.game_log(table.id, seen.view, ENGLISH, pages, page, record))
