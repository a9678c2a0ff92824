"""Playing where the bot's own token cannot reach: private chats, and servers without the bot."""

import asyncio
import signal

import pytest

from bot.tables.turns import DOUBLE_TAP_SECONDS
from tests.support.standin.process import until
from tests.support.stored import until_no_rows

pytestmark = pytest.mark.long

WITHOUT_THE_BOT = ("private_thread", "dm", "group_dm", "server_without_app", "server_without_bot")
INSTALLER, FRIEND = 1, 2


async def short_game(stage, channel):
    lobby = await stage.start(INSTALLER, channel, length=3)
    await stage.press(FRIEND, lobby, "Join")
    await stage.press(FRIEND, lobby, "Deal")
    return await stage.finish(lobby)


async def test_clocks_and_reminders_run_in_every_kind_of_channel_across_a_restart(stage):
    discord, channels = stage.discord, dict(enumerate(("text", "bot_dm", *WITHOUT_THE_BOT), 1))
    first = await stage.bot(LOG_LEVEL="DEBUG")
    for channel, kind in channels.items():
        discord.declare(channel, kind)
    tables = await asyncio.gather(*(stage.deal(channel, timer=5) for channel in channels))
    await first.stop(signal.SIGKILL)
    await stage.bot(LOG_LEVEL="DEBUG")

    async def play(channel, table):
        await until(lambda: discord.pinged(channel) == [FRIEND])
        assert (await stage.command(INSTALLER, channel, "rules")).private
        assert "Time's up" in await stage.turn_of(INSTALLER, table)
        await stage.command(INSTALLER, channel, "stop")
        await until(lambda: [screen.over for screen in discord.channel(channel)] == [True])

    await asyncio.gather(*map(play, channels, tables))
    by_the_bot = {route.split("/")[2] for _, route in discord.requests if "/channels/" in route}
    assert by_the_bot == {"1"}
    await until_no_rows(stage.folder, "SELECT 1 FROM games WHERE messages LIKE '%secret%'")


async def test_a_friend_without_commands_plays_a_whole_evening_by_buttons(stage):
    discord = stage.discord
    await stage.bot()
    discord.declare(1, "group_dm")

    async def opened_by(user, on, label):
        await asyncio.sleep(DOUBLE_TAP_SECONDS * (label in ("Next game", "Recap")))
        return stage.opened_by(await stage.press(user, on, label))

    ended = await short_game(stage, 1)
    assert "Game log" in await opened_by(FRIEND, ended, "Game log")
    lobby = await opened_by(FRIEND, ended, "Next game")
    await stage.press(FRIEND, lobby, "Deal")
    table = discord.screen(lobby.id)
    assert "Bridge" in await opened_by(FRIEND, await opened_by(FRIEND, table, "More"), "How to")
    await stage.press(FRIEND, await opened_by(FRIEND, table, "More"), "Points for me")
    await stage.press(FRIEND, await opened_by(FRIEND, table, "More"), "Pause")
    await until(lambda: "Resume" in discord.screen(table.id).labels)
    await stage.press(FRIEND, discord.screen(table.id), "Resume")
    moved = await opened_by(FRIEND, await opened_by(FRIEND, table, "More"), "Move down")
    await until(lambda: "moved" in discord.screen(table.id))
    await stage.press(3, moved, "Join")
    await stage.press(3, await opened_by(3, moved, "More"), "Leave")
    assert "Erase my data" in (await opened_by(3, moved, "More")).labels
    recap = await opened_by(FRIEND, await stage.finish(moved), "Recap")
    assert not recap.private and "2 games" in recap
    assert not [route for _, route in discord.requests if "/channels/" in route]


async def test_each_private_chat_has_its_own_stats_and_settings_which_anyone_may_change(stage):
    discord = stage.discord
    await stage.bot()
    for channel, kind in enumerate(("group_dm", "group_dm", "dm", "server_without_app"), 1):
        discord.declare(channel, kind)
    discord.permissions[FRIEND] = 0
    assert "push-ups" in await stage.command(FRIEND, 1, "settings", unit="push-ups")
    assert "Manage Server" in await stage.command(FRIEND, 4, "settings", unit="push-ups")
    assert "push-up" in await short_game(stage, 1)
    assert "user2" in await stage.command(INSTALLER, 1, "stats", board="sips")
    for elsewhere in (2, 3, 4, 5):
        assert "push-ups" not in await stage.command(INSTALLER, elsewhere, "settings")
        assert "user2" not in await stage.command(INSTALLER, elsewhere, "stats", board="sips")


async def test_where_discord_makes_the_table_private_it_says_why_and_opens_no_game(stage):
    discord = stage.discord
    bot = await stage.bot()
    discord.declare(1, "server_without_app", private_replies=True)
    for variant in ("classic", "solo"):
        answer = await stage.command(INSTALLER, 1, "start", variant=variant)
        await until(lambda answer=answer: "External Apps" in discord.screen(answer.id))
        assert not discord.screen(answer.id).labels
        await until_no_rows(stage.folder, "SELECT 1 FROM games")
    assert not discord.channel(1) and "could not be drawn" not in bot.log


async def test_a_table_that_discord_would_move_into_private_stays_where_it_is(stage):
    discord = stage.discord
    await stage.bot()
    places = [discord.declare(channel, "server_without_app") for channel in (1, 2)]
    untimed, timed = await stage.deal(2), await stage.deal(1, timer=5)
    for place in places:
        place.private_replies = True

    panel = stage.opened_by(await stage.press(FRIEND, timed, "More"))
    moving = await stage.press(FRIEND, panel, "Move down")
    await until(lambda: "External Apps" in discord.screen(moving.message_id))
    assert "Time's up" in await stage.turn_of(INSTALLER, timed)

    while not (table := discord.screen(untimed.id)).over:  # The winning move would move it down.
        await stage.command(table.active, 2, "flip")
        await until(lambda table=table: discord.screen(untimed.id).text != table.text)
        await asyncio.sleep(0.11)  # No faster than a thumb.
    assert [screen.id for screen in discord.channel(1)] == [timed.id]


async def test_with_user_installs_off_in_the_portal_commands_sync_for_servers(stage):
    stage.discord.user_installs = False
    bot = await stage.registered_bot()
    [bridge] = stage.discord.commands
    assert bridge["integration_types"] == [0] and "User Install" in bot.log


async def test_commands_sync_for_servers_and_accounts_and_both_links_are_printed(stage):
    bot = await stage.registered_bot()
    [bridge] = stage.discord.commands
    assert (bridge["integration_types"], bridge["contexts"]) == ([0, 1], [0, 1, 2])
    assert "scope=bot" in bot.log and "integration_type=1" in bot.log
