"""A gateway that stops answering without closing costs nobody anything."""

import asyncio
import time

import pytest

from tests.support.entrants import Entrants
from tests.support.standin.gateway import HEARTBEAT, QUERY_MEMBERS
from tests.support.standin.payloads import GUILD_ID
from tests.support.standin.process import until
from tests.support.stored import moves
from tests.support.terminal import status_once

pytestmark = pytest.mark.long
SILENT = "gateway is silent"


def session_of(stage, guild_id=GUILD_ID):
    return next(each for each in stage.discord.gateway.sessions if each.serves(guild_id))


async def assert_whole_turn_again(stage, table, since):
    """And that the time-out after it counts."""
    assert stage.discord.screen(table.id).active == 2
    await until(lambda: stage.discord.screen(table.id).countdown >= since + 4)
    assert "Total" not in stage.discord.screen(table.id)
    assert "Total: user2 2 sips" in await stage.turn_of(1, table)


@pytest.mark.parametrize("kind", ["text", "group_dm"], ids=["a server", "no server"])
@pytest.mark.parametrize("ending", ["answers", "reconnects"])
async def test_a_clock_that_runs_out_in_silence_begins_again(stage, kind, ending):
    discord = stage.discord
    discord.declare(1, kind)
    discord.gateway.guilds = [GUILD_ID] * (kind == "text")
    bot = await stage.bot()
    table = await stage.deal(timer=5)
    session_of(stage).silent = True
    await until(lambda: SILENT in bot.log)
    assert (await status_once(stage, "not connected"))[0] == 1
    assert await moves(stage.folder) == []

    since = time.time()
    if ending == "answers":
        session_of(stage).silent = False
    else:
        await discord.gateway.drop()
    await assert_whole_turn_again(stage, table, since)


async def test_a_roll_call_that_ends_in_silence_loses_nobody(stage):
    discord = stage.discord
    discord.declare(1)
    bot, cup = await stage.bot(), Entrants(discord, 12)
    await cup.sign_up(length=3)
    await cup.start()
    await until(lambda: len(cup.roll_calls) == 3 and "getting ready: 3" in cup.bracket)
    await until(lambda: time.time() > cup.roll_calls[0].countdown - 15)
    session_of(stage).silent = True
    await until(lambda: SILENT in bot.log)
    assert len(cup.roll_calls) == 3
    session_of(stage).silent = False
    await until(lambda: all(heat.countdown > time.time() + 30 for heat in cup.roll_calls))
    assert "wins the cup" in await cup.play()
    assert "no winner" not in cup.bracket


async def test_a_silence_that_ends_in_a_quick_reconnection_is_no_blip(stage):
    await stage.bot()
    table = await stage.deal(timer=120)
    session_of(stage).silent = True
    await until(lambda: time.time() > table.countdown - 115)
    await stage.discord.gateway.drop()
    await until(lambda: stage.discord.screen(table.id).countdown > table.countdown + 3)
    assert stage.discord.gateway.resumes == 1 and await moves(stage.folder) == []


async def test_each_shard_answers_for_itself(stage):
    discord, other = stage.discord, GUILD_ID + (1 << 22)
    discord.gateway.guilds.append(other)
    discord.gateway.ignored.add(QUERY_MEMBERS)
    bot = await stage.bot(SHARD_COUNT="2")
    await discord.gateway.drop()
    await until(lambda: discord.gateway.resumes == 2)
    await stage.deal(2, other, timer=5, players=range(11, 16))
    unheard = await stage.deal(1, timer=5)
    session_of(stage).silent = True
    await until(lambda: f"{SILENT} on shard 0" in bot.log)
    shown = discord.channel(2)[0]
    await until(lambda: discord.screen(shown.id).active != shown.active)
    session_of(stage).silent = False
    await assert_whole_turn_again(stage, unheard, time.time())


async def test_tables_share_a_probe_and_any_event_answers_it(stage):
    discord, sent = stage.discord, stage.discord.gateway.received
    await stage.bot()
    began, channels = time.monotonic(), range(1, 21)
    await asyncio.gather(
        *(stage.deal(n, timer=5, players=range(10 * n, 10 * n + 5)) for n in channels)
    )

    async def time_outs():
        return (await moves(stage.folder)).count("timeout")

    async with asyncio.timeout(90):
        while (so_far := await time_outs()) < len(channels) or not sent[QUERY_MEMBERS]:
            await asyncio.sleep(0.2)
        assert sent[QUERY_MEMBERS] <= time.monotonic() - began - 3

        discord.gateway.ignored |= {QUERY_MEMBERS, HEARTBEAT}
        while await time_outs() < so_far + len(channels):
            await discord.gateway.dispatch(GUILD_ID, "GUILD_INTEGRATIONS_UPDATE", {"guild_id": "1"})
            await asyncio.sleep(0.2)
