"""Nobody gains by coming, going, skipping or pausing, and the table says who did what."""

import re

import pytest

from tests.support.decks import seed_dealing
from tests.support.games import lineup, wins


async def test_whoever_is_not_playing_is_told_where_they_stand(party):
    eve = party.member("eve")
    await party.deal(party.ana, party.ben, party.cy, party.dee, eve, cards="JJJ", guesses=False)
    first = party.table
    await party.more(party.cy, "Leave")
    await party.command(party.ana, "kick", player=party.dee)
    await party.wait(90)
    await party.move("Flip", "Flip")
    await party.wait(90)
    assert "cy (left)" not in party.table, "someone who left owing nothing takes no room"

    standings = {
        party.ben: ("lost your seat", ["Join"]),
        party.cy: ("You left", ["Join"]),
        party.dee: ("were removed", []),
        party.mod: ("not in this game", ["Join"]),
    }
    for who, (words, buttons) in standings.items():
        for answer in (await party.press(who, "Flip"), await party.command(who, "flip")):
            assert answer.private and words in answer and answer.labels == buttons
    assert "You left" in await party.press(party.cy, "Flip", on=first)

    await party.press(party.cy, "Join", on=await party.press(party.cy, "Flip"))
    assert party.table.headline == "👋 cy joins"
    await party.command(party.ana, "stop")
    assert "ben (away)" in party.table and "dee (removed)" in party.table


@pytest.mark.parametrize("how", ["command", "panel"])
async def test_a_kick_stops_a_duel_with_no_winner(party, how):
    await party.deal(party.ana, party.ben, variant="diamond", cards="J.......J")
    await party.move("Flip", "Flip")
    if how == "command":
        await party.command(party.ana, "kick", player=party.ben)
    else:
        await party.kick_by_menu(party.ana, "ben")
    assert "Stopped by ana" in party.table and "ana removes ben" in party.table
    assert "🏆" not in party.table and await wins(party) == {}


async def test_a_duellist_may_skip_the_other_only_once_the_reminder_is_due(party):
    await party.deal(party.ana, party.ben, variant="diamond", cards="J")
    await party.move("Flip")
    await party.wait(29)
    assert "You can skip them in 1 s" in await party.command(party.ana, "skip")
    await party.wait(1)
    await party.more(party.ana, "Skip ben")
    assert party.table.headline == "⏭️ ana skips ben"


async def test_a_forfeit_ranks_only_once_both_have_finished_a_turn(party):
    for flips, expected in ((1, {}), (2, {"ana": "1"})):
        await party.deal(party.ana, party.ben, variant="diamond", cards="J.......J")
        await party.move(*["Flip"] * flips)
        question = await party.more(party.ben, "Leave")
        assert question.private and not party.table.over
        assert ("forfeit" in question) == ("Leave and forfeit" in question.labels) == (flips == 2)
        await party.press(party.ben, "Leave", on=question)
        assert ("too soon to count" in party.table) == (flips == 1)
        assert await wins(party) == expected
    assert "(best 1)" in await party.command(party.ana, "stats", player=party.ana)


async def test_second_thoughts_about_leaving_change_nothing(party):
    before = await party.deal(party.ana, party.ben, variant="diamond")
    answer = await party.press(party.ben, "Keep playing", on=await party.more(party.ben, "Leave"))
    assert "Nothing was changed" in answer and party.table.text == before.text


@pytest.mark.parametrize("dealt", [False, True])
@pytest.mark.parametrize("trick", ["forget", "leave first", "leave and forget first"])
async def test_a_kick_cannot_be_dodged(party, dealt, trick):
    async def forget():
        await party.press(party.ben, "Erase", on=await party.command(party.ben, "forget"))

    await (party.deal if dealt else party.lobby)(party.ana, party.ben, party.cy)
    if trick != "forget":
        await party.more(party.ben, "Leave")
    if trick == "leave and forget first":
        await forget()
    await party.command(party.ana, "kick", player=party.ben)
    assert ("ana removes ben" in party.table) == (trick != "leave and forget first")
    await forget()
    await party.restart()
    assert "were removed" in await party.press(party.ben, "Join")
    await party.command(party.ana, "stop")
    assert "barred" not in repr(await party.db.read("SELECT state FROM games"))
    await party.lobby(party.ana, party.ben)
    assert lineup(party.table) == ["ana", "ben"]


async def test_the_table_names_a_new_host(party):
    await party.deal(party.ana, party.ben, party.cy, cards="n")
    assert "Host: ana" in await party.press(party.cy, "More") and "Host" not in party.table
    await party.more(party.ana, "Leave")
    assert "ben is now the host" in party.table
    assert "Host: ben" in await party.press(party.cy, "More")


async def test_resuming_gives_an_idle_player_a_fresh_wait_and_a_ping(party):
    await party.deal(party.ana, party.ben)
    await party.wait(85)
    await party.more(party.ana, "Pause")
    assert not party.reminders
    assert "Resumed by mod" in await party.press(party.mod, "Resume")
    assert [reminder.stored.ping_user_ids for reminder in party.reminders] == [[party.ben.id]]
    await party.wait(89)
    assert party.active is party.ben and len(party.reminders) == 1
    await party.wait(1)
    assert party.active is party.ana


@pytest.mark.parametrize("variant", ["speed", "diamond"])
async def test_a_group_that_never_comes_back_from_a_pause_pays_nothing(party, variant):
    await party.deal(
        party.ana, party.ben, variant=variant, cards="J.......J"[: 9 if variant == "diamond" else 1]
    )
    await party.move(*["Flip"] * (2 if variant == "diamond" else 1))
    panel = await party.press(party.ana, "More")
    totals = re.findall(r"(?m)^[🔵🟠 ]*(?:ana|ben)\b\D*?(?:(\d+) sips?)?$", panel.text)
    await party.more(party.ana, "Pause")
    await party.wait(15 * 60)
    assert "The pause is over" in party.table and len(party.reminders) == 1
    await party.wait(15 * 60)
    assert "long quiet" in party.table and await wins(party) == {}
    stored = await party.db.read("SELECT sips FROM results ORDER BY seat")
    assert [total for (total,) in stored] == [int(total or 0) for total in totals] != [0, 0]


async def test_time_outs_cost_again_once_someone_plays_after_a_pause_ran_out(party):
    await party.deal(party.ana, party.ben, variant="speed", cards="J")
    await party.more(party.ana, "Pause")
    await party.wait(15 * 60)
    await party.move("Flip")
    await party.wait(30)
    assert "2 sips for ana" in party.table


async def test_a_skip_just_after_the_automatic_one_spares_the_next_player(party):
    await party.deal(party.ana, party.ben, party.cy)
    panel = await party.press(party.ana, "More")
    await party.wait(91)
    assert "already passed" in await party.command(party.ana, "skip")
    await party.wait(10)
    assert "already passed" in await party.press(party.ana, "Skip ben", on=panel)
    assert party.active is party.cy
    await party.command(party.mod, "skip")
    assert party.active is party.ana


async def test_friends_may_flip_for_an_idle_player_who_still_misses_the_turn(party):
    await party.deal(party.ana, party.ben, party.cy, cards="nKJJJ")
    await party.wait(29)
    assert "Wait for yours" in await party.press(party.ana, "Flip")
    await party.wait(1)
    assert "Any player may flip for them" in party.table
    assert "not in this game" in await party.press(party.dee, "Flip")
    assert "flipped by ana" in await party.press(party.ana, "Flip")
    table = await party.press(party.cy, "Flip")
    assert table.headline == "💥 3 sips for ben" and party.active is party.cy
    assert "Wait for yours" in await party.press(party.ana, "Flip")

    await party.move("Flip", "Flip")
    await party.wait(30)
    table = await party.press(party.ana, "Run")
    assert "ben is away" in table and "ben (away) 4 sips" in table


@pytest.mark.parametrize("variant", ["speed", "diamond"])
async def test_nobody_flips_for_another_on_a_clock_or_in_a_duel(party, variant):
    await party.deal(party.ana, party.ben, variant=variant, cards="n")
    waiting = party.ben if party.active is party.ana else party.ana
    await party.wait(15 if variant == "speed" else 40)
    assert party.reminders and "Wait for yours" in await party.press(waiting, "Flip")


async def test_next_game_on_an_older_end_screen_follows_the_latest_game(party):
    await party.deal(party.ana, party.ben, party.cy, cards="nnn", length=3)
    older = await party.move("Run")
    await party.press(party.ana, "Next game")
    await party.press(party.dee, "Join")
    for leaver in (party.ben, party.cy):
        await party.command(leaver, "leave")
    await party.choose(party.ana, "Game", "Speed Bridge")
    party.next_seed = seed_dealing("nnn")
    await party.press(party.ana, "Deal")
    await party.finish()
    lobby = await party.press(party.ana, "Next game", on=older)
    assert lineup(lobby) == ["dee", "ana"] and "Speed Bridge" in lobby
    assert "you are seated" in await party.press(party.dee, "Next game", on=older)
    offer = await party.press(party.cy, "Next game", on=older)
    await party.press(party.cy, "Join", on=offer)
    assert lineup(party.table) == ["dee", "ana", "cy"]


async def test_after_a_stopped_duel_the_same_two_play(party):
    await party.deal(party.ana, party.ben, party.cy, variant="diamond")
    await party.press(party.ana, "Stop", on=await party.more(party.ana, "Stop"))
    assert lineup(await party.press(party.cy, "Next game")) == ["ana", "ben", "cy"]


async def test_an_ending_comes_down_to_the_bottom(party):
    first = await party.deal(party.ana, party.ben, cards="nnn", length=3)
    for _ in range(3):
        await party.command(party.ben, "flip")
    old, ending = party.messages
    assert old.id == first.id and "moved" in old and "ben crosses" in ending
    again = await party.command(party.cy, "table")
    assert not again.private and again.text == ending.text
    assert ["moved" in screen for screen in party.messages] == [True, True, False]


async def test_a_refused_pick_resets_the_menu(party):
    await party.lobby(party.ana, party.ben)
    for who, game in ((party.ben, "Speed Bridge"), (party.ana, "Solo Bridge")):
        requests = len(party.env.http_requests)
        assert (await party.choose(who, "Game", game)).private
        assert party.env.http_requests[requests].json["type"] == 7
        [shown] = [o["label"] for o in party.table.menus["Game"]["options"] if o["default"]]
        assert shown == "Across the Bridge"


async def test_the_hosts_rules_outlast_a_look_at_other_games(party):
    await party.lobby(party.ana, party.ben)
    for rule in ("Double Down", "30 s clock"):
        await party.choose(party.ana, "Change a house rule", rule)
    for game in ("Speed Bridge", "Double Down", "Royal Decree", "Across the Bridge"):
        await party.choose(party.ana, "Game", game)
    assert "-# Double Down · 30 s clock · 10-card bridge" in party.table


async def test_stopping_a_lobby_says_that_it_is_closed(party):
    await party.lobby(party.ana, party.ben)
    assert "Lobby closed by ana" in await party.command(party.ana, "stop")
    assert "Lobby closed by ana" in party.table
    assert lineup(await party.press(party.cy, "Next game")) == ["ana", "ben", "cy"]


async def test_solo_counts_only_the_attempts_that_were_begun(party):
    await party.deal(party.ana, variant="solo", restart="redeal", length=20)
    end = await party.finish()
    hits = (await party.press(party.ana, "Game log")).text.count("💥")
    assert "The bridge wins" in end and f"· {hits} attempts ·" in end

    await party.deal(party.ana, variant="solo", cards="K")
    await party.move("Flip")
    await party.command(party.ana, "leave")
    assert "· 1 attempt ·" in party.table and "keep" not in party.table


async def test_next_game_does_not_seat_someone_who_was_erased(party):
    await party.deal(party.ana, party.ben, party.cy, cards="nnn", length=3)
    end = await party.move("Run")
    await party.press(party.ben, "Erase", on=await party.command(party.ben, "forget"))
    lobby = await party.press(party.ana, "Next game", on=end)
    assert lineup(lobby) == ["ana", "cy"] and "Someone" not in lobby


async def test_pausing_someone_elses_clock_gives_them_a_fresh_one(party):
    await party.deal(party.ana, party.ben, variant="speed")
    await party.wait(28)
    await party.more(party.ana, "Pause")
    await party.press(party.ana, "Resume")
    await party.wait(29)
    assert party.active is party.ben
    await party.wait(1)
    assert party.active is party.ana


async def test_a_time_out_that_unseats_says_what_it_cost(party):
    await party.deal(party.ana, party.ben, party.cy, variant="speed", cards="JJ")
    await party.wait(30)
    await party.move("Flip", "Flip")
    await party.wait(30)
    assert "ben is away" in party.table.headline
    assert "ben runs out of time: **2 sips**" in party.table


async def test_a_run_that_costs_an_idle_player_their_seat_still_names_its_cards(party):
    await party.deal(party.ana, party.ben, party.cy, cards="[JQKA]{2}nK")
    await party.wait(90)
    await party.move("Flip", "Flip")
    await party.wait(30)
    table = await party.press(party.ana, "Run")
    assert "loses the seat" in table and re.search(r"ben flips `\d+.`.*hits `K.`", table.text)
