"""discord.py reads the stand-in as it would read Discord."""

import asyncio
import json
import signal
import sys

import discord as dpy
import pytest

from tests.support.standin.payloads import GUILD_ID
from tests.support.standin.process import Process, until
from tests.support.standin.server import User


@pytest.mark.parametrize(
    ("kind", "channel_type", "in_server", "user_install", "may_send"),
    [
        ("text", "text", True, False, True),
        ("thread", "public_thread", True, False, True),
        ("private_thread", "private_thread", True, False, True),
        ("server_without_bot", "text", True, False, False),
        ("server_without_app", "text", True, True, False),
        ("dm", "private", False, True, False),
        ("group_dm", "group", False, True, False),
    ],
)
async def test_an_interaction_from_each_kind_of_channel(
    discord, client, kind, channel_type, in_server, user_install, may_send
):
    discord.declare(5, kind, installer=7)
    discord.locales[7], discord.guild_locale = "de", "fr"
    got = await client.hears("interaction", discord.command(7, 5, "start"))
    assert (got.channel_id, got.channel.type.name, got.user.id) == (5, channel_type, 7)
    assert isinstance(got.user, dpy.Member) == bool(got.guild_id) == in_server
    assert got.is_user_integration() == user_install != got.is_guild_integration()
    assert got.app_permissions.attach_files and got.app_permissions.send_messages == may_send
    assert got.locale == dpy.Locale.german
    assert got.guild_locale == (dpy.Locale.french if in_server else None)
    answer = await got.response.send_message("table")
    assert not answer.is_ephemeral() and discord.screen(answer.message_id).text == "table"
    await got.delete_original_response()
    assert not discord.channel(5)


@pytest.mark.parametrize("kind", ["text", "group_dm"])
async def test_a_user_as_an_option(discord, client, kind):
    discord.declare(1, kind)
    tree, chosen = dpy.app_commands.CommandTree(client), []
    group = dpy.app_commands.Group(name="bridge", description="Play")
    tree.add_command(group)

    @group.command()
    async def stats(interaction: dpy.Interaction, player: dpy.User):
        chosen.append(player.name)

    await discord.command(1, 1, "stats", player=User(8))
    assert await until(lambda: chosen) == ["user8"]


async def test_a_pick_opens_a_modal_whose_submission_edits_the_message(discord, client):
    class Form(dpy.ui.Modal, title="Rules"):
        unit = dpy.ui.Label(text="Unit", component=dpy.ui.TextInput(custom_id="unit"))
        dry = dpy.ui.Label(text="Dry", component=dpy.ui.Checkbox(custom_id="dry", default=True))

        async def on_submit(self, interaction):
            text = f"{self.unit.component.value} {self.dry.component.value}"
            await interaction.response.edit_message(content=text)

    table = int(discord.post(1, {"content": "table"})["id"])
    picking = asyncio.ensure_future(discord.pick(2, table, "menu", "rules"))
    got = await client.hears("interaction", picking)
    assert got.data["values"] == ["rules"]
    await got.response.send_modal(Form())
    assert picking.result().modal["title"] == "Rules"
    await discord.submit(picking.result(), {"unit": "sips"})
    await until(lambda: discord.screen(table).text == "sips True")


async def test_it_paces_itself_by_the_channels_headers(discord, client):
    discord.rate_limits, discord.limits.per_channel = True, (2, 0.1)
    for number in range(5):
        await client.get_partial_messageable(1).send(str(number))
    assert len(discord.channel(1)) == 5 and discord.channel_429s == 0


async def test_threads_deletions_and_outages_are_announced(discord, client, http):
    discord.declare(1, "thread")
    update = await client.hears("raw_thread_update", discord.update_thread(1, locked=True))
    assert update.data["thread_metadata"]["locked"]
    message_id = int(discord.post(2, {})["id"])
    deletion = await client.hears("raw_message_delete", discord.delete_message(message_id))
    assert deletion.message_id == message_id and await http.edit(2, message_id) == (404, 10008)
    assert (await client.hears("guild_unavailable", discord.begin_outage())).id == GUILD_ID
    assert await http.post(3) == (503, 0)
    assert (await client.hears("guild_available", discord.end_outage())).id == GUILD_ID
    assert "id" in await http.post(3)


CLOCKS = """
import time, discord
while True:
    print([time.time(), discord.utils.utcnow().timestamp(), time.monotonic()], flush=True)
    time.sleep(0.01)
"""


async def test_a_running_process_has_its_wall_clock_stepped(discord, tmp_path):
    process = await Process(discord.port, tmp_path, (sys.executable, "-c", CLOCKS)).start()

    def hours():
        return [seconds / 3600 for seconds in json.loads(process.log.splitlines()[-1])]

    try:
        await until(lambda: process.log.endswith("]\n"))
        before = hours()
        for step, total in ((-3, -3), (5, 2)):
            process.step_clock(step * 3600)
            await until(
                lambda total=total: (
                    [round(now - then) for now, then in zip(hours(), before, strict=True)]
                    == [total, total, 0]
                )
            )
    finally:
        await process.stop(signal.SIGKILL)
