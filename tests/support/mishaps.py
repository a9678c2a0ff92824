"""Awkward places for a party to play in, and what became of its games."""

import discord
from simcord.builders import ChannelHandle


def move_where_the_bot_lacks(party, permission):
    overwrites = {party.guild.me: discord.PermissionOverwrite(**{permission: False})}
    party.env.backend.guilds[party.guild.id].members[party.guild.me.id].role_ids.clear()
    party.channel = party.guild.create_text_channel("closed", overwrites=overwrites)


async def move_to_a_thread(party):
    parent = party.env.bot.get_channel(party.channel.id)
    thread = await parent.create_thread(name="side", type=discord.ChannelType.public_thread)
    party.channel = ChannelHandle(party.env, party.guild, party.env.backend.get_channel(thread.id))
    return thread


def cut_off(party, status, code=0, routes=("/channels/*", "/webhooks/*")):
    """Fail these requests from now on. Returns a function that ends it."""
    faults = party.env.backend.faults
    before = len(faults)
    for route in routes:
        party.env.inject_error("*", route, status=status, code=code, times=None)
    return lambda: faults.__delitem__(slice(before, None))


def edits(party, since=0):
    """For each edit that was not the answer to a press, `webhooks` or `channels`."""
    requests = party.env.http_requests[since:]
    return [request.path.split("/")[1] for request in requests if request.method == "PATCH"]


async def live_games(party):
    return len(await party.db.read("SELECT 1 FROM games WHERE live = 1"))
