import re

import pytest

from bot.stats.board_pages import Caller, Query, leaderboard
from bot.stats.boards import Standing
from bot.text.language import ENGLISH
from tests.support.decks import VARIANTS, seed_dealing
from tests.support.games import win
from tests.support.tabletop import as_screen


async def test_an_empty_board_says_how_to_start(party):
    assert "/bridge start" in await party.command(party.ana, "stats")
    assert "/bridge start" in await party.command(party.ana, "stats", player=party.ben)


async def test_ties_share_a_rank_and_the_caller_sees_their_place(party):
    for winner in (party.ana, party.ana, party.ben, party.ben, party.cy):
        await win(party, winner, party.dee)
    board = await party.command(party.cy, "stats")
    assert board.text.splitlines()[2:5] == [
        "🥇 🟨🟨🟨🟨 ana · **2**",
        "🥇 🟨🟨🟨🟨 ben · **2**",
        "🥉 🟨🟨⬛⬛ cy · **1**",
    ]
    assert "cy: number 3 of 3" in board
    assert "dee: 5 games, no score yet" in await party.command(party.dee, "stats")
    assert "mod: no games here" in await party.command(party.mod, "stats")


async def test_menus_and_pages_switch_the_same_message_even_after_a_restart(party):
    await win(party, party.ana, *(party.member(f"guest{n}") for n in range(12)))
    board = await party.command(party.ana, "stats")
    await party.restart()
    board = await party.choose(party.ana, "Board", "Penalties taken", on=board)
    assert "Page 1 of 2" in board and board.text.count("guest") == 10
    board = await party.press(party.ana, "Next", on=board)
    assert board.text.count("guest") == 2 and board.labels == ["Previous"]
    board = await party.choose(party.ana, "Period", "Tonight", on=board)
    board = await party.choose(party.ana, "Game", "Speed Bridge", on=board)
    assert "taken\n-# Tonight · Speed Bridge\nNobody" in board and len(party.messages) == 2


async def test_periods_reach_back_from_now(party):
    for days in (11, 19, 0.5, 0.49):
        await win(party, party.ana, party.ben)
        await party.wait(days * 86400)
    for period, wins in {"tonight": 1, "week": 2, "month": 3, "all": 4}.items():
        assert f"ana · **{wins}**" in await party.command(party.ana, "stats", period=period)


async def test_solo_counts_only_under_solo(party):
    await party.deal(party.ana, variant="solo", cards="nnn", length=3)
    await party.finish()
    assert "Nobody" in await party.command(party.ana, "stats")
    assert "ana · **1**" in await party.command(party.ana, "stats", variant="solo")


async def test_an_unfinished_game_counts_its_sips_but_gives_no_win(party):
    await party.deal(party.ana, party.ben, cards="K")
    await party.move("Flip")
    await party.command(party.ana, "stop")
    await party.restart()
    assert "Nobody" in await party.command(party.ana, "stats")
    assert "ben · **3 sips**" in await party.command(party.ana, "stats", board="sips")
    assert "Nobody" in await party.command(party.ana, "stats", board="luck")


async def test_a_players_card(party):
    ana, ben = party.ana, party.ben
    await win(party, ana, ben)
    await party.deal(ana, ben, double_down=True, length=3, cards="Jnnrn")
    await party.move("Flip", "Red", "Run")
    await party.lobby(ana, ben, variant="diamond")
    party.next_seed = seed_dealing("J.......J", duel=True)
    await party.press(ana, "Deal")
    await party.move("Flip", "Flip")
    await party.command(ana, "leave")

    card = await party.command(ana, "stats", player=ben)
    for fact in (
        "**1 win** · 3 games · 0 crossings",
        "Win streak: **1** (best 1)",
        "Taken: **4 sips** · handed out: 0",
        "Double downs won: **1** of 1",
        "Duels against ana: 1 won, 0 lost",
    ):
        assert fact in card
    card = await party.command(ana, "stats", player=ana)
    assert "Win streak: **0** (best 2)" in card and "run: **3 safe cards**" in card
    assert "not both" in await party.command(ana, "stats", player=ana, board="luck")


async def test_one_server_never_sees_anothers_figures(party):
    await win(party, party.ana, party.ben)
    other = party.env.create_guild("Elsewhere")
    party.channel, ana = other.create_text_channel("bridge"), other.add_member(party.ana.user)
    assert "Nobody" in await party.command(ana, "stats")
    assert "No games" in await party.command(ana, "stats", player=ana)


async def test_luck_is_the_odds_less_the_hits(party):
    for _ in range(7):
        await win(party, party.ana, party.ben)
    expected = 7 * (16 / 52 + 16 / 51 + 16 / 50)
    assert f"ana · **+{expected:.1f}**" in await party.command(party.ben, "stats", board="luck")
    card = await party.command(party.ben, "stats", player=party.ana)
    assert f"**+{expected:.1f}** (hits: 0, by the odds: {expected:.1f})" in card


async def test_a_manager_resets_one_player_or_everyone_after_confirming(party):
    for winner in (party.ana, party.ana, party.ben):
        await win(party, winner, party.dee)
    assert "Manage Server" in await party.command(party.mod, "reset")
    asking = await party.command(party.admin, "reset", player=party.ana)
    assert (
        asking.private
        and "ana" in asking
        and "ana · **2**" in await party.command(party.cy, "stats")
    )
    assert "Manage Server" in await party.press(party.mod, "Reset", on=asking)
    await party.press(party.admin, "Reset", on=asking)
    board = await party.command(party.cy, "stats")
    assert "ana" not in board and "🥇 🟨🟨🟨🟨 ben" in board

    await party.press(party.admin, "Reset", on=await party.command(party.admin, "reset"))
    assert "Nobody" in await party.command(party.cy, "stats", board="sips")
    assert "ana wins the night" in await party.command(party.cy, "night")
    await win(party, party.ana, party.dee)
    assert "ana · **1**" in await party.command(party.cy, "stats")


async def test_a_card_shows_unranked_games_when_there_are_no_others(party):
    await party.deal(party.ana, variant="solo", cards="nnn", length=3)
    await party.finish()
    card = await party.command(party.ben, "stats", player=party.ana)
    assert "unranked games" in card and "**1 win** · 1 game" in card and "Duels" not in card
    await win(party, party.ben, party.ana)
    card = await party.command(party.ben, "stats", player=party.ana)
    assert "**0 wins** · 1 game" in card and "1 unranked game" in card and "Duels" not in card


async def test_a_game_stopped_before_any_flip_is_no_game(party):
    await party.deal(party.ana, party.ben)
    await party.command(party.ana, "stop")
    assert "No games" in await party.command(party.ana, "stats", player=party.ana)
    assert "No game has finished" in await party.command(party.ana, "night")


async def test_a_card_has_menus(party):
    await win(party, party.ana, party.ben)
    card = await party.command(party.ben, "stats", player=party.ana)
    card = await party.choose(party.ben, "Period", "Tonight", on=card)
    assert "ana\n-# Tonight" in card and "**1 win**" in card
    card = await party.choose(party.ben, "Game", "Speed Bridge", on=card)
    assert "ana\n-# Tonight · Speed Bridge\nNo games" in card
    assert "Crossings" in await party.choose(party.ben, "Board", "Crossings", on=card)


@pytest.mark.parametrize("company", ["bot", "guest", "nobody"])
async def test_stats_tell_of_unranked_games_and_why_they_are(party, company):
    await party.lobby(party.ana, variant="solo" if company == "nobody" else "classic", length=3)
    if company == "guest":
        await party.command(party.ana, "join", guest="Sam")
    if company != "nobody":
        await party.press(party.ana, "Deal")
    while not party.table.over:
        await party.wait(2)
        await party.command(party.ana, "flip")
    board = await party.command(party.ana, "stats")
    assert "ana: 1 unranked game" in board and "two or more members" in board
    card = await party.command(party.ana, "stats", player=party.ana)
    assert "· 1 game" in card and "two or more members" in card


async def test_a_card_keeps_its_name_when_the_period_changes(party):
    card = await party.command(party.ana, "stats", player=party.member("eve", "*Eve*"))
    await party.restart()
    changed = await party.choose(party.ben, "Period", "Last 7 days", on=card)
    assert "Eve" in card.headline and changed.headline == card.headline and "7 days" in changed


def test_luck_has_no_minus_zero_and_no_medal_for_bad_luck():
    scores = {1: 1.26, 2: -0.04, 3: -2.0}
    standings = [Standing(n, n, score) for n, score in scores.items()]
    names, caller = {n: f"p{n}" for n in scores}, Caller(2, "p2", 5)
    board = as_screen(leaderboard(ENGLISH, Query("luck"), standings, names, {}, caller, VARIANTS))
    assert re.findall(r"\*\*(.*)\*\*", board.text) == ["+1.3", "0.0", "-2.0"]
    assert re.findall("[🥇🥈🥉]", board.text) == ["🥇"] and "-0.0" not in board


async def test_repeats_of_a_board_or_a_recap_are_private_for_a_minute(party):
    await win(party, party.ben, party.ana)
    for name in ("stats", "night"):
        first, *repeats = [await party.command(who, name) for who in party.members.values()]
        assert not first.private and all(each.private for each in repeats)
        assert all(each.headline == first.headline and "Only you" in each for each in repeats)
    assert (await party.press(party.cy, "Recap")).private
    cards = [await party.command(party.ana, "stats", player=who) for who in party.members.values()]
    assert [card.private for card in cards] == [False] * 2 + [True] * 4
    assert "7 days" in await party.choose(party.ana, "Period", "Last 7 days", on=cards[-1])

    await party.wait(61)
    assert not (await party.command(party.ana, "stats")).private
    party.channel = party.guild.create_text_channel("elsewhere")
    assert not (await party.command(party.ana, "stats")).private
