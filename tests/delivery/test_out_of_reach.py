"""While a table cannot be drawn or pressed, its clock stands still."""

import pytest

from tests.support.mishaps import cut_off, live_games, move_to_a_thread


def tell_the_bot(party, event, *args):
    with party.env._bot_scope():
        party.env.bot.dispatch(event, *args)


async def assert_a_whole_turn_is_left(party, player, seconds, waking=0):
    await party.wait(seconds - 1)
    assert party.active is player and "Time's up" not in party.table
    await party.wait(1 + waking)
    assert party.active is not player


async def test_with_every_channel_request_refused_the_game_goes_on(party):
    await party.deal(party.ana, party.ben)
    cut_off(party, 403, 50001, ["/channels/*"])
    await party.wait(30)
    await party.command(party.ana, "rules")
    assert [r.stored.ping_user_ids for r in party.reminders] == [[party.ben.id]]
    await party.wait(60)
    assert party.active is party.ana
    assert "🏆" in await party.finish()


@pytest.mark.parametrize("variant", ["speed", "diamond"])
async def test_minutes_of_503_cost_no_turn_and_decide_no_duel(party, variant):
    await party.command(party.admin, "settings", idle=30)
    await party.deal(party.ana, party.ben, variant=variant)
    player, mend = party.active, cut_off(party, 503)
    await party.wait(300)
    mend()
    await assert_a_whole_turn_is_left(party, player, 30, waking=8)
    assert not await party.db.read("SELECT 1 FROM results")


async def test_a_duel_that_stays_out_of_reach_has_no_winner_and_frees_its_channel(party):
    await party.deal(party.ana, party.ben, variant="diamond")
    await party.move("Flip")
    mend = cut_off(party, 503)
    await party.wait(1200)
    mend()
    assert await party.db.read("SELECT decided, won FROM results") == [(0, 0), (0, 0)]
    old = party.table
    await party.send_id(party.ana, old.next_move, old)
    assert party.table.over and "out of reach" in party.table
    assert "Deal" in (await party.command(party.ana, "start")).labels


async def test_a_gateway_down_for_most_of_a_turn_gives_the_turn_back(party):
    await party.deal(party.ana, party.ben, timer=20)
    await party.wait(1)
    tell_the_bot(party, "disconnect")
    await party.wait(17)
    tell_the_bot(party, "resumed")
    await assert_a_whole_turn_is_left(party, party.ben, 20)


async def test_a_blip_of_the_gateway_buys_no_time(party):
    await party.deal(party.ana, party.ben, timer=20)
    await party.wait(10)
    tell_the_bot(party, "disconnect")
    await party.wait(1)
    tell_the_bot(party, "resumed")
    await assert_a_whole_turn_is_left(party, party.ben, 9)


async def test_a_minute_with_the_server_unavailable_costs_nothing(party):
    await party.deal(party.ana, party.ben, timer=20)
    guild = party.env.bot.get_guild(party.guild.id)
    tell_the_bot(party, "guild_unavailable", guild)
    await party.wait(60)
    tell_the_bot(party, "guild_available", guild)
    await assert_a_whole_turn_is_left(party, party.ben, 20)


@pytest.mark.parametrize("closed", ["locked", "archived"])
async def test_a_game_waits_for_its_thread_to_open_again(party, closed):
    thread = await move_to_a_thread(party)
    await party.deal(party.ana, party.ben, timer=20)
    await thread.edit(**{closed: True})
    await party.wait(600)
    await thread.edit(**{closed: False})
    await assert_a_whole_turn_is_left(party, party.ben, 20)


@pytest.mark.parametrize("closed", ["locked", "archived"])
async def test_a_thread_that_stays_closed_ends_its_game_and_shows_it_once_open(party, closed):
    thread = await move_to_a_thread(party)
    await party.deal(party.ana, party.ben, timer=20, cards="K")
    await party.move("Flip")
    await thread.edit(**{closed: True})
    mend = cut_off(party, 403, 160005)
    await party.wait(1000)
    assert await live_games(party) == 0
    assert await party.db.read("SELECT won, sips FROM results ORDER BY seat") == [(0, 0), (0, 3)]
    mend()
    await thread.edit(**{closed: False})
    await party.wait(1)
    assert party.table.over


async def test_a_thread_that_is_locked_during_a_restart_still_stops_the_clock(party):
    thread = await move_to_a_thread(party)
    await party.deal(party.ana, party.ben, timer=20)
    await thread.edit(locked=True)
    await party.restart()
    await party.wait(60)
    assert party.active is party.ben and "sip" not in party.table


async def test_a_thread_unlocked_during_an_outage_plays_on_after_it(party):
    thread = await move_to_a_thread(party)
    await party.deal(party.ana, party.ben, timer=20)
    await thread.edit(locked=True)
    await party.wait(60)
    guild = party.env.bot.get_guild(party.guild.id)
    guild.get_thread(thread.id).locked = False  # As the server's return would tell discord.py.
    tell_the_bot(party, "guild_available", guild)
    await assert_a_whole_turn_is_left(party, party.ben, 20)


async def test_a_refusal_that_was_not_about_the_picture_costs_no_picture(party, caplog):
    await party.deal(party.ana, party.ben)
    mend = cut_off(party, 403, 50013)
    await party.wait(35)
    mend()
    await party.wait(10)
    assert party.table.has_picture and "rejected a picture" not in caplog.text


async def test_a_table_that_memory_has_let_go_keeps_its_clock_and_its_settings(party, monkeypatch):
    monkeypatch.setattr("bot.store.table_store.MOST_IN_MEMORY", 1)
    first = party.channel
    await party.deal(party.ana, party.ben, party.cy)
    party.channel = party.guild.create_text_channel("second")
    await party.lobby(party.dee)
    party.channel = first
    await party.command(party.admin, "settings", idle=20)
    await party.wait(90)
    assert party.active is party.cy
    await party.wait(20)
    assert party.active is party.ana and party.env.bot.live_games == 2


async def test_a_thread_that_is_archived_and_then_deleted_is_forgotten(party):
    thread = await move_to_a_thread(party)
    await party.deal(party.ana, party.ben)
    await thread.edit(archived=True)
    await party.wait(1)
    held = party.env.bot.app.supervisor.reach.held
    assert held == {thread.id}
    await thread.delete()
    await party.wait(1)
    assert not held and await live_games(party) == party.env.bot.live_games == 0


@pytest.mark.parametrize("lag", [0.015, 0.4])
async def test_on_a_machine_that_is_always_late_every_table_wakes(party, lag):
    channels = [party.guild.create_text_channel(f"table-{n}") for n in range(12)]
    for party.channel in channels:
        await party.deal(party.ana, party.ben, timer=60)
    party.lag = lag
    await party.restart()
    await party.wait(70)
    for party.channel in channels:
        assert party.active is party.ana and "Time's up" in party.table
