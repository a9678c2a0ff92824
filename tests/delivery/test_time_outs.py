"""What a turn that runs out costs."""

import pytest

from tests.support.mishaps import cut_off
from tests.support.standin.process import until


async def commits(party):
    return len(await party.db.read("SELECT 1 FROM moves"))


@pytest.mark.parametrize(("seconds", "look"), [(15, []), (30, ["GET"])])
async def test_a_time_out_takes_three_commits_and_on_a_short_clock_no_look(party, seconds, look):
    await party.deal(party.ana, party.ben, timer=seconds)
    requests, before = len(party.env.http_requests), await commits(party)
    await party.wait(seconds / 2)
    assert len(party.reminders) == 1
    await party.wait(seconds / 2)
    assert "Time's up" in party.table and not party.reminders
    made = [request.method for request in party.env.http_requests[requests:]]
    assert sorted(made) == ["DELETE", *look, "PATCH", "PATCH", "POST"]
    assert await commits(party) - before == 3


async def test_a_short_clock_whose_warning_does_not_get_through_begins_again(party):
    await party.deal(party.ana, party.ben, timer=15)
    await party.wait(9)
    mend = cut_off(party, 503)
    await party.wait(30)
    mend()
    await party.wait(9)
    assert party.active is party.ben and "Time's up" not in party.table


async def test_a_restart_just_after_a_reminder_is_taken_back_leaves_room_for_the_next(party):
    await party.deal(party.ana, party.ben, timer=15)
    await party.wait(15)
    await party.restart(downtime=2)
    assert not party.reminders
    await party.wait(6)
    assert [each.stored.ping_user_ids for each in party.reminders] == [[party.ana.id]]


@pytest.mark.long
async def test_a_short_clock_costs_no_turn_while_discord_is_slow(stage):
    discord = stage.discord
    await stage.bot()
    table = await stage.deal(timer=15)
    discord.latency = 4
    await until(lambda: discord.screen(table.id).countdown > table.countdown + 5)
    assert discord.screen(table.id).active == table.active
