"""From one game to the next: whose game it is, who is seated, and who hosts."""

import gc

import pytest

from bot.delivery.table_loop import TableLoop
from tests.support.cups import Cup
from tests.support.decks import seed_dealing
from tests.support.games import add_guest, lineup, win


@pytest.mark.parametrize("between", ["solo", "lobby", "bot game", "other group", "same group"])
async def test_next_game_follows_its_own_series_whatever_came_between(party, between):
    await win(party, party.ben, party.ana, party.cy)
    end = party.table
    if between == "lobby":
        await party.lobby(party.dee, party.mod, party.ana, variant="diamond")
    elif between == "other group":
        await party.deal(party.dee, party.mod, variant="diamond")
    elif between == "same group":
        await party.deal(party.ana, party.ben, party.cy, variant="diamond")
    else:
        await party.deal(party.ana, variant="solo" if between == "solo" else "diamond")
    await party.command(party.mod, "stop")
    lobby = await party.press(party.ana, "Next game", on=end)
    assert lineup(lobby) == ["ben", "cy", "ana"] and "3-card bridge" in lobby


async def test_a_side_duel_is_not_of_the_series_but_what_next_game_led_to_is(party):
    ana, ben, cy, dee = party.ana, party.ben, party.cy, party.dee
    await win(party, ben, ana, cy, dee)
    end = party.table
    await party.deal(ana, ben, variant="diamond")
    await party.command(ana, "stop")
    assert lineup(await party.press(cy, "Next game", on=end)) == ["ben", "cy", "dee", "ana"]

    for leaver in (cy, dee):
        await party.command(leaver, "leave")
    await party.press(ana, "Deal")
    await party.command(ana, "stop")
    assert lineup(await party.press(dee, "Next game", on=end)) == ["ben", "ana", "dee"]


@pytest.mark.parametrize("replaced", [False, True])
async def test_a_kick_holds_where_the_group_was_a_pair(party, replaced):
    await win(party, party.ben, party.ana)
    end = party.table
    await party.press(party.ana, "Next game")
    await party.command(party.ana, "kick", player=party.ben)
    if replaced:
        await party.press(party.cy, "Join")
        await party.press(party.ana, "Deal")
    await party.command(party.ana, "stop")
    assert "were removed" in await party.press(party.ben, "Next game", on=end)


async def test_a_solo_game_is_followed_by_solo_and_holds_the_channel_openly(party):
    await party.deal(party.ana, variant="solo", cards="nnn", length=3)
    solo = await party.move("Run")
    await win(party, party.ben, party.ana)
    end = party.table
    assert "Solo Bridge" in await party.press(party.ana, "Next game", on=solo)
    assert "already a game" in await party.press(party.ben, "Next game", on=end)


async def test_a_kick_holds_in_the_next_games_until_a_fresh_start(party):
    await party.deal(party.ana, party.ben, party.cy, party.dee, variant="diamond")
    await party.command(party.ana, "kick", player=party.ben)
    end = party.table
    assert "were removed" in await party.press(party.ben, "Next game")
    for _ in range(2):
        assert lineup(await party.press(party.cy, "Next game", on=end)) == ["ana", "cy", "dee"]
        assert "were removed" in await party.press(party.ben, "Join")
        await party.press(party.ana, "Deal")
        await party.command(party.ana, "stop")
    await party.lobby(party.ana, party.ben)
    assert lineup(party.table) == ["ana", "ben"]


async def test_a_kick_in_a_lobby_that_was_never_dealt_holds_too(party):
    await win(party, party.ben, party.ana, party.cy)
    end = party.table
    await party.press(party.ana, "Next game")
    await party.command(party.ana, "kick", player=party.ben)
    await party.command(party.ana, "stop")
    assert "were removed" in await party.press(party.ben, "Next game", on=end)
    assert sorted(lineup(await party.press(party.cy, "Next game", on=end))) == ["ana", "cy"]


async def test_a_strangers_kicks_do_not_reach_the_group(party):
    await win(party, party.ben, party.ana)
    end = party.table
    await party.lobby(party.dee)
    before = party.table
    for player in (party.ana, party.ben):
        receipt = await party.command(party.dee, "kick", player=player)
        assert receipt.private and f"{player.name} cannot join" in receipt
    assert party.table.text == before.text and "were removed" in await party.press(
        party.ana, "Join"
    )
    await party.command(party.dee, "stop")
    assert lineup(await party.press(party.ana, "Next game", on=end)) == ["ben", "ana"]


async def test_a_kicked_players_guests_leave_every_screen(party):
    await party.lobby(party.ana, party.ben, length=3)
    await party.command(party.ben, "join", guest="Rude")
    await party.press(party.cy, "Join")
    party.next_seed = seed_dealing("Jnnn")
    await party.press(party.ana, "Deal")
    await party.command(party.ben, "flip")
    await party.wait(2)
    assert "Rude" in (await party.press(party.ben, "Run")).headline
    await party.press(party.ana, "Next game")
    await party.press(party.ana, "Deal")
    await party.move("Flip")
    screens = [await party.command(party.ana, "kick", player=party.ben), party.table]
    screens += [await party.press(party.ana, "More"), await party.command(party.ana, "night")]
    await party.command(party.ana, "stop")
    screens += [party.table, await party.press(party.ana, "Game log")]
    screens += [await party.press(party.ana, "Recap"), await party.press(party.ana, "Next game")]
    assert not [screen for screen in screens if "Rude" in screen]
    assert "Guest wins the night" in screens[-2]


async def test_whoever_missed_their_last_turn_is_not_seated_again_unless_they_ask(party):
    await party.lobby(party.ana, party.ben, party.cy, length=3)
    await party.command(party.ben, "join", guest="Sam")
    party.next_seed = seed_dealing("nnn")
    await party.press(party.ana, "Deal")
    await party.wait(90)
    end = await party.move("Run")
    lobby = await party.press(party.ana, "Next game")
    assert lineup(lobby) == ["cy", "ana"] and "after a missed turn: ben and Sam" in lobby
    await party.command(party.ana, "stop")
    assert lineup(await party.press(party.ben, "Next game", on=end)) == ["cy", "ana", "ben", "Sam"]
    assert "missed turn" not in party.table


@pytest.mark.parametrize("press", ["More", "Flip", "0", "Game log", "/bridge me", "nothing"])
async def test_a_host_who_missed_a_turn_is_seated_again_if_they_have_pressed_anything(party, press):
    await party.lobby(party.ana, party.ben, length=3, guesses=True)
    await party.command(party.ana, "join", guest="Sam")
    party.next_seed = seed_dealing("JJn{3}")
    await party.press(party.ana, "Deal")
    await party.move("Flip")
    await party.press(party.ana, "Flip")
    await party.wait(90)
    assert "ana is skipped" in party.table
    if press in party.table.labels:
        await party.press(party.ana, press)
    elif press == "/bridge me":
        await party.command(party.ana, "me")
    await party.restart()
    await party.move("Run")
    if press in party.table.labels:
        await party.press(party.ana, press)
    lobby = await party.press(party.ben, "Next game")
    if press == "nothing":
        assert lineup(lobby) == ["ben"] and "after a missed turn: ana and Sam" in lobby
        await party.command(party.ben, "stop")
        assert "after a missed turn: ana and Sam" in await party.press(party.ben, "Next game")
        lobby = await party.press(party.ana, "Join")
        assert lineup(lobby) == ["ben", "ana", "Sam"] and "missed turn" not in lobby
    else:
        assert lineup(lobby) == ["ben", "Sam", "ana"] and "**ana** (host)" in lobby


async def test_a_press_after_one_missed_turn_does_not_vouch_for_a_later_one(party):
    await party.deal(party.ana, party.ben, party.cy, cards="[JQKA]{5}")
    await party.wait(90)
    await party.press(party.ben, "More")
    await party.move(*["Flip"] * 5)
    await party.wait(90)
    await party.command(party.ana, "stop")
    assert "after a missed turn: ben" in await party.press(party.ana, "Next game")


@pytest.mark.parametrize("label", ["Next game", "Recap"])
async def test_an_extra_tap_on_the_last_move_does_not_land_on_the_ending(party, label):
    await party.deal(party.ana, party.ben, cards="nnn", length=3)
    end = await party.move("Run")
    await party.wait(0.8)
    await party.send_id(party.ben, end.button(label), end, hasty=True)
    assert [screen.text for screen in party.messages] == [end.text]
    await party.wait(0.2)
    await party.send_id(party.ben, end.button(label), end, hasty=True)
    assert len(party.messages) == 2


@pytest.mark.parametrize("how", ["menu", "stop", "kick"])
async def test_anyone_seated_replaces_a_host_who_is_silent_for_two_minutes(party, how):
    async def act_as_host(who):
        if how == "menu":
            return await party.choose(who, "Game", "Speed Bridge")
        return await party.command(who, how, **{"player": party.cy} if how == "kick" else {})

    await party.lobby(party.ana, party.ben, party.cy)
    await party.wait(100)
    await party.choose(party.ana, "Change a house rule", "5-card bridge")
    await party.wait(118)
    assert "silent for two minutes" in await act_as_host(party.ben)
    await party.wait(2)
    assert "Only the host, **ana**" in await act_as_host(party.dee)
    await act_as_host(party.ben)
    done = {"menu": "## Speed Bridge", "stop": "closed by ben", "kick": "ben removes cy"}
    assert done[how] in party.table
    assert how == "stop" or "Only the host, **ben**" in await party.command(party.ana, "stop")


async def test_a_guest_takes_points_until_someone_says_otherwise(party):
    def on_points():
        return "or points for Sam" in party.table

    await party.lobby(party.ana, party.ben)
    await add_guest(party, party.ben, "Sam", points=True)
    await add_guest(party, party.ben, "Sam")
    assert on_points()
    await party.command(party.ben, "leave")
    await party.command(party.ana, "stop")
    await party.press(party.ben, "Next game")
    await add_guest(party, party.ben, "sam")
    assert on_points()
    await add_guest(party, party.ben, "Sam", not_dry=True)
    assert "Sam" in party.table and not on_points()


async def test_a_place_limits_each_persons_guests(party):
    await party.lobby(party.ana, party.ben)
    for guest in ("Sam", "Kim", "Lou"):
        await party.command(party.ana, "join", guest=guest)
    assert "`guests`: **1**" in await party.command(party.admin, "settings", guests=1)
    await party.command(party.ben, "join", guest="Max")
    assert "may bring here: 1" in await party.command(party.ben, "join", guest="Ola")
    assert "may bring here: 1" in await add_guest(party, party.ben, "Ola")
    await party.command(party.ana, "stop")
    assert lineup(await party.press(party.ana, "Next game")) == ["ana", "ben", "Sam", "Max"]
    await party.command(party.admin, "settings", guests=0)
    await party.press(party.cy, "Join")
    assert "switched off" in await party.command(party.cy, "join", guest="Ola")


@pytest.mark.parametrize("button", ["old panel", "reminder"])
async def test_the_channels_live_game_is_what_comes_down(party, button):
    await party.deal(party.ana, party.ben)
    panel = await party.press(party.ana, "More")
    await party.command(party.ana, "stop")
    live = await party.deal(party.cy, party.dee, variant="double_down")
    await party.wait(30)
    on = panel if button == "old panel" else party.reminders[0]
    await party.press(party.ben, "Move down" if on is panel else "Bring the table down", on=on)
    assert party.table.id > max(live.id, on.id) and party.active is party.dee
    assert "has moved" in party.screen(live)


async def test_finished_games_leave_memory_without_waiting_for_their_alarms(party):
    def tables_in_memory():
        gc.collect()
        return sum(type(each) is TableLoop for each in gc.get_objects())

    await win(party, party.ben, party.ana)
    before = tables_in_memory()
    for _ in range(3):
        await win(party, party.ben, party.ana)
    assert tables_in_memory() <= before


async def test_a_cups_ending_ignores_an_extra_tap_and_then_follows_its_series(party):
    cup = Cup(party, 4)
    party.next_seed = seed_dealing("nnn")
    await cup.begin(length=3)
    await cup.play(await cup.ready(cup.heats[0]))
    end, (host, kicked, *_) = cup.bracket, cup.people
    await party.send_id(host, end.button("Next game"), end, hasty=True)
    assert party.messages[-1].id == end.id

    await party.press(host, "Next game", on=end)
    await party.command(host, "kick", player=kicked)
    await party.command(host, "stop")
    assert "were removed" in await party.press(kicked, "Next game", on=end)
