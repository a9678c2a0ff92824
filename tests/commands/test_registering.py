"""`/bridge` is registered when it has changed, and listed once however DEV_GUILD_ID was set."""

import signal
from collections import defaultdict

import pytest

from tests.support.standin import payloads, server
from tests.support.standin.payloads import GUILD_ID
from tests.support.standin.process import until
from tests.support.standin.rest import Rest
from tests.support.standin.server import Fault
from tests.support.terminal import typed

pytestmark = pytest.mark.long

DEV = {"DEV_GUILD_ID": str(GUILD_ID)}


@pytest.fixture(autouse=True)
def lists(monkeypatch):
    """As on Discord, a list of commands for each server, and under None the global one."""
    lists = defaultdict(list)

    class ScopedRest(Rest):
        async def _serve(self, route, body, *more):
            if route == ["GET", "users", "@me", "guilds"]:
                return list(map(payloads.guild, self._discord.gateway.guilds))
            if route[1] != "applications" or "commands" not in route:
                return await super()._serve(route, body, *more)
            scope = int(route[4]) if route[3] == "guilds" else None
            if route[0] == "PUT":
                where = {"guild_id": str(scope)} if scope else {}
                lists[scope] = [c | where for c in await super()._serve(route, body, *more)]
            elif route[0] == "DELETE":
                return lists[scope].clear()
            return lists[scope]

    monkeypatch.setattr(server, "Rest", ScopedRest)
    return lists


def syncs(stage):
    return sum(route.startswith("PUT") for _, route in stage.discord.requests)


@pytest.mark.parametrize(("settings", "user_installs"), [({}, True), ({}, False), (DEV, True)])
async def test_a_restart_syncs_only_what_has_changed(stage, lists, settings, user_installs):
    async def restart(**more):
        await (await stage.registered_bot(**settings, **more)).stop(signal.SIGTERM)
        return syncs(stage)

    stage.discord.user_installs = user_installs
    assert [await restart(), await restart()] == [1, 1]
    [[bridge]] = filter(None, lists.values())
    bridge["options"][0]["description_localizations"]["de"] = "Von gestern"
    assert [await restart(), await restart(AGE_RESTRICTED="true")] == [2, 3]


@pytest.mark.parametrize("refused", [True, False])
async def test_games_are_played_while_a_rate_limit_holds_up_the_sync(stage, refused):
    """discord.py also sleeps after a success that has used up its bucket."""
    discord = stage.discord
    discord.rate_limits, discord.limits.command_syncs = True, (0 if refused else 1, 432)
    bot = await stage.bot()
    table = await stage.deal()
    await stage.flip(table)
    await stage.changed(table)
    await until(lambda: "probably met Discord's limit" in bot.log)
    assert syncs(stage) == 1 and await bot.stop(signal.SIGTERM) == 0


async def test_a_portal_that_refuses_accounts_without_saying_so_gets_a_command_for_servers(stage):
    stage.discord.faults.append(Fault("PUT *", 400, code=50035))
    assert "works in servers only" in (await stage.registered_bot()).log
    assert stage.discord.commands[0]["integration_types"] == [0]


@pytest.mark.parametrize(
    ("first", "then", "kept", "said"),
    [
        (DEV, {}, None, "Removed the /bridge that DEV_GUILD_ID left"),
        ({}, DEV, GUILD_ID, "WARNING bot.ops.duplicates: Removed the global /bridge"),
    ],
)
async def test_the_stale_copy_is_cleared(stage, lists, first, then, kept, said):
    await (await stage.registered_bot(**first)).stop(signal.SIGTERM)
    [(scope, stale)] = [(scope, commands[:]) for scope, commands in lists.items() if commands]
    bot = await stage.registered_bot(**then)
    await until(lambda: said in bot.log)
    assert [scope for scope, commands in lists.items() if commands] == [kept]
    assert (await typed(stage, "doctor", **then))[0] == 0
    lists[scope] = stale
    code, report = await typed(stage, "doctor", **then)
    assert code == 1 and "listed twice" in report


async def test_a_bot_in_other_servers_keeps_its_global_command_and_says_so(stage, lists):
    stage.discord.gateway.guilds.append(77)
    await (await stage.registered_bot()).stop(signal.SIGTERM)
    bot = await stage.registered_bot(**DEV)
    await until(lambda: "The global one stays" in bot.log)
    code, report = await typed(stage, "doctor", **DEV)
    assert code == 0 and "The global one stays" in report and lists[None]


async def test_a_large_bot_clears_a_copy_when_it_is_used(stage, lists, monkeypatch):
    stage.discord.gateway.guilds += range(1, 101)
    await stage.registered_bot()
    lists[GUILD_ID] = [lists[None][0] | {"guild_id": str(GUILD_ID)}]
    command = server.inputs.command
    scope = {"guild_id": str(GUILD_ID)}
    monkeypatch.setattr(server.inputs, "command", lambda *a, **k: command(*a, **k) | scope)
    await stage.answer(stage.discord.command(1, 1, "rules"))
    await until(lambda: not lists[GUILD_ID])
    assert sum("/guilds/" in route for _, route in stage.discord.requests) == 2


async def test_the_doctor_agrees_about_user_install(stage):
    stage.discord.user_installs = False
    assert "works in servers only" in (await stage.registered_bot()).log
    code, report = await typed(stage, "doctor")
    assert code == 0 and "note  /bridge works in servers only" in report
    stage.discord.user_installs = True
    code, report = await typed(stage, "doctor")
    assert code == 1 and "User Install is on" in report


async def test_the_entry_point_of_an_activity_is_kept(stage, lists):
    launch = {"type": 4, "name": "launch", "description": "Launch", "handler": 2}
    launch |= {"id": "1", "application_id": payloads.APP_ID, "name_localizations": {"de": "los"}}
    stage.discord.commands = lists[None] = [launch]
    for _ in range(2):
        bot = await stage.registered_bot()
        await bot.stop(signal.SIGTERM)
        assert "WARNING" not in bot.log
    bridge, kept = lists[None]
    assert (bridge["integration_types"], kept, syncs(stage)) == ([0, 1], launch, 1)
    assert (await typed(stage, "doctor"))[0] == 0


async def test_user_install_is_not_blamed_for_another_refusal(stage):
    stage.discord.faults.append(Fault("PUT *", 400, code=30034))
    bot = await stage.bot()
    await until(lambda: "did not take the commands (HTTP 400, code 30034" in bot.log)
    assert syncs(stage) == 1 and "User Install" not in bot.log
