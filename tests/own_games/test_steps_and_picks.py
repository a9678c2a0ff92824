"""Cogs that add a step to the line game, or aim a move of their own at a player."""

from itertools import count
from pathlib import Path

import pytest

from bot.rules.deck import Deck
from tests.support.decks import seed

HERE = Path(__file__).parent
LUCKY = (HERE / "lucky_seven.py").read_text("utf-8")
ODD = """
from bot.cog import *

class OddRules(LineRules):
    actions = ("odd", "even", "point")

    def targets(self, game, action):
        return game.others if action == "point" else super().targets(game, action)

    def after_safe_card(self, game, card):
        return game.wait_for(*self.actions) if rank(card) == 7 else game

    def act(self, game, move):
        return game.hand_out(0, 1 if move.kind == "odd" else 2)

class OddLayout(LineLayout):
    def board(self, table, view):
        board = super().board(table, view)
        row = [MoveButton(call.title(), call, call in view.awaited) for call in ("odd", "even")]
        return board._replace(moves=[*board.moves, row, [PlayerMenu("Who?", "point")]])

class Classic(VariantCog):
    layout, variant = OddLayout, Variant("odd", "Odd", "Odd.", "Odd.", OddRules, LINE_OPTIONS)
"""
TAG = """
from bot.cog import *

class Gave(BaseEvent, frozen=True):
    target: int

    @property
    def penalties(self):
        return {self.target: 1}

class TagRules(Rules):
    actions, own_events = ("give", *(f"n{n}" for n in range(12))), (Gave,)

    def deal(self, deck, players):
        return Game(deck=deck, tallies=(Tally(),) * players, present=(*range(players),), active=0)

    def targets(self, game, action):
        return game.present if action == "give" else ()

    def act(self, game, move):
        if move.kind != "give":
            raise Refused("Not that one.")
        game = game.note(Gave(move.target))
        return self.finish(game, "finished", move.seat) if game.turn == 4 else game.pass_turn()

class TagLayout(Layout):
    def steps(self, unit, alone):
        return ["Pick anyone."]

    def board(self, table, view):
        row = [MoveButton(str(n), f"n{n}") for n in range(12)]
        return Board("Tag", "Who?", [row, PlayerMenu("Who is it?", "give")])

    def tell(self, table, event):
        return f"{self.name(table, event.target)} is it"

class Tag(VariantCog):
    layout, variant = TagLayout, Variant("tag", "Tag", "Tag.", "Tag.", TagRules, ())
"""


@pytest.fixture
def deal(party, tmp_path):
    async def deal(source, key, **options):
        """The second card is a seven, between two other numbers."""
        party.cogs_dir = tmp_path
        (tmp_path / "mine.py").write_text(source, "utf-8")
        await party.restart()
        tops = ((s, [c[0] for c in Deck(s).gathered().cards[:3]]) for s in map(seed, count()))
        party.next_seed = next(s for s, (a, b, c) in tops if b == "7" and {a, c} <= {*"23456"})
        return await party.deal(party.ana, party.ben, party.cy, variant=key, **options)

    return deal


async def test_the_manuals_seven_gives_a_sip(party, deal, tmp_path, monkeypatch):
    assert len(LUCKY.splitlines()) < 40
    foot = (await deal(LUCKY, "lucky")).foot
    table = await party.move("Run")
    assert table.headline == "🍀 ben finds a seven!" and table.foot == foot
    assert "Flip" not in table.labels and [*table.pickable] == ["ana", "cy"]
    await party.restart()
    table = await party.pick(party.ben, "cy")
    assert table.headline == "🎁 ben gives cy 1 sip" and table.on_turn == "ben"
    await party.finish()
    monkeypatch.setenv("COGS_DIR", str(tmp_path))
    assert "🎁 ben gives cy **1 sip**" in (await party.verified(tmp_path))[0]


async def test_a_step_buys_no_time_and_its_menu_cannot_give_the_stake_too(party, deal):
    ends = (await deal(LUCKY, "lucky", give=True, timer=20)).countdown
    await party.wait(5)
    asked = await party.move("Flip", "Flip")
    await party.wait(5)
    table = await party.pick(party.ben, "ana")
    assert asked.countdown == table.countdown == ends and "Give 2 now" in table
    assert "earlier move" in await party.pick(party.ben, "ana", asked)


async def test_with_no_layout_the_menu_comes_when_it_is_needed(party, deal):
    assert not (await deal(LUCKY.replace("layout = LuckyLayout", ""), "lucky")).player_menu
    assert "Pick a player to take 1" in await party.move("Run")
    assert (await party.pick(party.ben, "ana")).headline == "🎁 ben gives ana 1 sip"


async def test_a_step_with_buttons_of_its_own(party, deal):
    before = await deal(ODD, "odd")
    table = await party.move("Flip", "Flip")
    assert (before.labels[:2], table.labels[:2]) == (["Flip", "Run"], ["Odd", "Even"])
    assert not before.pickable and [*table.pickable] == ["ana", "cy"] and "choice first" in table
    assert await party.press(party.ben, "Flip", before) is None
    table = await party.move("Even")
    assert table.headline == "🎁 ben gives ana 2 sips" and table.labels == before.labels


async def test_a_game_of_its_own_picks_players_and_wraps_its_buttons(party, deal):
    table = await deal(TAG, "tag")
    assert [*map(len, table.rows)] == [5, 5, 2, 2] and [*table.pickable] == ["ana", "ben", "cy"]
    table = await party.pick(party.ana, "ana")
    assert table.headline == "💥 1 sip for ana" and "ana is it" in table
    await party.restart()
    assert party.table.text == table.text
    await party.command(party.ana, "stop")

    await party.lobby(party.ana, variant="tag")
    await party.press(party.ana, "Deal")
    await party.pick(party.ana, "The bot")
    await party.wait(2.5)
    assert party.active is party.ana and " is it" in party.table
