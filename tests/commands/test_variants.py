import re
from pathlib import Path

import pytest

from tests.support.decks import VARIANTS, seed_dealing
from tests.support.mishaps import edits


@pytest.mark.parametrize("key", VARIANTS)
async def test_every_variant_plays_to_its_end_across_a_restart(party, key):
    players = [party.ana, party.ben][: VARIANTS[key].min_players]
    before = await party.deal(*players, variant=key)
    await party.restart()
    assert party.table.on_turn == before.on_turn
    end = await party.finish()
    assert VARIANTS[key].name in end and "🏆" in end.headline


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"variant": "diamond", "timer": 30}, "`timer` does not apply to Cross the Bridge"),
        ({"variant": "royal_decree", "double_down": False}, "`double_down` does not apply"),
        ({"give": True, "restart": "shuffle"}, "`give` and `restart` do not combine"),
        ({"variant": "give_or_go", "restart": "redeal"}, "`restart` does not apply to Give or Go"),
        ({"variant": "solo", "give": True}, "`give` does not apply to Solo Bridge"),
        ({"variant": "bus", "length": 5}, "Ride the Bus, which has no options"),
        ({"crossings": 2}, "`crossings` does not apply to Across the Bridge"),
        ({"variant": "double_down", "double_down": False}, "always on"),
    ],
)
async def test_an_option_that_does_not_fit_is_refused_with_the_reason(party, options, reason):
    answer = await party.command(party.ana, "start", **options)
    assert answer.private and reason in answer and not party.messages


async def test_the_host_changes_the_game_from_the_lobby(party):
    ana = party.ana
    await party.lobby(ana, party.ben)
    assert "Only the host" in await party.choose(party.ben, "Game", "Speed Bridge")
    assert "is for 1 player, not 2" in await party.choose(ana, "Game", "Solo Bridge")
    await party.choose(ana, "Change a house rule", "Double Down")
    await party.choose(ana, "Change a house rule", "Restart: shuffle")
    lobby = await party.choose(ana, "Game", "Speed Bridge")
    assert "Double Down · Restart: shuffle · 30 s clock · 10-card bridge" in lobby
    await party.choose(ana, "Change a house rule", "No restart")
    assert "-# Double Down · 10-card bridge\n" in await party.choose(
        ana, "Game", "Across the Bridge"
    )
    assert "-# First to 3 crossings\n" in await party.choose(ana, "Game", "Royal Decree")
    await party.choose(ana, "Change a house rule", "First to 1 crossing")
    assert "Royal Decree · First to 1 crossing" in await party.press(ana, "Deal")


async def test_the_lobby_says_how_long_and_how_heavy(party):
    await party.lobby(party.ana, party.ben)
    classic = re.search(r"About \d minutes · (\d+) sips each", party.table.text)
    royal = await party.choose(party.ana, "Game", "Royal Decree")
    assert 9 <= int(classic[1]) <= 14 and "very heavy" in royal


async def test_solo_deals_at_once_counts_attempts_and_can_be_given_up(party):
    table = await party.deal(party.ana, variant="solo", cards="nA")
    assert "attempt 1" in table and "10 cards to go" in table
    assert "game for one" in await party.command(party.ben, "join")
    table = await party.move("Run")
    assert "attempt 2 · 4 sips" in table and "13 cards to go" in table
    panel = await party.press(party.ana, "More")
    assert "game for one" in await party.press(party.ben, "Give up", on=panel)
    question = await party.more(party.ana, "Give up")
    assert question.private and not party.table.over
    await party.press(party.ana, "Give up", on=question)
    assert "Given up" in party.table and "1 attempt ·" in party.table
    assert "attempt 1" in await party.press(party.ana, "Next game")


@pytest.mark.parametrize("options", [{"variant": "speed"}, {"timer": 30}])
async def test_on_the_clock_the_table_is_text_with_a_countdown_and_no_run(party, options):
    table = await party.deal(party.ana, party.ben, cards="nn", **options)
    deadline = re.search(r"Ends <t:(\d+):R>", table.text)
    assert int(deadline[1]) == pytest.approx(party.env.now().timestamp() + 30, abs=1)
    assert not table.has_picture and "Run" not in table.labels
    await party.wait(20)
    assert deadline[0] in await party.move("Flip")
    await party.wait(9)
    assert party.active is party.ben
    await party.wait(1)
    assert "2 sips for ben\n⏰ Time's up!" in party.table
    assert await party.press(party.ben, "Flip", on=table) is None
    assert party.active is party.ana and "9 cards to go" in party.table


async def test_a_clock_can_be_read_where_its_countdown_stands_still(party):
    table = await party.deal(party.ana, party.ben, cards="nnn", timer=30)
    assert ":R> (of 30 s)" in table
    for _ in range(2):
        before = len(party.env.http_requests)
        await party.wait(19)
        assert ":R> (of 30 s)" in party.table
        await party.wait(1.5)
        assert ":R> (≤ 10 s)" in party.table
        await party.wait(8.5)
        assert len(edits(party, before)) == 1
        await party.wait(1)
    await party.wait(25)
    assert ":R> (≤ 10 s)" in await party.move("Flip")


async def test_a_call_and_a_short_clock_are_warned_of_too_but_not_while_paused(party):
    await party.deal(party.ana, party.ben, variant="double_down", cards="K")
    assert ":R> (of 30 s)" in await party.move("Flip")
    await party.more(party.ben, "Pause")
    await party.wait(25)
    assert "≤" not in party.table
    await party.press(party.ben, "Resume")
    await party.wait(21)
    assert "(≤ 10 s)" in party.table
    await party.command(party.ana, "stop")
    await party.deal(party.ana, party.ben, timer=6)
    await party.wait(4.5)
    assert "(≤ 2 s)" in party.table


async def test_double_down_shows_the_stakes_then_the_card_and_the_result(party):
    first = await party.deal(party.ana, party.ben, variant="double_down", length=3, cards="K..r")
    table = await party.move("Flip")
    assert table.labels[:3] == ["Take", "Red", "Black"]
    assert "Right: 2 sips · Wrong: 6 sips" in table
    assert [p["type"] for p in table.parts] == [p["type"] for p in first.parts]
    assert await party.press(party.ben, "Flip", on=first) is None
    assert "Take, Red or Black" in await party.command(party.ben, "flip")
    table = await party.move("Red")
    assert re.search(r"2 sips for ben\n🎲 Right colour: halved!\n`K.` → `\d+[♥♦]`", table.text)


@pytest.mark.parametrize(("call", "owed"), [("black", "6 sips"), ("take", "3 sips")])
async def test_the_double_command_does_the_same(party, call, owed):
    await party.deal(party.ana, party.ben, double_down=True, length=3, cards="K..r")
    assert "nothing to call" in await party.command(party.ben, "double", call=call)
    await party.move("Flip")
    assert f"**{owed}**" in await party.command(party.ben, "double", call=call)
    assert party.table.headline == f"💥 {owed} for ben"


async def test_a_call_has_thirty_seconds_whatever_the_turn_clock_says(party):
    await party.deal(party.ana, party.ben, timer=5, double_down=True, cards="K")
    await party.move("Flip")
    await party.wait(29)
    assert "Take" in party.table.labels
    await party.wait(1)
    assert "3 sips for ben\n⏰ No call in time" in party.table


async def test_a_duel_shows_the_cut_the_rows_cards_and_what_a_hit_costs(party):
    table = await party.deal(party.ana, party.ben, variant="royal_decree", cards="nnnnK")
    assert " cuts " in table and "ana starts" in table and table.has_picture
    assert "a hit costs 2 to 5 sips" in table and table.labels[:2] == ["Flip", "Join"]
    second = await party.move("Flip")
    assert second.labels[:3] == ["Left", "Right", "Join"]
    assert "Left or Right" in await party.command(party.ana, "flip")
    await party.command(party.ana, "flip", card="right")
    assert await party.press(party.ana, "Left", on=second) is None
    assert party.table.labels[:3] == ["Left", "Middle", "Right"]
    table = await party.move("Middle")
    assert "6 sips for ana" in table and "· Row 3" in table


async def test_the_rest_queue_and_the_winner_stays_on(party):
    ana, ben, cy, dee = party.ana, party.ben, party.cy, party.dee
    await party.deal(ana, ben, cy, variant="diamond", cards="J.......J")
    assert "Queue: cy and dee" in await party.press(dee, "Join")
    assert "in the queue" in await party.press(cy, "Flip")
    await party.move("Flip", "Flip")
    await party.command(ana, "leave")
    assert "ben wins by forfeit" in party.table and "Up next: ben against cy" in party.table
    lobby = await party.press(ana, "Next game")
    assert "🔵 **ben**, 🟠 **cy**\nQueue: dee, ana" in lobby.text.replace(" (host)", "")


async def test_someone_alone_can_play_the_bot(party):
    await party.lobby(party.ana, variant="diamond", crossings=1)
    await party.more(party.ana, "Add a bot")
    party.next_seed = seed_dealing("J", duel=True)
    await party.press(party.ana, "Deal")
    table = await party.move("Flip")
    assert table.on_turn == "The bot" and table.labels == ["Join", "More"]
    assert "wins the duel" in await party.finish()
    assert "Nobody is on" in await party.command(
        party.ana, "stats", board="sips", variant="diamond"
    )


@pytest.mark.parametrize("key", VARIANTS)
async def test_the_rules_cover_every_variant_privately_and_mark_rulings(party, key):
    page = await party.command(party.ana, "rules", variant=key)
    assert page.private and VARIANTS[key].help in page
    assert f"/bridge start variant:{key}" in page and "⚖️" not in page
    page = await party.press(party.ana, "House rules", on=page)
    assert "⚖️ marks our rulings" in page and all(f"`{n}`" in page for n in VARIANTS[key].accepts)
    page = await party.press(party.ana, "How to play", on=page)
    assert "king on row 2" in await party.choose(party.ana, "Game", "Royal Decree", on=page)


async def test_a_seventh_variant_is_one_file(party, install_cog):
    guide = (Path(__file__).parents[2] / "docs" / "variants.md").read_text("utf-8")
    install_cog("gentle", re.search("```python\n(.*?)```", guide, re.DOTALL)[1])
    await party.restart()
    assert "5 cards to go" in await party.deal(party.ana, party.ben, variant="gentle", cards="A")
    assert "1 sip for ben" in await party.move("Flip") and "+4 cards" in party.table
    await party.finish()
    assert "every hit costs 1" in await party.command(party.ana, "rules", variant="gentle")
    assert "🥇" in await party.command(party.ana, "stats", variant="gentle")
