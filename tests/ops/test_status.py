"""Knowing whether the bot is well: `status`, the heartbeat and the log."""

import asyncio
import os
import resource
import signal
import sys
from urllib.parse import urlsplit

import asyncpg
import pytest
from aiohttp import web

from bot import __version__
from tests.support.standin import payloads
from tests.support.standin.process import until
from tests.support.stored import query
from tests.support.terminal import status_once, typed

pytestmark = pytest.mark.long


@pytest.fixture
async def monitor():
    """Its address, the pings that it has had, and the status that it answers with."""

    async def ping(request):
        monitor.pings.append(request.path)
        return web.Response(status=monitor.status)

    runner = web.ServerRunner(web.Server(ping))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    monitor = type("Monitor", (), {"pings": [], "status": 200})
    monitor.url = f"http://127.0.0.1:{runner.addresses[0][1]}/ping/hunter2"
    yield monitor
    await runner.cleanup()


async def test_the_version(stage):
    assert await typed(stage, "--version") == (0, f"bridge-bot {__version__}\n")


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
async def test_status_follows_the_bot_from_start_to_stop(stage, stop):
    code, output = await typed(stage, "status")
    assert code == 1 and "not running" in output and "Last backup: none yet" in output
    assert not list(stage.folder.iterdir())

    bot = await stage.bot()
    assert (await typed(stage, "status", DISCORD_TOKEN=""))[0] == 0
    await stage.deal()
    code, output = await status_once(stage, "Live games: 1")
    assert code == 0 and output.startswith(f"The bot is up and connected.\nVersion: {__version__}")
    assert "Servers: 1\n" in output and "Errors in the last hour: 0\n" in output
    assert "-daily.db" in output

    await bot.stop(stop)
    code, output = await typed(stage, "status", ahead=21 if stop == signal.SIGKILL else 0)
    assert code == 1 and ("was killed" if stop == signal.SIGKILL else "not running") in output
    await stage.bot()
    code, output = await typed(stage, "status")
    assert code == 0 and output.count("Version") == 1


async def test_a_process_killed_after_its_successor_started_does_not_count(stage, postgres_url):
    old, new = [await stage.bot(DATABASE_URL=postgres_url) for _ in range(2)]
    await until(lambda: len([*stage.folder.glob("*-status-*.json")]) == 2)
    await old.stop(signal.SIGKILL)
    new.step_clock(60)
    code, output = await status_once(stage, "up and connected", ahead=60, DATABASE_URL=postgres_url)
    assert code == 0 and "killed" not in output


async def test_a_hang_shows_within_a_minute_and_passes(stage):
    bot = await stage.bot()
    await status_once(stage, "up and connected")
    os.kill(bot.pid, signal.SIGSTOP)
    code, output = await typed(stage, "status", ahead=50)
    assert code == 1 and "has not responded" in output
    bot.step_clock(50)
    os.kill(bot.pid, signal.SIGCONT)
    assert (await status_once(stage, "up and connected", ahead=50))[0] == 0


async def test_the_heartbeat_goes_only_while_the_bot_is_connected(stage, monitor):
    bot = await stage.bot(HEARTBEAT_URL=monitor.url, LOG_LEVEL="DEBUG")
    await until(lambda: monitor.pings == ["/ping/hunter2"])
    monitor.status = 500
    bot.step_clock(61)
    await until(lambda: "The heartbeat failed (HTTP 500)" in bot.log)

    stage.discord.gateway.refusing = True
    await stage.discord.gateway.drop()
    assert (await status_once(stage, "not connected to Discord"))[0] == 1
    bot.step_clock(61)
    await status_once(stage, "not connected to Discord", ahead=122)
    assert len(monitor.pings) == 2

    monitor.status, stage.discord.gateway.refusing = 200, False
    await until(lambda: "The heartbeat works again" in bot.log, 60)
    assert "hunter2" not in bot.log


async def test_status_counts_errors_and_notices_a_database_outage(stage, postgres_url):
    bot = await stage.bot(DATABASE_URL=postgres_url)
    table, name = await stage.deal(), urlsplit(postgres_url).path[1:]
    admin = await asyncpg.connect(postgres_url, database="postgres")
    await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    await admin.execute(
        "SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity WHERE datname = $1", name
    )
    await stage.answer(stage.flip(table))
    bot.expected_errors = 1
    code, output = await status_once(stage, "database does not answer", DATABASE_URL=postgres_url)
    assert code == 1 and "Errors in the last hour: 1, the latest" in output
    await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    await admin.close()
    bot.step_clock(10)
    assert (await status_once(stage, "up and connected", DATABASE_URL=postgres_url))[0] == 0
    assert not (stage.folder / "backups").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_while_no_move_can_be_saved_status_fails_and_the_heartbeat_stops(stage, monitor):
    """Nobody presses, so no error is logged."""
    bot = await stage.bot(HEARTBEAT_URL=monitor.url)
    await stage.deal(timer=5)
    await until(lambda: monitor.pings)
    room = (stage.folder / "bridge.db-wal").stat().st_size
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    assert (await status_once(stage, "cannot save (disk I/O error)"))[0] == 1
    beats = len(monitor.pings)
    bot.step_clock(61)
    await status_once(stage, "cannot save", ahead=61)
    assert len(monitor.pings) == beats

    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    await until(lambda: len(monitor.pings) > beats)
    assert (await typed(stage, "status", ahead=61))[0] == 0
    assert await query(stage.folder, "SELECT id FROM places") == [(payloads.GUILD_ID,)]


async def test_each_process_of_a_split_bot_has_a_status(stage, postgres_url):
    split = {"DATABASE_URL": postgres_url, "SHARD_COUNT": "2"}
    first, second = await asyncio.gather(*(stage.bot(SHARD_IDS=ids, **split) for ids in "01"))
    code, output = await typed(stage, "status", **split)
    assert code == 0 and "Shards: 0\n" in output and "Shards: 1\n" in output
    await first.stop(signal.SIGKILL)
    second.step_clock(60)
    code, _ = await status_once(stage, "up and connected", ahead=60, SHARD_IDS="1", **split)
    assert code == 0
    assert (await typed(stage, "status", ahead=60, SHARD_IDS="0", **split))[0] == 1


async def test_the_log_has_servers_coming_and_going_and_games_ending(stage):
    bot, gateway = await stage.bot(), stage.discord.gateway
    joined = payloads.guild(77)
    del joined["unavailable"]
    await gateway.dispatch(77, "GUILD_CREATE", joined)
    await until(lambda: "Joined server 77. Servers: 2" in bot.log)
    await gateway.dispatch(77, "GUILD_DELETE", {"id": "77"})
    await until(lambda: "Left server 77. Servers: 1" in bot.log)
    await stage.answer(stage.discord.command(1, 1, "start"))
    await stage.answer(stage.discord.command(1, 1, "stop"))
    await until(lambda: f" in place {payloads.GUILD_ID} ended: stopped\n" in bot.log)
    assert "user1" not in bot.log
